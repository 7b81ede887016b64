package layer

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// A Table says how a language writes calls and strings, and which of those are about keys.
// Lists of node kinds and of names are separated by spaces.
type Table struct {
	Rows []Row

	// Calls are the nodes that Call takes apart. Annotations count as calls.
	Calls string
	Call  func(n syntax.Node) Call
	// Entry splits an argument, or an element of a list or a map. It may have no label.
	Entry func(n syntax.Node) (label, value syntax.Node)
	// Lists are the nodes that hold such entries, and Spread those whose entries count as
	// arguments of the call that they are given to.
	Lists, Spread string

	// Strings are the literals, symbols included, and Inserts the code inside them.
	Strings, Inserts string
	// Sums are the nodes that join their first and last child, if Plus stands between those.
	Sums, Plus string
	// Wrappers stand for their first child, as parentheses do.
	Wrappers string
	// Names are the identifiers, and Members the nodes that select their last name.
	Names, Members string
	// Bindings are the nodes that give a name a value, and Binding splits one.
	Bindings string
	Binding  func(n syntax.Node) (name, value syntax.Node)
	// Functions are the nodes with parameters, and Scopes the others whose names are their own.
	Functions, Scopes string
	// NamesModules is set if a string may name a module, and so be a [Reference] with no type in it.
	NamesModules bool
	// Value, if set, is asked first what string a node evaluates to.
	Value func(r *Reader, n syntax.Node) (text string, ok bool)

	// once sets the fields below on first use.
	once     sync.Once
	classes  []class  // by Node.KindID
	byKind   [][]*Row // by Node.KindID
	byCallee map[string][]*Row
}

// A Row reads one thing that a framework writes.
type Row struct {
	// Calls are the last names of the functions and annotations that the row reads.
	Calls string
	// Nodes are the kinds of node that it reads. If one is no call, only [Call.Node] is set.
	Nodes string
	// On, if set, are the last names of the receivers that count. A "-" is for none.
	On string
	// Clues, if set, are words of which a file must have one, as the framework's name.
	Clues string
	Read  func(r *Reader, c Call)

	on, clues []string
	index     int // in Table.Rows
}

// UseOf returns a [Row.Read] for calls whose argument at some position is a key.
func UseOf(kind facts.Kind, position int, style string) func(*Reader, Call) {
	return func(r *Reader, c Call) { r.Use(kind, c.Arg(position), style) }
}

// A class is the set of a Table's lists that a kind of node is in.
type class uint16

const (
	isCall class = 1 << iota
	isList
	isSpread
	isString
	isInsert
	isSum
	isWrapper
	isName
	isMember
	isBinding
	isFunction
	isScope
)

// compile prepares the table for the nodes of a grammar.
func (t *Table) compile(grammar *syntax.Grammar) {
	classes, byKind := map[string]class{}, map[string][]*Row{}
	for c, kinds := range map[class]string{
		isCall: t.Calls, isList: t.Lists, isSpread: t.Spread, isString: t.Strings, isInsert: t.Inserts,
		isSum: t.Sums, isWrapper: t.Wrappers, isName: t.Names, isMember: t.Members, isBinding: t.Bindings,
		isFunction: t.Functions, isScope: t.Scopes + " " + t.Functions,
	} {
		for kind := range strings.FieldsSeq(kinds) {
			classes[kind] |= c
		}
	}
	t.byCallee = map[string][]*Row{}
	for i := range t.Rows {
		row := &t.Rows[i]
		row.on, row.clues, row.index = strings.Fields(row.On), strings.Fields(row.Clues), i
		for name := range strings.FieldsSeq(row.Calls) {
			t.byCallee[name] = append(t.byCallee[name], row)
		}
		for kind := range strings.FieldsSeq(row.Nodes) {
			byKind[kind] = append(byKind[kind], row)
		}
	}
	for _, kind := range grammar.Kinds() {
		t.classes, t.byKind = append(t.classes, classes[kind]), append(t.byKind, byKind[kind])
	}
}

// Read adds to f what the rows find in a tree of a grammar. text is the whole file. A nil
// Table finds nothing.
func (t *Table) Read(f *File, text []byte, grammar *syntax.Grammar, root syntax.Node) {
	if t == nil {
		return
	}
	t.once.Do(func() { t.compile(grammar) })
	r := &Reader{File: f, Text: text, table: t, root: root, clued: make([]int8, len(t.Rows))}
	for n := range root.Descendants {
		if r.is(n, isString) {
			r.readString(n)
		}
		rows := t.byKind[n.KindID()]
		if rows == nil && !r.is(n, isCall) {
			continue
		}
		c := r.CallAt(n)
		r.apply(rows, c)
		if c.Name.Exists() {
			r.apply(t.byCallee[string(c.Name.Bytes())], c)
		}
	}
}

func (r *Reader) apply(rows []*Row, c Call) {
	for _, row := range rows {
		if (len(row.on) == 0 || c.isOn(row.on)) && r.hasClue(row) {
			row.Read(r, c)
		}
	}
}

func (r *Reader) hasClue(row *Row) bool {
	if r.clued[row.index] == 0 {
		if r.clued[row.index] = -1; len(row.clues) == 0 || slices.ContainsFunc(row.clues, r.Has) {
			r.clued[row.index] = 1
		}
	}
	return r.clued[row.index] > 0
}

// Has reports whether the file's text has a word. It searches once for each.
func (r *Reader) Has(word string) bool {
	has, known := r.words[word]
	if !known {
		if r.words == nil {
			r.words = map[string]bool{}
		}
		has = bytes.Contains(r.Text, []byte(word))
		r.words[word] = has
	}
	return has
}
