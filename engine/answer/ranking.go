package answer

// A ChangeType is the kind of change that a goal asks for.
type ChangeType string

// The change types.
const (
	AddFeature    ChangeType = "add_feature"
	Refactor      ChangeType = "refactor"
	BugFix        ChangeType = "bug_fix"
	Test          ChangeType = "test"
	Documentation ChangeType = "documentation"
	Unknown       ChangeType = "unknown"
)

// A Ranking is the files to change for a goal, best first.
type Ranking struct {
	Goal       string     `json:"goal"`
	ChangeType ChangeType `json:"change_type"`
	// BestEffort says that no file reached MinConfidence, so Files are only the
	// best guesses.
	BestEffort bool         `json:"best_effort"`
	Warnings   []string     `json:"warnings"`
	Files      []RankedFile `json:"files"`
	// RunnersUp are the next best files, as many as the limit has room for. None of
	// them reached MinConfidence.
	RunnersUp []RankedFile  `json:"runners_up"`
	Related   []RelatedFile `json:"related"`
	// Weights say how much each factor counts in a confidence.
	Weights    Factors    `json:"weights"`
	Candidates Candidates `json:"candidates"`
	// Steering is what the request and the goal's words have put in force.
	Steering []Steer `json:"steering,omitempty"`
	// Rerank is nil unless a second opinion was asked for, and there were files to choose between.
	Rerank *Rerank `json:"rerank,omitempty"`

	// MinConfidence is the threshold that applied.
	MinConfidence float64 `json:"-"`
	// Index is the work that it took to bring the index up to date for this
	// question. It is zero in a session that watches, and in a step of a plan.
	Index Indexing `json:"-"`
}

// Candidates counts the files that were scored.
type Candidates struct {
	Text       int `json:"text"`       // found by the goal's words
	Structural int `json:"structural"` // found by name, graph or history alone
	Passed     int `json:"passed"`     // at or above the threshold
}

// A RankedFile is a file to change, and why.
type RankedFile struct {
	Folder string `json:"folder,omitempty"`
	Path   string `json:"path"`
	// Line is where to open the file: where a URL, a text or a key of the goal leads, or
	// else that of its best symbol, or 1.
	Line int `json:"line"`
	// Confidence is the weighted sum of Factors, from 0 to 1.
	Confidence  float64        `json:"confidence"`
	Explanation string         `json:"explanation"`
	Factors     Factors        `json:"factors"`
	Evidence    []string       `json:"evidence"`
	Symbols     []RankedSymbol `json:"symbols"`
	// Mentioned says that the goal names the file, in a stack frame or otherwise.
	Mentioned bool `json:"mentioned"`
	// LocalRank is the file's place, from 1, before a language model's choices were put first. It
	// is 0 if they were not.
	LocalRank   int          `json:"local_rank,omitzero"`
	ModelChoice *ModelChoice `json:"model_choice,omitempty"`
}

// Factors are the four parts of a confidence, or their weights.
type Factors struct {
	Semantic      float64 `json:"semantic"`
	Structural    float64 `json:"structural"`
	Recency       float64 `json:"recency"`
	TypeRelevance float64 `json:"type_relevance"`
}

// A RankedSymbol is a definition to look at. Its score can be compared with those
// in other files.
type RankedSymbol struct {
	ID      string  `json:"id"`
	Name    string  `json:"name"`
	Line    int     `json:"line"`
	EndLine int     `json:"end_line"`
	Score   float64 `json:"score"`
}

// A RelatedFile is a file that the type of change tends to reach from the ranked
// files, such as a caller or a test.
type RelatedFile struct {
	Folder string `json:"folder,omitempty"`
	Path   string `json:"path"`
	Reason string `json:"reason"`
	// Depth is the number of steps from a ranked file.
	Depth int `json:"depth"`
}

// A Search is the files that hold a goal's keywords, best first.
type Search struct {
	Files    []SearchHit `json:"files"`
	Warnings []string    `json:"warnings"`
	Steering []Steer     `json:"steering,omitempty"`
}

// A SearchHit is a file that holds at least one of the goal's keywords, or that the
// goal names.
type SearchHit struct {
	Folder   string   `json:"folder,omitempty"`
	Path     string   `json:"path"`
	Score    float64  `json:"score"`    // 1 for the best file
	Keywords []string `json:"keywords"` // the most telling first
}
