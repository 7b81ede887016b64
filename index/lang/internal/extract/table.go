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
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/syntax"
)

// A Table says what the nodes of a grammar mean. Lists of node kinds and of
// names are separated by spaces. Only Grammar and Handlers are required.
type Table struct {
	Grammar *syntax.Grammar
	// Handlers act on nodes by kind. Any other node only has its children visited.
	Handlers map[string]Handler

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
	// MembersHideUses is set if a name that the file gives to a member is taken for
	// that member throughout, and not for another file's function or variable.
	MembersHideUses bool
	// Untyped leaves out the types of fields and results.
	Untyped bool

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

// Extract returns the facts of a file. r names the keys under which it is listed.
func (t *Table) Extract(text []byte, scoping *rule.Scoping, r rule.Keyed) facts.Facts {
	x := t.newExtractor(text, scoping)
	defer x.release()
	x.run(func(syntax.Node) {})
	return x.finish(r)
}

// spent holds the extractors whose lists and maps can serve another file.
var spent = sync.Pool{New: func() any { return new(Extractor) }}

// release ends the use of x, and of all in it but Defs and Header.
func (x *Extractor) release() {
	x.Text, x.Defs, x.Header = nil, nil, facts.Header{}
	spent.Put(x)
}

// emptied returns a map with no keys: m, unless that is large and so slow to clear.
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
		Current: -1, space: facts.FileScope, Cursor: noCursor,
		signatures: x.signatures[:0], mentions: x.mentions[:0], lastMention: x.lastMention[:0],
		locals: x.locals[:0], shadowed: x.shadowed[:0], uses: x.uses[:0],
		nameIDs: emptied(x.nameIDs), exprIDs: emptied(x.exprIDs), calls: emptied(x.calls),
		fields: emptied(x.fields), useIndex: emptied(x.useIndex),
	}
	return x
}

// run visits the whole of the file, once first has seen its tree.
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
	x.incomplete = root.Omission()
	first(root)
	x.Visit(root)
}
