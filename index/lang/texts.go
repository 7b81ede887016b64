package lang

// Texts returns the byte ranges of the string literals and comments in code, in
// order and with their quotes and marks. It parses the text, and reports false if
// the language has no tree that tells them from code.
func (l *Language) Texts(text []byte) (ranges [][2]int, known bool) {
	if !l.IsCode() {
		return nil, false
	}
	return l.table(text).Grammar.Texts(text)
}
