package missed

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"sextant/index/lang"
)

// An Edit is one way to break the users of a kind of definition.
type Edit struct {
	Name string
	Kind Kind
	// OfCalls says that it breaks only the callers.
	OfCalls bool
	// apply returns "" if the edit does not suit the definition.
	apply func(target) string
}

// Edits lists them all.
var Edits = []Edit{
	{"rename a type", Type, false, rename},
	{"rename a function", Function, false, rename},
	{"rename a field", Field, false, rename},
	{"add a parameter", Function, true, addParameter},
	{"remove a parameter", Function, true, removeParameter},
}

// A target is a definition in the text of its file.
type target struct {
	*Definition
	text string
	defs []lang.Def
	// offset is where the name starts.
	offset int
}

// locate finds the name of a definition in a text.
func locate(d *Definition, text string, defs []lang.Def) (target, bool) {
	start := 0
	for range d.Line - 1 {
		start += strings.IndexByte(text[start:], '\n') + 1
	}
	line, _, _ := strings.Cut(text[start:], "\n")
	columns := lang.WordOffsets(line, d.Name)
	if len(columns) == 0 {
		return target{}, false
	}
	distance := func(column int) int { return max(column-d.Column, d.Column-column) }
	return target{d, text, defs, start + slices.MinFunc(columns, func(a, b int) int { return distance(a) - distance(b) })}, true
}

// rename also renames the other parts of a definition that repeat its name: the constructors
// of a type, and the further clauses of a function.
func rename(t target) string {
	offsets := []int{t.offset}
	opening := func(offset int) string { return t.text[strings.LastIndexByte(t.text[:offset], '\n')+1 : offset] }
	for _, d := range t.defs {
		if t.Kind == Function && d.NameStart == t.offset && strings.TrimSpace(opening(t.offset)) != "" {
			for _, offset := range lang.WordOffsets(t.text[:d.End], t.Name) {
				if offset > t.offset && opening(offset) == opening(t.offset) {
					offsets = append(offsets, offset)
				}
			}
		}
		if t.Kind == Type && d.Kind == lang.Constructor && d.Name == t.Name && d.NameStart != t.offset {
			offsets = append(offsets, d.NameStart)
		}
	}
	slices.Sort(offsets)
	text := t.text
	for _, offset := range slices.Backward(offsets) {
		end := offset + len(strings.TrimRight(t.Name, "?!="))
		text = text[:end] + "Anew" + text[end:]
	}
	return text
}

// newParameters has a required parameter in each language for which a compiler is asked.
var newParameters = map[string]string{".go": "extra int", ".java": "int extra", ".rs": "extra: u8", ".ts": "extra: number", ".tsx": "extra: number"}

func addParameter(t target) string {
	starts, end := t.parameters()
	added := newParameters[path.Ext(t.Path)]
	switch {
	case end < 0 || added == "":
		return ""
	case len(starts) > 0:
		added = ", " + added
	}
	return t.text[:end] + added + t.text[end:]
}

func removeParameter(t target) string {
	starts, end := t.parameters()
	if end < 0 || len(starts) == 0 {
		return ""
	}
	last := starts[len(starts)-1]
	if len(lang.WordOffsets(t.text[last:end], "self")) > 0 {
		return ""
	}
	if len(starts) > 1 {
		last-- // the comma
	}
	return t.text[:last] + t.text[end:]
}

// parameters returns where each parameter of a function starts, and where the last one ends.
// The end is -1 unless they are plainly all required, so that any other count breaks every call.
func (t target) parameters() (starts []int, end int) {
	depth, isOpen, from := 0, false, 0
	for i := t.offset + len(t.Name); i < len(t.text); i++ {
		switch c := t.text[i]; {
		case c == '>' && strings.Contains("=-", t.text[i-1:i]): // an arrow
			if depth == 0 {
				return nil, -1
			}
		case strings.IndexByte("([{<", c) >= 0:
			if depth++; depth == 1 && c == '(' {
				isOpen, from = true, i+1
			}
		case isOpen && depth == 1 && (c == ',' || c == ')'):
			written := strings.TrimRight(t.text[from:i], " \t\r\n")
			if strings.ContainsAny(strings.ReplaceAll(written, "=>", ""), "?=/") || strings.Contains(written, "...") {
				return nil, -1
			}
			if written != "" {
				starts = append(starts, from)
			}
			if written != "" || len(starts) == 0 {
				end = from + len(written)
			}
			if from = i + 1; c == ')' {
				return starts, end
			}
		case strings.IndexByte(")]}>", c) >= 0:
			depth--
		}
	}
	return nil, -1
}

// diffOf returns a unified diff that replaces all of a file.
func diffOf(path, before, after string) []byte {
	var body strings.Builder
	write := func(sign, text string) (count int) {
		for line := range strings.Lines(text) {
			body.WriteString(sign + line)
			count++
		}
		if !strings.HasSuffix(text, "\n") {
			body.WriteString("\n\\ No newline at end of file\n")
		}
		return count
	}
	removed, added := write("-", before), write("+", after)
	return fmt.Appendf(nil, "--- a/%s\n+++ b/%[1]s\n@@ -1,%d +1,%d @@\n%s", path, removed, added, &body)
}
