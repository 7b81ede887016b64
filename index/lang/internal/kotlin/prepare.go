package kotlin

import "bytes"

// prepare mends two faults of the grammar. It does not know "fun interface", and
// it takes the comment above a file's first definition for a part of the header.
func prepare(text []byte) []byte {
	text = bytes.ReplaceAll(text, []byte("fun interface "), []byte("interface     "))
	var header []byte // the line before, if that was an import or a package clause
	for line := range bytes.Lines(text) {
		if len(header) > 0 && len(bytes.TrimSpace(line)) == 0 {
			header[len(bytes.TrimRight(header, "\r\n"))] = ';'
		}
		if header = nil; bytes.HasPrefix(line, []byte("import ")) || bytes.HasPrefix(line, []byte("package ")) {
			if !bytes.ContainsAny(line, ";/") {
				header = line
			}
		}
	}
	return text
}
