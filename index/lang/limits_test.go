package lang

import (
	"strings"
	"testing"
)

func TestDeepNestingIsBounded(t *testing.T) {
	const depth = 20_000
	for name, parts := range map[string][3]string{
		"a.py": {"def before(): pass\nx = ", "(", ")"},
		"a.js": {"function before() {}\nx = ", "f(() => ", ")"},
		"a.rs": {"fn before() {}\n", "m! {", "}"},
		"a.c":  {"void before() {}\nvoid f() ", "{", "}"},
		"a.md": {"# before\n", "> - ", ""},
	} {
		open := parts[0] + strings.Repeat(parts[1], depth)
		for _, text := range []string{open, open + "1" + strings.Repeat(parts[2], depth) + "\n"} {
			defs := Detect(name).Extract([]byte(text)).Defs
			if len(defs) == 0 || defs[0].Name != "before" {
				t.Errorf("%s: got %d definitions, and not the first", name, len(defs))
			}
		}
	}
	for depth, want := range map[int]string{500: "", 2000: "a part is nested more than 1000 deep"} {
		text := "x = " + strings.Repeat("[", depth) + strings.Repeat("]", depth)
		if got := Detect("a.py").Extract([]byte(text)).Incomplete; got != want {
			t.Errorf("at depth %d: incomplete is %q, want %q", depth, got, want)
		}
	}
}

func TestANamespacesNameIsBounded(t *testing.T) {
	text := strings.Repeat("namespace outer {\n", 400) + "void f() {}\n" + strings.Repeat("}\n", 400)
	spaces := DecodeHeader(Detect("a.cpp").Extract([]byte(text)).Links).Spaces
	if size := len(spaces[len(spaces)-1].Name); size > 600 {
		t.Errorf("the innermost name has %d bytes", size)
	}
}
