package goal

import "testing"

func FuzzDirections(f *testing.F) {
	f.Add("Add refunds like in `pay.py` and #12, but don't touch tests/ or “Cart”.\r\n\nNot in *.md, similar to a1b2c3d")
	f.Fuzz(func(t *testing.T, text string) {
		if Check(text) != nil {
			return
		}
		if kept := Directions(text, func(Direction) bool { return false }); kept != text {
			t.Errorf("%q has become %q, with no direction obeyed", text, kept)
		}
		Directions(text, func(d Direction) bool {
			if len(d.Targets) == 0 {
				t.Errorf("%q in %q names nothing", d.Phrase, text)
			}
			return true
		})
	})
}
