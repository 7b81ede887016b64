package files

import (
	"testing"
	"unicode/utf8"
)

func FuzzNamedEncodings(f *testing.F) {
	f.Add(uint(0), []byte("\x83e\x83X\x83g caf\xe9\r\n\x1b$B"))
	names := EncodingNames()
	f.Fuzz(func(t *testing.T, which uint, raw []byte) {
		name := names[which%uint(len(names))]
		formats := Formats{Encodings: map[string]string{"*": name}}
		if text, _ := formats.Decode("a.txt", raw); !utf8.Valid(text.Bytes) {
			t.Errorf("as %s, %q gives %q", name, raw, text.Bytes)
		}
	})
}
