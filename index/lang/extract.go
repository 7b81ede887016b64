package lang

import (
	"bytes"
	"fmt"
	"strings"
	"sync"

	sitter "github.com/smacker/go-tree-sitter"
)

// A syntax says what the nodes of a grammar mean. Lists of node kinds are
// separated by spaces.
type syntax struct {
	load func() *sitter.Language
	// handlers act on nodes by kind. Any other node only has its children visited.
	handlers map[string]handler
	// opaque nodes hold nothing of interest.
	opaque string
	// wrappers belong to the one definition inside them, as "export" does.
	wrappers string
	// prefixes belong to the definition after them, as Rust's attributes do.
	prefixes map[string]bool
	// containers are the generic types whose first argument is their element,
	// and pointers those that stand for it.
	containers, pointers map[string]bool
	// paths are the nodes that join names with dots or colons.
	paths map[string]bool
	// use cuts a dotted path down to what Header.Uses should keep.
	use func(path []string) []string
	// keys names the Keys of the file that its Rule looks for.
	keys func(x *extractor, add func(key string))
	// headers are the keywords of the statements that end in a colon.
	headers map[string]bool
	// prepare overwrites, in a copy, what the grammar is known to trip over.
	prepare func(text []byte) []byte
	// untyped leaves out the types of fields and results.
	untyped bool

	once    sync.Once
	grammar *grammar
}

// A handler records what a node says, and returns what it evaluates to.
type handler func(x *extractor, n node) ExprID

// An extractor gathers the facts of one file in one pass over its tree.
type extractor struct {
	language *Language
	grammar  *grammar
	text     []byte
	defs     []Def
	header   Header
	body     Body

	def        int    // the innermost open Def, or -1
	space      Scope  // the innermost open Space
	owner      string // what Def.Owner is here
	self       ExprID // the type whose member this is
	blocks     int    // how many function bodies are open
	typeBlocks int    // how many were open where the innermost type began
	test       bool
	reparses   int // how many trees are open inside the file's own

	nameIDs    map[string]int32
	exprIDs    map[Expr]ExprID
	locals     []local // by name
	shadowed   []shadow
	calls      map[Call]bool
	fields     map[fieldKey]int
	uses       []use
	useIndex   map[use]bool // false once a longer path covers it
	signatures []Signature  // parallel to defs

	cursor     int
	probe      Probe
	incomplete string
}

type local struct {
	declared bool
	value    ExprID
	depth    int // of blocks
}

type shadow struct {
	name int32
	was  local
}

type fieldKey struct {
	owner int
	name  int32
}

type use struct {
	space Scope
	path  ExprID
}

func (l *Language) extract(text []byte, cursor int) (x *extractor) {
	x = &extractor{
		language: l, grammar: l.grammar(text), text: text,
		body: Body{Exprs: []Expr{{}}},
		def:  -1, space: FileScope, cursor: cursor,
		nameIDs:  make(map[string]int32, min(len(text)/128, 1024)),
		exprIDs:  make(map[Expr]ExprID, min(len(text)/128, 1024)),
		calls:    map[Call]bool{},
		fields:   map[fieldKey]int{},
		useIndex: map[use]bool{},
	}
	root, err := x.grammar.recoveredTree(text)
	if err != nil {
		x.incomplete = err.Error()
		return x
	}
	defer root.release()
	if root.tree.tooDeep {
		x.incomplete = fmt.Sprintf("a part is nested more than %d deep", maxDepth)
	}
	defer func() { // one strange file must not end a run
		if fault := recover(); fault != nil {
			x.incomplete = fmt.Sprint("reading its syntax failed: ", fault)
		}
	}()
	x.locate(root)
	x.visit(root)
	return x
}

func (x *extractor) visit(n node) ExprID {
	if n.broken() && x.visitInPieces(n) {
		return Unknown
	}
	if handle := n.symbol().handle; handle != nil {
		return handle(x, n)
	}
	return x.visitChildren(n)
}

func (x *extractor) visitChildren(n node) ExprID {
	for c := range n.children {
		x.visit(c)
	}
	return Unknown
}

// visitExcept visits the children of n but for those already dealt with.
func (x *extractor) visitExcept(n node, done ...node) {
next:
	for c := range n.children {
		for _, d := range done {
			if c == d {
				continue next
			}
		}
		x.visit(c)
	}
}

func (x *extractor) scope() Scope {
	if x.def >= 0 {
		return Scope(x.def)
	}
	return x.space
}

func (x *extractor) atTopLevel() bool { return x.def < 0 && x.blocks == 0 }

// inType reports whether the innermost open Def is a type.
func (x *extractor) inType() bool { return x.def >= 0 && x.defs[x.def].Kind.IsType() }

