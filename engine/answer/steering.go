package answer

// A SteerKind is one way to steer a ranking.
type SteerKind string

// The kinds of steering.
const (
	// SteerScope keeps only the files that a pattern matches, and SteerExclude drops them.
	SteerScope   SteerKind = "scope"
	SteerExclude SteerKind = "exclude"
	// SteerLike raises the files of a precedent.
	SteerLike SteerKind = "like"
	// SteerNot lowers what a negation in the goal names.
	SteerNot SteerKind = "not"
)

// A Steer is one piece of steering that is in force.
type Steer struct {
	Kind SteerKind `json:"kind"`
	// Value is the pattern, path, name or commit.
	Value string `json:"value"`
	// FromGoal says that it was read from the goal's words.
	FromGoal bool `json:"from_goal"`
	// Files counts the files that it bears on.
	Files int `json:"files"`
	// Explanation says in one line how it was understood.
	Explanation string `json:"description"`
}

// A Rerank tells what a language model was asked about a ranking.
type Rerank struct {
	Model string `json:"model"`
	// Server is the host that was asked. It is "" if the caller has its own model.
	Server string `json:"server,omitempty"`
	// Applied says that the model's choices come first.
	Applied bool `json:"applied"`
	// Warning says why they do not, if the model has failed. It is among the answer's warnings too.
	Warning string `json:"warning,omitempty"`
	// Messages are all that the model is told.
	Messages []ChatMessage `json:"messages"`
}

// A ChatMessage is one message to a language model.
type ChatMessage struct {
	Role    ChatRole `json:"role"`
	Content string   `json:"content"`
}

// A ChatRole says who speaks in a [ChatMessage].
type ChatRole string

// The instructions come from the system, and the data from the user.
const (
	ChatSystem ChatRole = "system"
	ChatUser   ChatRole = "user"
)

// A ModelChoice says that a language model chose a file.
type ModelChoice struct {
	// Rank is its place among the model's choices, from 1.
	Rank int `json:"rank"`
	// Reason is one line in the model's own words. Show it as plain text.
	Reason string `json:"reason"`
}
