package graph

import (
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// A Binding is what scope and imports say of the word under a cursor.
type Binding struct {
	State      State
	Name       string
	Start, End int // bytes
	// Targets is set for a Bound name. There are several for overloads, and for
	// variants that depend on the platform.
	Targets []index.DefRef
}

// A State is the outcome of binding a word.
type State uint8

// The outcomes. Only for Undecided and InText is it worth searching by name.
const (
	NoName    State = iota // the cursor is on no word
	Bound                  // it names Targets
	Local                  // it is no node: a local, a package, a keyword
	Library                // it is defined outside the workspace
	Undecided              // scope and imports do not tell
	InText                 // it is in a comment, a string or prose
)

func (s State) String() string {
	return [...]string{"no name", "bound", "local", "library", "undecided", "in text"}[s]
}

// At binds the word at, or just before, a byte offset in the text of f.
func (g *Graph) At(f index.FileID, text []byte, offset int) Binding {
	probe := g.w.s.Language(f).Probe(text, offset)
	binding := Binding{Name: string(text[probe.Start:probe.End]), Start: probe.Start, End: probe.End}
	switch {
	case binding.Name == "":
	case probe.Kind == lang.ProbeText:
		binding.State = InText
	case probe.Kind == lang.ProbeLocal:
		binding.State = Local
	default:
		v := locked(g, func() value { return g.w.evalProbe(g.w.file(f), probe) })
		binding.Targets, binding.State = slices.Clone(v.Named()), stateOf(v)
	}
	return binding
}

func stateOf(v value) State {
	switch {
	case v.Named() != nil:
		return Bound
	case len(v.Defs) > lang.MaxTargets:
		return Undecided
	case v.Found():
		return Local
	case v.Library:
		return Library
	}
	return Undecided
}

// evalProbe evaluates the word that a probe found, in the probed text of a
// file.
func (w *workspace) evalProbe(indexed *file, probe lang.Probe) value {
	// The probe numbers definitions and imports as its own text has them. If that
	// is not the text that was indexed, the numbers would name the wrong nodes.
	sameDef := func(a, b lang.Def) bool { return a.Name == b.Name && a.Parent == b.Parent }
	if !slices.EqualFunc(indexed.Defs(), probe.Defs, sameDef) {
		return value{}
	}
	f := &file{s: w.s, id: indexed.id, language: indexed.language}
	f.decoded.header, f.decoded.body, f.decoded.defs = probe.Header, probe.Body, nonNil(probe.Defs)
	b := w.newBinder()
	b.cutShort = true // nothing is kept of a text that may not be the indexed one
	if probe.Kind == lang.ProbeImport {
		return b.follow(f, probe.Import)
	}
	if v := b.key(f, lang.Mention{Scope: probe.Scope, Expr: probe.Key}); v.Fields != nil {
		return v
	}
	switch probe.Role {
	case lang.Used, lang.Shadowed, lang.Key, lang.Argument:
		return b.meaning(f, lang.Mention{Scope: probe.Scope, Expr: probe.Expr, Role: probe.Role})
	}
	return b.evalCalled(f, probe.Scope, probe.Expr, probe.Want)
}
