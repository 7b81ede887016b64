package python

import (
	"bytes"
	"strings"
)

// withoutNewSyntax spells Python 3.14's t-strings as f-strings, which hold code in
// the same way. The grammar is older.
func withoutNewSyntax(text []byte) []byte {
	prepared, cloned := text, false
	for _, prefix := range []string{`t"`, `t'`, `tr"`, `tr'`} {
		for at := 0; ; at++ {
			i := bytes.Index(text[at:], []byte(prefix))
			if i < 0 {
				break
			}
			at += i
			// Most matches are the end of a string, such as "text", and are told by the
			// letter before them.
			if before := bytes.TrimSuffix(text[:at], []byte("r")); len(before) > 0 && strings.IndexByte(" \t\n([{,=:+", before[len(before)-1]) >= 0 {
				if !cloned {
					prepared, cloned = bytes.Clone(text), true
				}
				prepared[at] = 'f'
			}
		}
	}
	return prepared
}
