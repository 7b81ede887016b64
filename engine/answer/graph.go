package answer

// Dependencies is the graph around a node, and how the node was found.
type Dependencies struct {
	Found *Lookup
	// Graph is nil if Found has no node.
	Graph *Graph
}

// A Graph is the part of the code graph around a node. It lies in that node's folder.
type Graph struct {
	Node Node `json:"node"`
	// Reverse says that the edges lead to Node rather than away from it.
	Reverse bool `json:"reverse"`
	// Edges are ordered by depth. Each points from the dependent to what it
	// depends on, whichever way the graph was followed.
	Edges []Edge `json:"edges"`
	// Nodes describes the ends of every edge, Node first.
	Nodes []Node `json:"nodes"`
	// Narrowed says that the request's Breadth has kept some node from being followed, so that
	// there may be more edges within its depth.
	Narrowed bool `json:"-"`
	// Possible are the sites that may use Node, likeliest first. They are sought
	// only in reverse, and only for a definition.
	Possible []PossibleUse `json:"possible"`
	// MorePossible is at most how many were left out. It is 0 if none was.
	MorePossible int `json:"more_possible"`
	// Spellings are the lines that have Node's name in another style or language, by file and
	// likeliest first. They are sought only in reverse, and none is an edge's or a possible use.
	Spellings []Spelling `json:"spellings"`
	// MoreSpellings counts those that were found and left out, and Unsearched the files that
	// may have others and were not read. Both are 0 if the list is complete.
	MoreSpellings int `json:"more_spellings"`
	Unsearched    int `json:"unsearched_files"`
	// Skipped are the files that may use Node but are not indexed. They are sought only in reverse.
	Skipped []SkippedFile `json:"skipped,omitempty"`

	// Target is set if the ways to another node were sought, and says how that was found. The
	// Edges are then those of the Ways.
	Target *Lookup `json:"-"`
	// Ways are the shortest from Node to the target or a member of it, the surest first. Each
	// lists indexes into Edges. MoreWays counts the others that are as short.
	Ways     [][]int `json:"-"`
	MoreWays int     `json:"-"`
	// ReverseExists is set if the target has a node and there is no way. It says whether one leads back.
	ReverseExists *bool `json:"-"`
}

// NodesByID returns the Nodes.
func (g *Graph) NodesByID() map[string]Node {
	nodes := make(map[string]Node, len(g.Nodes))
	for _, n := range g.Nodes {
		nodes[n.ID] = n
	}
	return nodes
}

// DescribeNoWay puts ReverseExists, which must be set, in words.
func (g *Graph) DescribeNoWay() string {
	from, to := g.Node.Qualified(), g.Target.Node.Qualified()
	if *g.ReverseExists {
		return "no known way leads from " + from + " to " + to + ", but the reverse exists: one leads from " + to + " to " + from
	}
	return "no known way leads from " + from + " to " + to + ", nor in reverse"
}

// A Callable is a node that can call or be called. It has its Site.
type Callable struct {
	Node
	// StartLine and EndLine are those of all of a definition. Both are 1 for a file.
	StartLine, EndLine int
}

// A Call is a caller or a callee of some node.
type Call struct {
	Callable
	// Through is as that of an [Edge].
	Through *Node
	// Sites are where the calls are written. Each has its Name and Before.
	Sites []Site
}

// SpellingsByFile returns the Spellings in runs of one file each.
func (g *Graph) SpellingsByFile() (runs [][]Spelling) {
	for i, s := range g.Spellings {
		if i == 0 || s.Path != g.Spellings[i-1].Path {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], s)
	}
	return runs
}

// Ends returns the id from which the search followed e, and the id that it reached.
func (g *Graph) Ends(e Edge) (near, far string) {
	if g.Reverse {
		return e.To, e.From
	}
	return e.From, e.To
}

// An Edge says that the node with the id From depends on the one with the id To.
type Edge struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Kind is one of [EdgeKinds].
	Kind string `json:"kind"`
	// Depth counts the edges from the graph's node up to and including this one.
	Depth int `json:"depth"`
	// Through is set if From does not name To, but names this method, which To
	// implements or overrides. When From runs, it may reach another implementation.
	Through *Node `json:"through,omitempty"`
	// Sites are where the dependency is written, in the order of the text. There is
	// at least one.
	Sites []Site `json:"sites"`
}

// EdgeKinds lists the values of [Edge.Kind].
func EdgeKinds() []string {
	return []string{"imports", "calls", "inherits", "uses", "implements", "requests", "renders", "reads", "dispatches", "names"}
}

// A Site is where a name is written.
type Site struct {
	Folder string `json:"folder,omitempty"`
	Path   string `json:"path"`
	Position
	// Offset is that of the name in its file.
	Offset int `json:"-"`
	// Name is the name as it is written. It is "" for a whole file, and for a
	// definition that does not spell its name, such as a default export. In a
	// [Graph], Name and Before are set only if they were asked for.
	Name string `json:"-"`
}

// A Position is a point in a file.
type Position struct {
	// Line and Column count from 1, Column in bytes. If the file has changed since
	// it was indexed, Column is 0 and Line is that of the definition around the point.
	Line   int `json:"line"`
	Column int `json:"column"`
	// Before stands for the line up to the point, for counting columns in another unit.
	// It is as long in bytes, in characters and in UTF-16, but has none of the line's text.
	Before string `json:"-"`
}

// A Spelling has the words of a name as one identifier or key, as fuel_level has those of FuelLevel.
// Nothing says that it means the same thing.
type Spelling struct {
	Site
	// Written is the name as it stands there.
	Written string `json:"spelling"`
	// Text is as that of a [PossibleUse].
	Text string `json:"text"`
}

// A PossibleUse spells a name whose meaning scope and imports do not decide.
type PossibleUse struct {
	Site
	// Text is the line, or the part of a long one around the name. Passwords and tokens
	// are masked, and it is "" in a file that may hold secrets.
	Text string `json:"text"`
}
