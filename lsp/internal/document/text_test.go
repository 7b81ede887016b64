package document

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"go.lsp.dev/protocol"
	"pgregory.net/rapid"
)

const (
	utf8Kind  = protocol.PositionEncodingKindUTF8
	utf16Kind = protocol.PositionEncodingKindUTF16
	utf32Kind = protocol.PositionEncodingKindUTF32
)

func at(line, column uint32) protocol.Position {
	return protocol.Position{Line: line, Character: column}
}

func TestPositions(t *testing.T) {
	for _, test := range []struct {
		name, text string
		encoding   protocol.PositionEncodingKind
		position   protocol.Position
		offset     int
		clamped    bool
	}{
		{"emoji in UTF-16", "a😀b", utf16Kind, at(0, 3), 5, false},
		{"emoji in UTF-8", "a😀b", utf8Kind, at(0, 5), 5, false},
		{"emoji in UTF-32", "a😀b", utf32Kind, at(0, 2), 5, false},
		{"inside a surrogate pair", "a😀b", utf16Kind, at(0, 2), 1, true},
		{"inside a UTF-8 sequence", "a😀b", utf8Kind, at(0, 3), 1, true},
		{"CRLF", "a\r\nbc", utf16Kind, at(1, 1), 4, false},
		{"lone CR", "a\rbc", utf16Kind, at(1, 1), 3, false},
		{"past a line", "a\r\nbc", utf16Kind, at(0, 9), 1, true},
		{"past the text", "a\nb", utf16Kind, at(math.MaxUint32, math.MaxUint32), 3, true},
		{"after the last line end", "a\n", utf16Kind, at(1, 0), 2, false},
		{"byte order mark", "\uFEFFab", utf16Kind, at(0, 2), 1, false},
		{"before a byte order mark", "\uFEFFab", utf16Kind, at(0, 0), 0, true},
		{"empty", "", utf16Kind, at(0, 0), 0, false},
	} {
		text := New([]byte(test.text), test.encoding)
		if got := text.Offset(test.position); got != test.offset {
			t.Errorf("%s: offset %d, want %d", test.name, got, test.offset)
		}
		if got := text.Range(test.offset, test.offset).Start; !test.clamped && got != test.position {
			t.Errorf("%s: position %v, want %v", test.name, got, test.position)
		}
	}
}

func TestReplace(t *testing.T) {
	for _, test := range []struct {
		name, text string
		start, end protocol.Position
		with, want string
		fails      bool
	}{
		{"after an emoji", "😀a\nb", at(0, 2), at(1, 0), "-", "😀-b", false},
		{"LF after a lone CR is one line end", "a\rb", at(1, 0), at(1, 0), "\n", "a\r\nb", false},
		{"lone CR", "ab", at(0, 1), at(0, 1), "\r", "a\nb", false},
		{"to the line after the last", "a", at(0, 0), at(1, 0), "b", "b", false},
		{"outside the text", "a", at(7, 0), at(9, 0), "b", "ab", true},
		{"backwards", "abc", at(0, 2), at(0, 1), "", "ac", true},
	} {
		text, err := New([]byte(test.text), utf16Kind).Apply([]Change{{&protocol.Range{Start: test.start, End: test.end}, test.with}})
		if got := string(text.Bytes()); got != test.want || (err != nil) != test.fails {
			t.Errorf("%s: got %q, %v; want %q", test.name, got, err, test.want)
		}
	}
}

func TestChangesInOneMessageEqualTheSameOneByOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.StringOfN(rapid.RuneFrom([]rune("ab😀\r\n\n")), 0, 12, -1)
		position := rapid.Custom(func(t *rapid.T) protocol.Position {
			return protocol.Position{Line: rapid.Uint32Range(0, 9).Draw(t, "line"), Character: rapid.Uint32Range(0, 4).Draw(t, "column")}
		})
		first := New([]byte(words.Draw(t, "text")), utf16Kind)
		want := first
		var changes []Change
		for range rapid.IntRange(1, 8).Draw(t, "changes") {
			c := Change{&protocol.Range{Start: position.Draw(t, "start"), End: position.Draw(t, "end")}, words.Draw(t, "with")}
			a, b := want.rawOffset(c.Range.Start), want.rawOffset(c.Range.End)
			want = New([]byte(string(want.raw[:min(a, b)])+c.Text+string(want.raw[max(a, b):])), utf16Kind)
			changes = append(changes, c)
		}
		if got, _ := first.Apply(changes); string(got.raw) != string(want.raw) {
			t.Fatalf("got %q, want %q", got.raw, want.raw)
		}
	})
}

func BenchmarkReplaceAll(b *testing.B) {
	for _, lines := range []uint32{1000, 8000} {
		text := New([]byte(strings.Repeat("value = compute(other, 12)\n", int(lines))), utf16Kind)
		var changes []Change
		for line := range lines {
			changes = append(changes, Change{&protocol.Range{Start: at(line, 0), End: at(line, 5)}, "other"})
		}
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			for b.Loop() {
				_, _ = text.Apply(changes)
			}
		})
	}
}
