package node

import (
	"fmt"
	"strings"
	"testing"

	"sextant/engine/answer"
	"sextant/index"
	"sextant/index/files"
)

func TestOccurrences(t *testing.T) {
	w := index.Open(files.Root{}, index.Options{})
	defer func() { _ = w.Close() }()
	for path, text := range map[string]string{
		"README.md":      "Set max_age.\n",
		"a/cart_test.go": "package a\n\nvar _ = Cart{max_age: 1}\n",
		"z/cart.go":      "package z\n\ntype Cart struct{ max_age, max_ages, my_max_age, Max_age int }\n\nfunc f(c Cart) bool { return c.max_age <= 0 }\n",
		"z/long.py":      "x = '" + strings.Repeat("é", 100) + " needle " + strings.Repeat("é", 100) + "'\n",
		"z/words.py":     "print('无法打开文件')\nprint(x1, _private)\n",
		".env":           "max_age=1\n",
	} {
		w.SetBuffer(path, []byte(text))
	}
	err := w.View(t.Context(), func(s *index.Snapshot) error {
		for _, c := range []struct{ reference, scope, want string }{
			{"max_age", "", "z/cart.go:3 z/cart.go:5 a/cart_test.go:3 README.md:1"},
			{"max_age", "a", "a/cart_test.go:3"},
			{"a/:max_age", "", "a/cart_test.go:3"},
			{"z/cart.go:max_age", "", "z/cart.go:3 z/cart.go:5"},
			{"c.max_age", "", "z/cart.go:5"},
			{"Cart.max_age", "z", "z/cart.go:3 z/cart.go:5"},
			{"ax_age", "", ""},
			{"<=", "", "z/cart.go:5"},
			{"打开", "", "z/words.py:1"},
			{"x1, _private", "", "z/words.py:2"},
			{"needle", "", "z/long.py:1"},
		} {
			found, err := FindOccurrences(t.Context(), s, c.reference, c.scope)
			if err != nil {
				return err
			}
			var got []string
			for _, line := range found.Lines {
				got = append(got, fmt.Sprintf("%s:%d", line.Path, line.Line))
				if !strings.Contains(line.Text, found.Text) || len(line.Text) > 3*contextBytes {
					t.Errorf("%s: the line is shown as %q", c.reference, line.Text)
				}
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("%s in %q: got %v, want %s", c.reference, c.scope, got, c.want)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestASampleHasEveryFile(t *testing.T) {
	o := answer.Occurrences{Lines: []answer.Occurrence{{Path: "a", Line: 1}, {Path: "a", Line: 2}, {Path: "a", Line: 3}, {Path: "b", Line: 1}, {Path: "c", Line: 1}, {Path: "c", Line: 2}}}
	if got := fmt.Sprint(o.Sample(4)); got != "[{ a 1 } { a 2 } { b 1 } { c 1 }]" {
		t.Error(got)
	}
}
