package extract

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/syntax"
)

// A Handler records what a node says, and returns what it evaluates to.
type Handler func(x *Extractor, n syntax.Node) facts.ExprID

// An Extractor gathers the facts of one file in one pass over its tree.
type Extractor struct {
	table   *Table
	scoping *rule.Scoping
	// Text is the file as written.
	Text []byte
	// Cursor is the byte offset of the word being probed, or -1.
	Cursor int

	// These are the facts so far.
	Defs       []facts.Def
	Header     facts.Header
	Body       facts.Body
	signatures []facts.Signature // parallel to Defs
	fields     []field
	mentions   []facts.Mention
	layers     *layer.File // nil unless the facts are to be stored
	probe      Probe
	incomplete string

	// These say where the walk is. A Def or a block is "open" while the walk is inside it.
	// A handler that sets one of these must set it back.
	Current     int          // the innermost open Def, or -1
	Owner       string       // what Def.Owner is here
	Self        facts.ExprID // the current type, which "this" refers to
	Blocks      int          // how many function bodies and blocks are open
	TypeBlocks  int          // how many were open where the innermost type began
	InTest      bool         // what Def.Test is here
	NoDefs      bool         // whether what would be a Def is only a local, as in a template
	returned    returned     // what the function that InFunction has open returns
	callback    callback
	expectation expectation
	holder      int         // the field that InField has open, or noHolder
	space       facts.Scope // the innermost open Space
	reparses    int         // how many trees are open inside the file's own
	locals      []Local     // parallel to Body.Names
	shadowed    []shadow    // a stack, which InScope unwinds

	// These give each mention its offset and its role.
	visiting      int     // where the node that was entered last starts
	lastMention   []int32 // by ExprID: one more than an index into mentions
	importedNames []importedName

	// These are set only for Unexplained: its offsets, those still in doubt, and
	// where names were evaluated.
	asked       []int
	unexplained map[int]bool
	evaluated   []int

	// These keep each name, expression, call, field and use from being stored twice.
	nameIDs    map[string]int32
	exprIDs    map[facts.Expr]facts.ExprID
	calls      map[facts.Call]bool
	fieldIndex map[fieldKey]int // an index into fields
	uses       []pathUse
	useIndex   map[pathUse]bool // false once a longer path covers it
}

// A Local is what a name stands for in the open function.
type Local struct {
	Declared bool // if not, the name is looked up outside the function
	Value    facts.ExprID
	Depth    int // how many blocks were open where it was declared
}

// A shadow is what a name meant before an inner scope declared it.
type shadow struct {
	name int32
	was  Local
}

// A pathUse is a dotted path that is written in a namespace.
type pathUse struct {
	space facts.Scope
	path  facts.ExprID
}

// Visit runs the handler of n, and returns what n evaluates to. The absent node
// evaluates to Unknown.
func (x *Extractor) Visit(n syntax.Node) facts.ExprID {
	if n.IsBroken() && x.visitInPieces(n) {
		return facts.Unknown
	}
	if handle := x.table.handlers[n.KindID()]; handle != nil {
		x.visiting = n.Start()
		return handle(x, n)
	}
	return x.VisitChildren(n)
}

// VisitChildren visits the children of n, and returns Unknown.
func (x *Extractor) VisitChildren(n syntax.Node) facts.ExprID {
	for c := range n.Children {
		x.Visit(c)
	}
	return facts.Unknown
}

// VisitExcept visits the children of n but for those already dealt with.
func (x *Extractor) VisitExcept(n syntax.Node, done ...syntax.Node) {
next:
	for c := range n.Children {
		for _, d := range done {
			if c == d {
				continue next
			}
		}
		x.Visit(c)
	}
}

func (x *Extractor) scope() facts.Scope {
	if x.Current >= 0 {
		return facts.Scope(x.Current)
	}
	return x.space
}

// AtTopLevel reports whether no Def and no block is open.
func (x *Extractor) AtTopLevel() bool { return x.Current < 0 && x.Blocks == 0 }

// InType reports whether the innermost open Def is a type.
func (x *Extractor) InType() bool { return x.Current >= 0 && x.Defs[x.Current].Kind.IsType() }

