package answer

// A Name is the word under a cursor, and what it means.
type Name struct {
	// Text is the name, with its qualifier if that helped to resolve it.
	Text string
	// Start and End are offsets in the document.
	Start, End int
	// InText says that the name is in a comment, a string or a document.
	InText bool
	// Plain says that a name in text may well be an ordinary word.
	Plain bool
	// Sites are where it is defined. A local and a library's name have none.
	Sites []Site
	// Candidates are set, best first, when scope and imports could not decide.
	// Sites are then those of the candidates that share the best score.
	Candidates []Node
	// Value is set if the name is the key of a message or a setting that has one.
	Value *Value
}

// A Value is the text of a message in the base language, or the value of a setting.
type Value struct {
	// Site is where its key is declared.
	Site Site
	// Kind is "message" or "setting".
	Kind, Text string
}

// Landmarks are the definitions in a file from which an editor can offer a jump.
type Landmarks struct {
	// Tests are the top-level tests whose subject is known.
	Tests []Landmark
	// Types are the top-level types that are not tests.
	Types []Landmark
}

// A Landmark is a definition, and the node that it leads to: a test's subject, or
// the type itself.
type Landmark struct {
	Site Site
	// Name is the node's name, and Reference finds it.
	Name, Reference string
}

// A Todo is a goal that is written in a document.
type Todo struct {
	Kind TodoKind
	// Text is the goal without its marker, checkbox or comment leaders.
	Text string
	// Context is what surrounds a task (its heading and parent items), or the
	// open tasks under a heading.
	Context string
	// Start and End are the offsets of the goal, marker included.
	Start, End int
	// SectionEnd is where the tasks under a heading end.
	SectionEnd int
}

// A TodoKind is the form in which a goal is written.
type TodoKind uint8

// The kinds of Todo.
const (
	TodoComment TodoKind = iota // a TODO, FIXME or GOAL: comment
	TodoTask                    // an open task in Markdown
	TodoHeading                 // a heading with open tasks under it
)
