package answer

// Tokenizer names the encoding in which budgets are counted.
const Tokenizer = "cl100k_base"

// A Pack is the code to read for a goal.
type Pack struct {
	Goal      string   `json:"goal"`
	Budget    int      `json:"budget"`
	Used      int      `json:"used"` // the tokens of Markdown
	Tokenizer string   `json:"tokenizer"`
	Warnings  []string `json:"warnings"`
	Tiers     []Tier   `json:"tiers"` // always all four
	// Steering and Rerank are as in a [Ranking].
	Steering []Steer `json:"steering,omitempty"`
	Rerank   *Rerank `json:"rerank,omitempty"`

	// Markdown is the pack as one document.
	Markdown string `json:"-"`
}

// Empty reports whether the pack holds no code.
func (p *Pack) Empty() bool { return p.Used == 0 }

// A Tier holds the files that are in a pack for one kind of reason.
type Tier struct {
	Name string `json:"name"`
	// Share is the part of the budget that the settings give the tier.
	Share float64   `json:"share"`
	Items []Excerpt `json:"items"`
}

// An Excerpt is a run of a file's lines, or the file's outline.
type Excerpt struct {
	Folder  string `json:"folder,omitempty"`
	Path    string `json:"path"`
	Line    int    `json:"line"`
	EndLine int    `json:"end_line"`
	// Outline says that Text is the numbered first lines of some definitions.
	// Line and EndLine then give only the first of them.
	Outline bool   `json:"outline"`
	Tokens  int    `json:"tokens"` // in the Markdown, with its headings and fences
	Reason  string `json:"reason"`
	Text    string `json:"text"`
}
