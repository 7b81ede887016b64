package impact

import (
	"fmt"
	"slices"
	"strings"

	"sextant/engine/internal/change"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
)

// reachedTests returns, by path, every test that a changed or broken definition reaches,
// with the shortest way there. The walk has no bound: at worst it binds the workspace once.
func (a *assessment) reachedTests() map[string]reason {
	w := &walk{assessment: a, graph: graph.Of(a.after).WithContext(a.ctx), met: map[index.DefRef]bool{}, entered: map[index.FileID]reason{}}
	for _, d := range a.judged {
		f, _ := a.after.Lookup(d.Path)
		line := d.Sites[0].Line
		at := index.DefRef{File: f, Def: a.versionOf(f).Holder(line)}
		w.arrive(step{at: at, origin: d.Uses, cannotLoad: d.Broken && at.Def < 0}, reason{text: d.Evidence, word: d.Sites[0].Name, line: line})
	}
	for _, e := range a.edits {
		w.queue = append(w.queue, startsOf(e)...)
		if f, ok := e.New.File(); ok {
			w.enterLoaders(f)
		}
	}
	for ; len(w.queue) > 0 && a.ctx.Err() == nil; w.queue = w.queue[1:] {
		if from := w.queue[0]; !w.met[from.at] {
			w.met[from.at] = true
			w.leave(from)
		}
	}
	tests := map[string]reason{}
	for f, way := range w.entered {
		if path := a.after.Path(f); a.inScope(path) && a.runs(f) {
			tests[path] = way
		}
	}
	return tests
}

// A walk goes from definitions to their users, breadth first.
type walk struct {
	*assessment
	graph *graph.Graph
	queue []step
	met   map[index.DefRef]bool
	// entered holds the first way into each file's test code.
	entered map[index.FileID]reason
}

// A step is a definition, a key or the top level of a file that the change affects.
type step struct {
	at index.DefRef
	// origin names the changed definition or file that has led here.
	origin string
	// cannotLoad says that the top level of the file is broken, and so is every importer.
	cannotLoad bool
}

// startsOf returns what an edit has changed. The type of a removed member stands for it,
// since its callers may now get an inherited one. So does a file for lines outside any definition,
// if there is nothing more exact.
func startsOf(e *change.Edit) (starts []step) {
	f, ok := e.New.File()
	if !ok {
		return nil
	}
	add := func(def int) {
		starts = append(starts, step{at: index.DefRef{File: f, Def: def}, origin: e.New.Defs[def].Qualified()})
	}
	for _, d := range e.Defs {
		if d.New >= 0 {
			add(d.New)
		} else if parent := e.Old.Defs[d.Old].Parent; parent >= 0 && e.NewOf[parent] >= 0 {
			add(e.NewOf[parent])
		}
	}
	if e.IsUnchanged() || e.Damaged {
		for i := range e.New.Defs {
			add(i)
		}
	}
	if len(e.Defs) == 0 || e.Damaged {
		starts = append(starts, step{at: index.DefRef{File: f, Def: lang.WholeFile}, origin: e.Path, cannotLoad: e.Damaged})
	}
	return starts
}

// enterLoaders goes to all the code of the files that import a changed one as data, or by a pattern.
func (w *walk) enterLoaders(changed index.FileID) {
	path := w.after.Path(changed)
	for _, loader := range w.graph.Loaders(changed) {
		for def := lang.WholeFile; def < len(w.after.Defs(loader)); def++ {
			w.arrive(step{at: index.DefRef{File: loader, Def: def}, origin: path}, reason{text: "depends on " + path, word: lang.Stem(path)})
		}
	}
}

// arrive notes a test that the walk has come to, and goes on from there.
func (w *walk) arrive(to step, way reason) {
	w.enter(to.at, way)
	if !w.met[to.at] {
		w.queue = append(w.queue, to)
	}
}

func (w *walk) enter(at index.DefRef, way reason) {
	if _, known := w.entered[at.File]; !known && (w.after.Role(at.File) == files.Test || w.def(at).Test) {
		w.entered[at.File] = way
	}
}

// def returns the zero Def for a key, and for the top level of a file.
func (w *walk) def(at index.DefRef) lang.Def {
	if at.Def < 0 || w.after.Provider(at) != nil {
		return lang.Def{}
	}
	return w.versionOf(at.File).Defs[at.Def]
}