// Define records that n defines name, and runs inside with that Def open. inside
// may be nil. If the name is missing, as in broken code, there is no Def.
func (x *Extractor) Define(n, name syntax.Node, kind facts.Kind, inside func()) facts.ExprID {
	return x.DefineAt(n, name, name.Start(), name.End(), kind, inside)
}

// DefineAt is Define for a name that is no node, or only a part of the node name:
// a keyword, an operator, or what stands between backticks.
func (x *Extractor) DefineAt(n, name syntax.Node, nameStart, nameEnd int, kind facts.Kind, inside func()) facts.ExprID {
	if x.NoDefs {
		x.Declare(name, facts.Unknown)
	}
	if x.NoDefs || nameStart >= nameEnd {
		x.InBlock(inside)
		return facts.Unknown
	}
	index := len(x.Defs)
	start, end := n.Extent(x.Text)
	d := facts.Def{
		Name: string(x.Text[nameStart:nameEnd]), Owner: x.Owner, Kind: kind, Test: x.InTest, Parent: x.Current,
		Start: start, End: end, NameStart: nameStart,
	}
	// A name such as "operator ()" may be spread over lines.
	if !name.IsLeaf() || kind.IsFunc() && strings.ContainsAny(d.Name, " \t\r\n") {
		d.Name = strings.Join(strings.Fields(d.Name), " ")
	}
	if index > 0 { // several names may share one declaration
		d.Start = min(max(d.Start, x.Defs[index-1].Start), d.NameStart)
	}
	if index == cap(x.Defs) { // double it, since append grows a long list in small steps
		x.Defs = slices.Grow(x.Defs, index+1)
	}
	x.Defs, x.signatures = append(x.Defs, d), append(x.signatures, facts.Signature{Def: index})
	// Nothing will ask for the value of a bare top-level name, unless a probe does.
	if inside == nil && x.Cursor == noCursor && x.Blocks == 0 {
		return facts.Unknown
	}
	value := x.Expr(facts.OpDef, facts.Unknown, int32(index))
	x.probeAt(name, value)
	if x.Blocks > 0 && kind != facts.Method && kind != facts.Constructor {
		x.Bind(name.Bytes(), value)
		if x.Current < 0 {
			x.Header.Hidden = append(x.Header.Hidden, index)
		}
	}
	if inside != nil {
		def, owner, self, typeBlocks := x.Current, x.Owner, x.Self, x.TypeBlocks
		x.Current, x.Owner = index, d.Qualified()
		if kind.IsType() {
			x.Self, x.TypeBlocks = value, x.Blocks
		}
		x.InScope(inside)
		x.Current, x.Owner, x.Self, x.TypeBlocks = def, owner, self, typeBlocks
	}
	return value
}

// Signature returns the Signature of the open Def.
func (x *Extractor) Signature() *facts.Signature {
	if x.Current < 0 {
		return new(facts.Signature)
	}
	return &x.signatures[x.Current]
}

// SetType records the type or the result of the open Def.
func (x *Extractor) SetType(t facts.ExprID) { x.Signature().Type = t }

// MarkPrivate hides the open Def from other files.
func (x *Extractor) MarkPrivate() {
	private := x.Header.Private
	if x.Current >= 0 && (len(private) == 0 || private[len(private)-1] < x.Current) {
		x.Header.Private = append(private, x.Current)
	}
}

// DefineQuoted is Define for a name that may stand between backticks.
func (x *Extractor) DefineQuoted(n, name syntax.Node, kind facts.Kind, inside func()) facts.ExprID {
	start, end := name.Start(), name.End()
	if end-start > 2 && x.Text[start] == '`' {
		start, end = start+1, end-1
	}
	return x.DefineAt(n, name, start, end, kind, inside)
}

// InTypeBody reports whether what is declared here is a member of the open type.
func (x *Extractor) InTypeBody() bool { return x.InType() && x.Blocks == x.TypeBlocks }

// WithSelf runs inside with self as the current type.
func (x *Extractor) WithSelf(self facts.ExprID, inside func()) {
	outer := x.Self
	x.Self = self
	inside()
	x.Self = outer
}
