package rule

import (
	"testing"

	"sextant/index/lang/internal/facts"
)

func TestAUseAndItsDefinitionShareAWord(t *testing.T) {
	plain, punctuated := &Scoping{}, &Scoping{PunctuatedNames: true}
	same(t, "a macro's call", "vec", plain.Word("vec!"))
	for name, want := range map[string]string{"save!": "save!", "total=": "total", "==": "==", "[]=": "[]="} {
		same(t, name, want, punctuated.Word(name))
	}
	if name, macro := plain.CutMacroMark("vec!"); name != "vec" || !macro {
		t.Errorf("vec! is read as %s, macro %v", name, macro)
	}
	if name, macro := punctuated.CutMacroMark("save!"); name != "save!" || macro {
		t.Errorf("save! is read as %s, macro %v", name, macro)
	}
}

func TestAWantChoosesAmongNamesakes(t *testing.T) {
	const class, object, unary, variadic, variable = 0, 1, 2, 3, 4
	f := &fakeFile{
		defs: []facts.Def{{Kind: facts.Class}, {Kind: facts.Class}, {Kind: facts.Method}, {Kind: facts.Function}, {Kind: facts.Variable}},
		body: facts.Body{Exprs: []facts.Expr{{}, {Op: facts.OpDef, N: object}}},
		signatures: map[int]facts.Signature{
			object: {Type: 1}, unary: {MinArgs: 1, MaxArgs: 1}, variadic: {MinArgs: 2, MaxArgs: 9},
		},
		semantics: Semantics{Scoping: Scoping{Overloads: true}},
	}
	w := newWorkspace(nil, f)
	refs := func(defs ...int) (all []DefRef) {
		for _, def := range defs {
			all = append(all, DefRef{Def: def})
		}
		return all
	}
	all, functions := refs(class, object, unary, variadic, variable), refs(unary, variadic)
	same(t, "anything", all, Anything.Filter(w, all))
	same(t, "types, which a singleton is not", refs(class), OnlyTypes.Filter(w, all))
	same(t, "no methods", refs(class, object, variadic, variable), NoMethods.Filter(w, all))
	same(t, "a call, which rules out only functions", refs(class, object, unary, variable), CalledWith(1).Filter(w, all))
	same(t, "the most arguments", refs(variadic), CalledWith(9).Narrow(w, functions))
	same(t, "too few arguments", refs(), CalledWith(0).Filter(w, functions))
	same(t, "a call that fits no overload", functions, CalledWith(0).Narrow(w, functions))

	f.semantics.Scoping.Overloads = false
	same(t, "a language without overloads", functions, CalledWith(1).Filter(w, functions))
}

func TestMergeKeepsTheNearerMeaning(t *testing.T) {
	first, second := Value{Defs: []DefRef{{Def: 1}}}, Value{Defs: []DefRef{{Def: 2}}}
	library, module := Value{Library: true}, new(Semantics).ModuleValue(FileModule(7))
	for why, c := range map[string]struct{ got, want Value }{
		"the earlier Def wins":             {first.Merge(second), first},
		"a Def hides a later library":      {first.Merge(library), first},
		"a Def hides an earlier library":   {library.Merge(first), first},
		"nothing hides nothing":            {library.Merge(Value{}), library},
		"a name may be a module and a Def": {module.Merge(first), Value{Defs: first.Defs, Module: module.Module, Language: module.Language}},
	} {
		same(t, why, c.want, c.got)
	}
}

func TestTargetsOfAValue(t *testing.T) {
	language, most := new(Semantics), make([]DefRef, MaxTargets)
	for why, c := range map[string]struct {
		v    Value
		want []DefRef
	}{
		"overloads":          {Value{Defs: most}, most},
		"too many overloads": {Value{Defs: make([]DefRef, MaxTargets+1)}, nil},
		"an instance":        {Value{Defs: most[:1], Instance: true}, nil},
		"a file":             {language.ModuleValue(FileModule(7)), []DefRef{{7, WholeFile}}},
		"a namespace":        {language.ModuleValue(SpaceModule("shop")), nil},
	} {
		same(t, why, c.want, c.v.Targets())
	}
}
