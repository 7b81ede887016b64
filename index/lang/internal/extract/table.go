// Package extract turns a syntax tree into facts, in one pass that a language's
// Table directs. It knows no particular language, and nothing of other files.
//
// A simple language needs only the handlers that [Definition], [CallOf] and
// [ImportOf] make. A richer one writes its own with the methods of [Extractor].
package extract

import (
	"fmt"
	"strings"
	"sync"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/signature"
	"sextant/index/lang/internal/syntax"
)

// A Table says what the nodes of a grammar mean. Lists of node kinds and of
// names are separated by spaces. Only Grammar and Handlers are required.
type Table struct {
	Grammar *syntax.Grammar
	// Handlers act on nodes by kind. Any other node only has its children visited.
	Handlers map[string]Handler

	// Finish, if set, is called once the whole tree of a file has been visited.
	Finish func(x *Extractor, root syntax.Node)

	// Containers are the generic types whose first argument is their element,
	// and Pointers those that stand for their first argument.
	Containers, Pointers string
	// Combinators, if set, are applied to every call.
	Combinators *Combinators
	// Use is set where code can name another file's definition without an import.
	// It cuts a dotted path down to what Header.Uses should keep.
	Use func(path []string) []string
	// Paths are the nodes that join the names of such a path.
	Paths string
	// MembersHideUses keeps the names of the file's own members out of Header.Uses. Set it
	// where a bare name can mean a member, so that it is not taken for another file's.
	MembersHideUses bool
	// DeclaresFields is set if assigning a field does not define it, and only shows its type.
	DeclaresFields bool
	// Layers, if set, finds the routes, messages and other keys in the code.
	Layers *layer.Table
	// Signatures, if set, say which calls fit which definitions.
	Signatures *signature.Rules

	// once sets the fields below on first use, since most runs meet few languages.
	once                        sync.Once
	handlers                    []Handler // by Node.KindID
	containers, pointers, paths map[string]bool
}

func (t *Table) compile() {
	byKind := map[string]Handler{}
	for kinds, handler := range t.Handlers {
		for kind := range strings.FieldsSeq(kinds) {
			byKind[kind] = handler
		}
	}
	for _, kind := range t.Grammar.Kinds() {
		t.handlers = append(t.handlers, byKind[kind])
	}
	t.containers, t.pointers, t.paths = lazy.Set(t.Containers), lazy.Set(t.Pointers), lazy.Set(t.Paths)
}

// Extract returns the facts of a file, and adds to layers what it says about keys. r names the
// keys under which it is listed.
func (t *Table) Extract(text []byte, scoping *rule.Scoping, r rule.Keyed, layers *layer.File) facts.Facts {
	x := t.newExtractor(text, scoping)
	defer x.release()
	x.layers = layers
	x.run(x.readLayers)
	return x.finish(r)
}

// readLayers finds the keys in a tree of the table in force, if they are wanted.
func (x *Extractor) readLayers(root syntax.Node) {
	if x.layers != nil {
		x.table.Layers.Read(x.layers, x.Text, x.table.Grammar, root)
	}
}

// Providers returns the keys that the file provides. It serves [Table.Finish].
func (x *Extractor) Providers(root syntax.Node) []layer.Provider {
	if x.layers == nil {
		x.layers = new(layer.File)
		x.readLayers(root)
	}
	return x.layers.Providers
}

// spent holds used extractors, so that the next file can reuse their lists and maps.
var spent = sync.Pool{New: func() any { return new(Extractor) }}

// release returns x to the pool. Of its contents, only Defs and Header may still be
// used.
func (x *Extractor) release() {
	x.Text, x.Defs, x.Header = nil, nil, facts.Header{}
	spent.Put(x)
}

// emptied returns an empty map. It reuses m, unless that is large and so slow to
// clear.
func emptied[K comparable, V any](m map[K]V) map[K]V {
	const large = 2048 // chosen by eye
	if m == nil || len(m) > large {
		return map[K]V{}
	}
	clear(m)
	return m
}

func (t *Table) newExtractor(text []byte, scoping *rule.Scoping) *Extractor {
	t.once.Do(t.compile)
	x := spent.Get().(*Extractor)
	*x = Extractor{
		table: t, scoping: scoping, Text: text,
		Body:    facts.Body{Names: x.Body.Names[:0], Exprs: append(x.Body.Exprs[:0], facts.Expr{}), Calls: x.Body.Calls[:0]},
		Current: -1, space: facts.FileScope, Cursor: noCursor, holder: noHolder,
		signatures: x.signatures[:0], mentions: x.mentions[:0], lastMention: x.lastMention[:0],
		locals: x.locals[:0], shadowed: x.shadowed[:0], uses: x.uses[:0], fields: x.fields[:0],
		nameIDs: emptied(x.nameIDs), exprIDs: emptied(x.exprIDs), calls: emptied(x.calls),
		fieldIndex: emptied(x.fieldIndex), useIndex: emptied(x.useIndex),
	}
	return x
}

// run parses the file, calls first with the root of its tree, and then visits all of
// it.
func (x *Extractor) run(first func(root syntax.Node)) {
	defer func() { // one strange file must not end a run
		if fault := recover(); fault != nil {
			x.incomplete = fmt.Sprint("reading its syntax failed: ", fault)
		}
	}()
	root, err := x.table.Grammar.Parse(x.Text)
	if err != nil {
		x.incomplete = err.Error()
		return
	}
	defer root.Release()
	x.incomplete, x.Header.Faults = root.Omission(), root.Faults()
	first(root)
	if x.Visit(root); x.table.Finish != nil {
		x.table.Finish(x, root)
	}
}
