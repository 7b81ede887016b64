package python

import (
	"bytes"
	"strings"
)

// withoutNewSyntax spells Python 3.14's t-strings as f-strings, which hold code in
// the same way. The grammar is older.
func withoutNewSyntax(text []byte) []byte {
	prepared, cloned := text, false
	for _, quote := range []byte(`"'`) { // which are much rarer than the letter
		for at := 0; ; at++ {
			i := bytes.IndexByte(text[at:], quote)
			if i < 0 {
				break
			}
			at += i
			// Most matches are the end of a string, such as "text", and are told by the
			// letter before them.
			head, found := bytes.CutSuffix(bytes.TrimSuffix(text[:at], []byte("r")), []byte("t"))
			if before := bytes.TrimSuffix(head, []byte("r")); found && len(before) > 0 && strings.IndexByte(" \t\n([{,=:+", before[len(before)-1]) >= 0 {
				if !cloned {
					prepared, cloned = bytes.Clone(text), true
				}
				prepared[len(head)] = 'f'
			}
		}
	}
	return prepared
}
