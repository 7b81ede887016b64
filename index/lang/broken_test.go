package lang

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

// Each definition in each language's examples is put in a conflict in turn.
func TestConflictMarkersCostNoDefinition(t *testing.T) {
	archives, err := filepath.Glob("internal/*/testdata/definitions.txtar")
	if err != nil || len(archives) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range archive.Files[:len(archive.Files)-1] { // the last lists the definitions
			language := DetectText(f.Name, f.Data)
			defs, lines := language.Extract(f.Data).Defs, slices.Collect(strings.Lines(string(f.Data)))
			for _, d := range defs {
				text := strings.Join(lines[:d.StartLine-1], "") + "<<<<<<< HEAD\n" + strings.Join(lines[d.StartLine-1:d.EndLine], "") +
					"||||||| base\n=======\n>>>>>>> topic\n" + strings.Join(lines[d.EndLine:], "")
				if diff := cmp.Diff(IDs(f.Name, defs), IDs(f.Name, language.Extract([]byte(text)).Defs)); diff != "" {
					t.Errorf("%s with %s in a conflict (-want +got):\n%s", f.Name, d.Name, diff)
				}
			}
		}
	}
}

func TestNewerSyntaxCostsNoOtherDefinition(t *testing.T) {
	for name, text := range map[string]string{
		"a.py":    "def before(): pass\nlazy import json\ntype Pair[T = int] = tuple[T, T]\ntry: x = t'{a}'\nexcept A, B: pass\ndef after(): pass\n",
		"a.ts":    "function before() {}\nimport defer * as a from 'a'\nclass A { accessor b = 1; c() { await using d = e() } }\nfunction after() {}\n",
		"a.go":    "package a\nfunc before() {}\ntype S[T any] = map[T]bool\nfunc (a A) Get[T any]() { b(new(1 + 2)) }\nfunc after() {}\n",
		"A.java":  "import module java.base;\nclass A {\n  void before() {}\n  A() { int b = 1; super(); if (c instanceof D(_, int e)) {} }\n  void after() {}\n}\n",
		"a.kt":    "fun before() {}\ncontext(log: Log)\nfun a(b: B) = when (b) {\n    is C if b.d -> $$\"$e\"\n    else -> 0\n}\nfun after() {}\n",
		"a.scala": "def before() = 1\ngiven [A: Ord] => Ord[List[A]] = b\ntype P = (name: String, age: Int)\ndef after() = 1\n",
		"a.swift": "func before() {}\nfunc a(_ b: sending [3 of Int]) throws(C) {}\nfunc after() {}\n",
		"A.cs":    "class A {\n  void before() {}\n  int B { get; set => field = value; }\n  extension(string s) { void C() { d?.E = 1; } }\n  void after() {}\n}\n",
		"a.rs":    "fn before() {}\nunsafe extern \"C\" { pub safe fn a(); }\nfn b<'c>() -> impl Sized + use<'c> { &raw const d }\nfn after() {}\n",
		"a.c":     "void before(void) {}\nconstexpr unsigned _BitInt(8) a[] = {\n#embed \"b.bin\"\n};\nvoid after(void) {}\n",
		"a.cpp":   "void before() {}\nstruct A { void b(this A& self) pre(self.c > 0) { if consteval { auto d = ^^int; } } };\nvoid after() {}\n",
		"a.rb":    "def before; end\ndef a(*, **, &)\n  b(*, **, &)\n    && c\nend\ndef after; end\n",
		"a.php":   "<?php\nfunction before() {}\nclass A { public private(set) int $b { get => $c |> d(...); } }\nfunction after() {}\n",
		"a.lua":   "function before() end\nglobal <const> *\nfunction a(...rest) end\nfunction after() end\n",
	} {
		var names []string
		for _, d := range Detect(name).Extract([]byte(text)).Defs {
			names = append(names, d.Name)
		}
		if !slices.Contains(names, "before") || !slices.Contains(names, "after") {
			t.Errorf("%s defines %q", name, names)
		}
	}
}
