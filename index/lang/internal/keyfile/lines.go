package keyfile

import (
	"bytes"
	"strings"

	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
)

// This file reads the formats that have one key on a line.

var continuation = lazy.Regexp(`\\\r?\n[ \t]*`)

// Properties reads Java's format, in which a backslash continues a line.
func Properties(text []byte) (entries []Entry) {
	for s := (&scanner{text: text}); s.at < len(text); {
		if s.isAt(" \t\r\n") {
			s.at++
			continue
		}
		if s.isAt("#!") {
			s.skipPast("\n")
			continue
		}
		until := func(stops string) layer.Span {
			start := s.at
			for ; s.at < len(text) && !s.isAt(stops); s.at++ {
				if s.has("\\\r\n") {
					s.at += 2
				} else if s.isAt(`\`) && s.at+1 < len(text) {
					s.at++
				}
			}
			return layer.Span{Start: start, End: s.at}
		}
		key := until("=: \t\r\n")
		rest := until("\r\n")
		value := strings.TrimLeft(string(text[rest.Start:rest.End]), " \t")
		if value != "" && (value[0] == '=' || value[0] == ':') {
			value = value[1:]
		}
		if strings.Contains(value, "\n") {
			value = continuation().ReplaceAllString(value, "")
		}
		entries = append(entries, Entry{
			Key: Unescape(string(text[key.Start:key.End])), Value: Unescape(strings.TrimLeft(value, " \t")),
			At: key, Whole: layer.Span{Start: key.Start, End: rest.End},
		})
	}
	return entries
}

// variableLine does not match a line of base64 that ends in "=", whose letters are of both cases.
var variableLine = lazy.Regexp(`^[ \t]*(?:export[ \t]+)?([A-Z_][A-Z0-9_]*|[A-Za-z]\w*_\w*)[ \t]*=[ \t]*(["']?)`)

// Variables reads the names in a ".env" file. It keeps no value, since such a file holds secrets,
// and an entry's Whole is just its name.
func Variables(text []byte) (entries []Entry) {
	for s := (&scanner{text: text}); s.at < len(text); s.skipPast("\n") {
		line, _, _ := bytes.Cut(text[s.at:], []byte("\n"))
		m := variableLine().FindSubmatchIndex(line)
		if m == nil {
			continue
		}
		at := layer.Span{Start: s.at + m[2], End: s.at + m[3]}
		entries = append(entries, Entry{Key: string(line[m[2]:m[3]]), At: at, Whole: at})
		if m[5] > m[4] { // a quoted value may have several lines
			s.at += m[4]
			s.word()
		}
	}
	return entries
}
