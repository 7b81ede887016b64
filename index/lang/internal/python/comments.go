package python

import "bytes"

// longComment is the number of lines from which a block of comments is joined.
const longComment = 100

// joinLongComments makes one line of the rest of a very long block of comments. After
// each line the grammar's scanner reads on to the next code, which takes quadratic time.
func joinLongComments(text []byte) []byte {
	joined, cloned := text, false
	offset, run := 0, 0
	commentEnd := -1 // where the last comment of the run ends
	for line := range bytes.Lines(text) {
		switch content := bytes.TrimLeft(line, " \t\r\n"); {
		case len(content) == 0:
		case content[0] != '#':
			run = 0
		default:
			if run++; run > longComment {
				if !cloned {
					joined, cloned = bytes.Clone(text), true
				}
				for i := commentEnd; i < offset; i++ {
					joined[i] = ' '
				}
			}
			commentEnd = offset + len(bytes.TrimRight(line, "\r\n"))
		}
		offset += len(line)
	}
	return joined
}
