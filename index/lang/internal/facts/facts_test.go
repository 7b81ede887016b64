package facts

import (
	"strings"
	"testing"
)

func TestEachKindHasItsSortOfID(t *testing.T) {
	kinds := map[string][]Kind{
		"cls": {Class, Struct, Interface, Trait, Enum, Module, Type},
		"fn":  {Function, Method, Constructor, Macro},
		"var": {Variable, Constant},
		"sec": {Section},
	}
	for prefix, all := range kinds {
		for _, k := range all {
			if k.Prefix() != prefix || k.IsType() != (prefix == "cls") || k.IsFunc() != (prefix == "fn") {
				t.Errorf("%v has the prefix %s, want %s; IsType %v, IsFunc %v", k, k.Prefix(), prefix, k.IsType(), k.IsFunc())
			}
		}
	}
}

func TestIDsNumberOnlyTheRepeats(t *testing.T) {
	defs := []Def{
		{Name: "Cart", Kind: Class},
		{Name: "add", Owner: "Cart", Kind: Method},
		{Name: "add", Owner: "Cart", Kind: Method},
		{Name: "add", Kind: Function},
		{Name: "Cart", Kind: Function},
		{Name: "add", Owner: "Cart", Kind: Macro},
	}
	want := []string{"cls:a.x:Cart", "fn:a.x:Cart.add", "fn:a.x:Cart.add#2", "fn:a.x:add", "fn:a.x:Cart", "fn:a.x:Cart.add#3"}
	same(t, "ids", want, IDs("a.x", defs))
}

func TestNumberLines(t *testing.T) {
	const text = "@outer\nclass A:\n  def b():\n    pass\nc = 1\n"
	at := func(s string) int { return strings.Index(text, s) }
	defs := []Def{
		{Start: 0, NameStart: at("A"), End: at("\nc =")},
		{Start: at("def"), NameStart: at("b("), End: at("\nc =")},
		{Start: at("c ="), NameStart: at("c ="), End: 0}, // broken code may end before its name
	}
	NumberLines([]byte(text), defs)
	var got [][3]int
	for _, d := range defs {
		got = append(got, [3]int{d.StartLine, d.Line, d.EndLine})
	}
	same(t, "start, name and end lines", [][3]int{{1, 2, 4}, {3, 3, 4}, {5, 5, 5}}, got)
}

func TestTheInnermostSpaceHoldsAName(t *testing.T) {
	h := &Header{Spaces: []Space{{Name: "a", Start: 10, End: 50}, {Name: "a.b", Start: 20, End: 30}}}
	links := EncodeLinks(h, &Body{}, &Mentions{})
	for offset, want := range map[int]string{9: "", 10: "a", 20: "a.b", 29: "a.b", 30: "a", 50: ""} {
		if got := Namespace(links, Def{NameStart: offset}); got != want {
			t.Errorf("offset %d is in %q, want %q", offset, got, want)
		}
	}
}

func TestOriginalNameOfAnImport(t *testing.T) {
	for imp, want := range map[Import]string{
		{Module: "shop", Path: "Cart.Line", Alias: "L"}:   "Line",
		{Module: "shop.cart", Alias: "c"}:                 "cart",
		{Module: "./ui/button.test.js"}:                   "button",
		{Module: "./ui/button", Path: DefaultName}:        "button",
		{Module: "./ui/button", Path: "a." + DefaultName}: DefaultName,
	} {
		if got := imp.Original(); got != want {
			t.Errorf("%+v imports %q, want %q", imp, got, want)
		}
	}
}

func TestSpellingRulesOutMostExpressions(t *testing.T) {
	b := &Body{
		Names: []string{"shop", "Cart"},
		Exprs: []Expr{{}, {Op: OpName}, {Op: OpMember, X: 1, N: 1}, {Op: OpResult, X: 2}, {Op: OpDef, N: 7}},
	}
	var names []string
	var mayName []bool
	for id := range ExprID(len(b.Exprs)) {
		names, mayName = append(names, b.LastName(id)), append(mayName, b.MayName(id, "Cart"))
	}
	same(t, "last names", []string{"", "shop", "Cart", "", ""}, names)
	// A Def that is given by its number may have any name.
	same(t, "which may name Cart", []bool{false, false, true, false, true}, mayName)
}

func TestDottedNames(t *testing.T) {
	same(t, "joined", []string{"a.b", "a", "b"}, []string{JoinNames("a", "b"), JoinNames("a", ""), JoinNames("", "b")})
	same(t, "last", []string{"c", "a"}, []string{LastName("a.b.c"), LastName("a")})
	same(t, "outer", []string{"a.b", ""}, []string{OuterSpace("a.b.c"), OuterSpace("a")})
	same(t, "capitals", []bool{true, false, false}, []bool{StartsUpper("Éa"), StartsUpper("_A"), StartsUpper("")})
}

// All keys share one index, so a key of one sort must never equal one of another.
func TestSortsOfKeysDoNotMix(t *testing.T) {
	keys := []string{GlobalKey}
	for _, key := range []func(string) string{ImportKey, RenameKey, CallKey, ExtensionKey, ExtensionMethodKey, SpaceKey, DeclarationKey, NestedKey, ManifestKey} {
		keys = append(keys, key(""))
	}
	for i, a := range keys {
		for j, b := range keys {
			if i != j && strings.HasPrefix(a, b) {
				t.Errorf("the key %q starts like %q", a, b)
			}
		}
	}
}
