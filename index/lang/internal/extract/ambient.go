package extract

import (
	"slices"

	"sextant/index/lang/internal/facts"
)

// This file records the names that are found with no import and in no scope. What each means is
// up to the hook [rule.Hooks.Ambient].

// MarkAmbient lets other files find a Def by its name alone.
func (x *Extractor) MarkAmbient(def int) {
	if i, found := slices.BinarySearch(x.Header.Ambient, def); def >= 0 && !found {
		x.Header.Ambient = slices.Insert(x.Header.Ambient, i, def)
	}
}

// Ambient returns the expression for such a name, and notes that the file depends on what it means.
func (x *Extractor) Ambient(name string) facts.ExprID {
	if name == "" {
		return facts.Unknown
	}
	return x.Named(facts.OpAmbient, name)
}

// gatherAmbientUses adds those names to Header.Uses. With [rule.Scoping.SharedGlobals] it also adds
// each bare name that the file neither defines nor imports.
func (x *Extractor) gatherAmbientUses() {
	if x.scoping.Hooks.Ambient == nil {
		return
	}
	explained := make([]bool, len(x.Body.Names))
	explain := func(name string) {
		if id, ok := x.nameIDs[name]; ok {
			explained[id] = true
		}
	}
	if x.scoping.SharedGlobals {
		for i := range x.Defs {
			explain(x.Defs[i].Name)
		}
		for i := range x.Header.Imports {
			explain(x.Header.Imports[i].Alias)
		}
	}
	for _, e := range x.Body.Exprs {
		if e.Op == facts.OpAmbient || e.Op == facts.OpName && x.scoping.SharedGlobals && !explained[e.N] && !x.scoping.Builtins[x.Body.Names[e.N]] {
			name := x.Body.Names[e.N]
			x.Header.Uses = append(x.Header.Uses, facts.Import{Path: name, Alias: facts.LastName(name), Scope: facts.FileScope, Flags: facts.Global})
		}
	}
}

// ambientKeys lists a file under the ambient names that it defines and uses.
func (x *Extractor) ambientKeys(add func(string)) {
	for _, def := range x.Header.Ambient {
		add(facts.AmbientKey(x.Defs[def].Name))
	}
	for _, use := range x.Header.Uses {
		if use.Has(facts.Global) {
			add(facts.ImportKey(use.Alias))
		}
	}
}