// leave follows every use of a node.
func (w *walk) leave(from step) {
	if from.at.Def == lang.WholeFile {
		w.leaveFile(from)
	}
	def, isUsed := w.def(from.at), false
	if def.Kind == lang.Section {
		return
	}
	way := reason{text: fmt.Sprintf("reaches `%s`", from.origin), word: def.Name}
	if def.Name != "" && def.Qualified() != from.origin {
		way.text += fmt.Sprintf(" through `%s`", def.Qualified())
	}
	query := graph.Query{Kinds: graph.AllKinds &^ graph.Implements, ByType: true, Indirect: true}
	for use := range w.graph.Uses(from.at, query) {
		if use.Kind == graph.Imports {
			w.enter(use.From, way) // the uses of what it imports lead on by themselves
		} else if use.From != from.at {
			isUsed = true
			w.arrive(step{at: use.From, origin: from.origin}, way)
		}
	}
	if def.Name == "" {
		return
	}
	for _, user := range w.unboundUsers(from.at, isUsed) {
		w.arrive(step{at: user, origin: from.origin}, reason{text: fmt.Sprintf("may reach `%s`, as it has `%s`", from.origin, def.Name), word: def.Name})
	}
	// A fixture that no test asks for may be one that they all get.
	if _, isAmbient := slices.BinarySearch(w.versionOf(from.at.File).Header().Ambient, from.at.Def); isAmbient && !isUsed {
		w.arrive(step{at: index.DefRef{File: from.at.File, Def: lang.WholeFile}, origin: from.origin}, way)
	}
	// A local function runs with the one that holds it. A member that nothing names, such as
	// a hook or an inherited test, is taken to run when its owner is used.
	if def.Parent >= 0 && (!isUsed || isLocal(w.versionOf(from.at.File).Defs, def)) {
		w.arrive(step{at: index.DefRef{File: from.at.File, Def: def.Parent}, origin: from.origin}, way)
	}
}

// leaveFile goes to the importers of a file. If it still loads, only the tests among them count.
func (w *walk) leaveFile(from step) {
	way := reason{text: "depends on " + w.after.Path(from.at.File), word: lang.Stem(w.after.Path(from.at.File))}
	if from.origin != w.after.Path(from.at.File) {
		way.text += fmt.Sprintf(", which reaches `%s`", from.origin)
	}
	for importer := range w.graph.Importers(from.at.File) {
		to := step{index.DefRef{File: importer, Def: lang.WholeFile}, from.origin, from.cannotLoad}
		if from.cannotLoad || w.after.Role(importer) == files.Test {
			w.arrive(to, way)
		}
	}
}

// unboundUsers returns the definitions that probably use one whose name no other has,
// although the graph cannot bind them. They select it from a receiver of unknown type or, if
// it is a test's helper that nothing calls, merely spell it, as they would a fixture that
// the graph does not know for one.
func (w *walk) unboundUsers(n index.DefRef, isUsed bool) (users []index.DefRef) {
	def, language := w.def(n), w.after.Language(n.File)
	isFixture := def.Owner == "" && !isUsed && w.after.Role(n.File) == files.Test && !w.runs(n.File)
	isNamesake := func(hit index.NameHit) bool { return hit.DefRef != n && w.def(hit.DefRef).Name == def.Name }
	if def.Owner == "" && !isFixture || slices.ContainsFunc(append(w.after.Defining(def.Name), w.after.FieldsNamed(def.Name)...), isNamesake) {
		return nil
	}
	for _, f := range w.after.SortByPath(w.graph.Spelling(def.Name)) {
		if !w.after.Language(f).SameFamily(language) || isFixture && w.after.Role(f) != files.Test {
			continue
		}
		v, decided := w.versionOf(f), map[int]bool{}
		for _, l := range w.graph.Lookups(f, func(name string, _ graph.EdgeKind) bool { return name == def.Name }) {
			decided[l.Offset] = !w.graph.MayMean(l, n) && (l.Found || !isFixture)
		}
		for _, offset := range lang.WordOffsets(v.All(), def.Name) {
			isSelected := offset > 0 && strings.Contains(".>:", v.Slice(offset-1, offset))
			if !decided[offset] && (isFixture || isSelected) && !lang.LooksLikeComment(v.Line(v.At(offset))) {
				users = append(users, index.DefRef{File: f, Def: v.Holder(v.At(offset))})
			}
		}
	}
	return users
}
