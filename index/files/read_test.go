package files

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

func TestReadGivesReasons(t *testing.T) {
	root := Root{Dir: t.TempDir()}
	write(t, root.Dir, "fits=12345", "big=123456", "dir/empty")
	for path, want := range map[string]Reason{
		"fits": "", "dir/empty": "", "big": TooLarge, "dir": NotRegular, "gone": Vanished, "fits/below": Vanished,
	} {
		if _, got := Read(root, path, 5); got != want {
			t.Errorf("Read(%s): reason %q, want %q", path, got, want)
		}
	}
	if got, _ := Read(root, "fits", 5); string(got) != "12345" {
		t.Errorf("Read(fits) = %q", got)
	}
}

func TestStamp(t *testing.T) {
	fine, whole := time.Unix(1000, 5), time.Unix(1000, 0)
	later := fine.Add(time.Hour)
	base := metadata{size: 1, modified: fine, changed: fine, identity: 7}
	for name, other := range map[string]metadata{
		"save by rename":        {size: 1, modified: fine, changed: fine, identity: 8},
		"same size, mtime kept": {size: 1, modified: fine, changed: fine.Add(1), identity: 7},
		"mtime in the future":   {size: 1, modified: later.Add(time.Hour), changed: fine, identity: 7},
	} {
		if got := other.stamp(later); got == 0 || got == base.stamp(later) {
			t.Errorf("%s: stamp %d, want a new one", name, got)
		}
	}
	if base.stamp(later) != base.stamp(later.Add(time.Hour)) {
		t.Error("the stamp of an unchanged file moved")
	}
	if base.stamp(fine.Add(10*time.Millisecond)) != 0 || base.stamp(fine.Add(time.Second)) == 0 {
		t.Error("fine timestamps should be trusted after a tick, and not before")
	}
	if (metadata{modified: whole, changed: whole}).stamp(whole.Add(time.Second)) != 0 {
		t.Error("whole-second timestamps were trusted after one second")
	}
}

func TestDecode(t *testing.T) {
	for raw, want := range map[string]string{
		"":                               "",
		"\xef\xbb\xbfé\r\n":              "é\r\n",
		"a\rb\r\nc\r":                    "a\nb\r\nc\n",
		"\xff\xfe\xe9\x00\r\x00":         "é\n",
		"\xfe\xff\x00a\xd8\x3d\xde\x00":  "a😀",
		"\xef\xbb\xbfcaf\xe9":            "caf\ufffd",
		"日本語 with one stray \xa9 symbol": "日本語 with one stray \ufffd symbol",
	} {
		input := []byte(raw)
		if got, err := Decode(input); err != nil || string(got.Bytes) != want || got.Garbled != strings.Contains(want, "\ufffd") || string(input) != raw {
			t.Errorf("Decode(%q) = %+v, %v, leaving %q; want %q", raw, got, err, input, want)
		}
	}
	for _, raw := range []string{"\x7fELF\x00", "\xff\xfe\x00\x00a\x00\x00\x00", "\x89\x01\x02\x03\x04"} {
		if _, err := Decode([]byte(raw)); !errors.Is(err, ErrBinary) {
			t.Errorf("Decode(%q): %v, want ErrBinary", raw, err)
		}
	}
}

func TestDecodeInANamedEncoding(t *testing.T) {
	formats := Formats{Encodings: map[string]string{"*.c": "gbk", "wide/": "utf-16le", "new/*.c": "utf-8"}}
	for _, c := range []struct{ path, raw, want string }{
		{"a.c", "\xd6\xd0\r", "中\n"},
		{"marked.c", "\ufeff中", "中"},
		{"wide/a.txt", "a\x00\xe9\x00", "aé"},
		{"new/a.c", "中\ufffd", "中\ufffd"},
	} {
		if got, err := formats.Decode(c.path, []byte(c.raw)); err != nil || string(got.Bytes) != c.want || got.Garbled {
			t.Errorf("%s is read as %+v, %v; want %q", c.path, got, err, c.want)
		}
	}
	for _, name := range EncodingNames() {
		if !IsEncoding(name) {
			t.Errorf("%q may be suggested, but is not accepted", name)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("\xff\xfe\x00\xd8a"))
	f.Add([]byte("a\r\r\n\xe9"))
	f.Fuzz(func(t *testing.T, raw []byte) {
		decoded, _ := Decode(raw)
		text := decoded.Bytes
		if !utf8.Valid(text) || bytes.Count(text, []byte("\r")) != bytes.Count(text, []byte("\r\n")) {
			t.Errorf("Decode(%q) = %q", raw, text)
		}
	})
}

func TestMinified(t *testing.T) {
	oneLine := strings.Repeat("a=b(c);", 1000)
	for _, c := range []struct {
		path, text string
		want       bool
	}{
		{"lib.min.js", "a()", true},
		{"admin.js", "a()", false},
		{"bundle.js", "/* licence */\n" + oneLine, true},
		{"icon.js", strings.Repeat("draw();\n", 100) + oneLine, false},
		{"notes.md", oneLine, false},
	} {
		if got := Minified(c.path, []byte(c.text)); got != c.want {
			t.Errorf("Minified(%s) = %v", c.path, got)
		}
	}
}
