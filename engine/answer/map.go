package answer

// A Map says what a folder or a file holds, cut to a number of tokens. Its lists are never nil.
type Map struct {
	// An Area describes all that was asked about.
	Area
	// Purpose is quoted from a README or a package's comment. It is nil if there is none.
	Purpose *Purpose `json:"purpose,omitempty"`
	// Commits is how many of the latest commits were read. It is 0 without a history.
	Commits int `json:"commits"`
	// Parts divide the code, by path. A file belongs to the part with the longest path above it.
	Parts []Part `json:"parts"`
	// Aside sums up the files that are in no part.
	Aside []Aside `json:"aside"`
	// EntryPoints has the main one first.
	EntryPoints []EntryPoint `json:"entry_points"`
	// Routes has the largest group first.
	Routes []RouteGroup `json:"routes"`
	// Outline lists the definitions of a file, in the order of its text.
	Outline []OutlineItem `json:"outline"`
	Omitted Omitted       `json:"omitted"`
	// Estimated says that each Part's Uses, and its definitions' Users, are scaled up from a
	// sample of the files.
	Estimated bool `json:"estimated"`
	// Text is the map as it is printed. It has Used tokens, which is at most Budget.
	Text     string   `json:"-"`
	Budget   int      `json:"budget"`
	Used     int      `json:"used"`
	Warnings []string `json:"warnings"`
}

// An Area is a folder or a file, with the amount of code in it.
type Area struct {
	Folder string `json:"folder,omitempty"`
	// Path is "." for the root.
	Path   string `json:"path"`
	IsFile bool   `json:"is_file"`
	Files  int    `json:"files"`
	Bytes  int    `json:"bytes"`
	// Languages are those of a twentieth of the bytes or more, the largest first. One that has
	// no grammar here goes by its extension.
	Languages []Word `json:"languages"`
}

// A Word is one from a fixed list, or a part of a path. It is never text from a file.
type Word string

// A Part is a folder that matters. In the map of a folder, a large file may be one too.
type Part struct {
	Area
	// Rest says that other parts lie below Path, and that this one holds only what they leave.
	Rest bool `json:"rest"`
	// Commits counts those of the map's commits that changed it.
	Commits int      `json:"commits"`
	Purpose *Purpose `json:"purpose,omitempty"`
	// Contents are its weightiest files and folders, as paths from its own. That of a folder ends
	// in "/". MoreContents counts those that are left out, and lie in no folder that is listed.
	Contents     []Word `json:"contents"`
	MoreContents int    `json:"more_contents"`
	// Definitions has the most used first.
	Definitions []UsedNode `json:"definitions"`
	// Uses has the part on which most of its files depend first.
	Uses []PartUse `json:"uses"`
}

// A Purpose is the first sentence that says what something is for, without its markup.
type Purpose struct {
	Text   string `json:"text"`
	Folder string `json:"folder,omitempty"`
	Path   string `json:"path"`
	Line   int    `json:"line"`
}

// A UsedNode is a definition, with the number of other files that use it.
type UsedNode struct {
	Node
	// Users counts, for a part's definition, the files of source that name it. In an outline it
	// counts tests too, and the files that use only its members.
	Users int `json:"users"`
}

// A PartUse says how many of a part's files import, name or request something in another part.
type PartUse struct {
	Folder string `json:"folder,omitempty"`
	// Path is that of the other part. In the map of a folder, it may be a folder outside.
	Path  string `json:"path"`
	Files int    `json:"files"`
}

// An Aside is all the files of one role that are no part's.
type Aside struct {
	// Role is "test", "doc", "generated", "vendored", or "other" for settings and data.
	Role  Word `json:"role"`
	Files int  `json:"files"`
	Bytes int  `json:"bytes"`
	// Paths and MorePaths are like a part's contents, but start at the root.
	Paths     []Word `json:"paths"`
	MorePaths int    `json:"more_paths"`
}

// An EntryPoint is where something starts to run.
type EntryPoint struct {
	Name string `json:"name"`
	// Kind is "program", "server", "app", "library", "command" or "job".
	Kind   string `json:"kind"`
	Folder string `json:"folder,omitempty"`
	Path   string `json:"path"`
	Line   int    `json:"line"`
	// Why names the manifest or the convention that makes it one.
	Why Word `json:"why"`
}

// A RouteGroup is the routes below a prefix, less those of a group with a longer one.
type RouteGroup struct {
	Prefix  string `json:"prefix"`
	Count   int    `json:"count"`
	Methods []Word `json:"methods"`
	// Uncertain counts the routes of which a part, such as a prefix, is known only when the program runs.
	Uncertain int `json:"uncertain"`
	// Next are the commonest segments after the prefix.
	Next []string `json:"next"`
	// Path and Line are those of the first route in the file that has most of them.
	Folder string `json:"folder,omitempty"`
	Path   string `json:"path"`
	Line   int    `json:"line"`
}

// An OutlineItem is a definition in a file, or a section of a document.
type OutlineItem struct {
	UsedNode
	// Depth counts the items around it.
	Depth int `json:"depth"`
	// UsedBy are the paths of the first few users, source before tests.
	UsedBy []Word `json:"used_by"`
	// UsedHere says that the rest of its own file uses it.
	UsedHere bool `json:"used_here"`
	// Routes are those that it handles. The files that request them are among its users.
	Routes []string `json:"routes"`
}

// Omitted counts what the budget has cut.
type Omitted struct {
	Parts       int `json:"parts"`
	Definitions int `json:"definitions"`
	Uses        int `json:"uses"`
	Purposes    int `json:"purposes"`
	Aside       int `json:"aside"`
	EntryPoints int `json:"entry_points"`
	Routes      int `json:"routes"`
	Outline     int `json:"outline"`
}