// define records a definition, and runs inside with it open.
func (x *extractor) define(n, name node, kind Kind, inside func()) ExprID {
	if name.start() == name.end() {
		x.block(inside)
		return Unknown
	}
	index := len(x.defs)
	start, end := x.extent(n)
	d := Def{
		Name: name.text(), Owner: x.owner, Kind: kind, Test: x.test, Parent: x.def,
		Start: start, End: end, NameStart: name.start(),
	}
	if !name.isLeaf() || kind.IsFunc() && strings.ContainsAny(d.Name, " \t\r\n") {
		d.Name = strings.Join(strings.Fields(d.Name), " ")
	}
	if index > 0 { // several names may share one declaration
		d.Start = min(max(d.Start, x.defs[index-1].Start), d.NameStart)
	}
	x.defs, x.signatures = append(x.defs, d), append(x.signatures, Signature{Def: index})
	if inside == nil && x.cursor == noCursor && x.blocks == 0 {
		return Unknown
	}
	value := x.expr(OpDef, Unknown, int32(index))
	x.found(name, value)
	if x.blocks > 0 && kind != Method && kind != Constructor {
		x.bind(name.bytes(), value)
		if x.def < 0 {
			x.header.Hidden = append(x.header.Hidden, index)
		}
	}
	if inside != nil {
		def, owner, self, typeBlocks := x.def, x.owner, x.self, x.typeBlocks
		x.def, x.owner = index, d.Qualified()
		if kind.IsType() {
			x.self, x.typeBlocks = value, x.blocks
		}
		x.scoped(inside)
		x.def, x.owner, x.self, x.typeBlocks = def, owner, self, typeBlocks
	}
	return value
}

// extent returns the range of a definition, with its wrappers, attributes and
// the comments directly above it.
func (x *extractor) extent(n node) (start, end int) {
	for n.parent().symbol().wrapper && n.next().kind() != n.kind() && !followsItsKind(n) {
		n = n.parent()
	}
	start, end = n.start(), trimEnd(x.text, n.start(), n.end())
	for p := n.previous(); p.exists(); p = p.previous() {
		if !x.grammar.prefixes[p.kind()] {
			gap := x.text[trimEnd(x.text, p.start(), p.end()):start]
			if !p.isComment() || len(bytes.TrimSpace(gap)) > 0 || bytes.Count(gap, newline) > 1 || !startsLine(x.text, p.start()) {
				break
			}
		}
		start = p.start()
	}
	return start, end
}

func followsItsKind(n node) bool {
	p := n.previous()
	for p.isComment() {
		p = p.previous()
	}
	return p.kind() == n.kind()
}

var newline = []byte{'\n'}

func startsLine(text []byte, offset int) bool {
	before := bytes.TrimRight(text[:offset], " \t")
	return len(before) == 0 || before[len(before)-1] == '\n'
}

func trimEnd(text []byte, start, end int) int {
	return start + len(bytes.TrimRight(text[start:end], " \t\r\n"))
}

// signature returns the Signature of the open Def.
func (x *extractor) signature() *Signature {
	if x.def < 0 {
		return new(Signature)
	}
	return &x.signatures[x.def]
}

// setType records the type or the result of the open Def.
func (x *extractor) setType(t ExprID) { x.signature().Type = t }

// markPrivate hides the open Def from other files.
func (x *extractor) markPrivate() {
	private := x.header.Private
	if x.def >= 0 && (len(private) == 0 || private[len(private)-1] < x.def) {
		x.header.Private = append(private, x.def)
	}
}

// openSpace starts a namespace. It lasts until x.space is set back.
func (x *extractor) openSpace(name string, start, end int) {
	x.header.Spaces = append(x.header.Spaces, Space{JoinNames(x.header.SpaceName(x.space), name), start, end})
	x.space = spaceScope(len(x.header.Spaces) - 1)
}

// inSpace visits a namespace's body.
func (x *extractor) inSpace(name string, body node) {
	outer := x.space
	x.openSpace(name, body.start(), body.end())
	x.visitChildren(body)
	x.space = outer
}

// addImport records an import, and that the cursor means it if it is in any
// of the names.
func (x *extractor) addImport(imp Import, names ...node) {
	imp.Scope = x.scope()
	if imp.Module == "" && imp.Path == "" {
		return
	}
	x.header.Imports = append(x.header.Imports, imp)
	for _, name := range names {
		x.foundImport(name, imp)
	}
}

// dotted joins the identifiers in n to prefix. The cursor on one of them means
// the import that as makes of the path so far.
func (x *extractor) dotted(prefix string, n node, as func(path string) Import) string {
	if n.isLeaf() {
		if n.start() < n.end() {
			prefix = JoinNames(prefix, n.text())
			x.foundImport(n, as(prefix))
		}
		return prefix
	}
	for c := range n.children {
		if !c.hasSuffix("argument_list") && !c.hasSuffix("arguments") {
			prefix = x.dotted(prefix, c, as)
		}
	}
	return prefix
}

func asPath(path string) Import   { return Import{Path: path} }
func asModule(path string) Import { return Import{Module: path} }

// JoinNames joins two dotted names, either of which may be empty.
func JoinNames(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "." + inner
}

func lastName(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }
