package gate

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A kind says how the strings of a field come about, and so how they are judged.
type kind int

const (
	// excerpt is any text from a file, such as a name or a heading. It is the strictest
	// kind, and that of every field that kinds does not list.
	excerpt kind = iota
	// id is a prefix and a path, and then an excerpt.
	id
	// prose is Sextant's own words, with excerpts between backquotes.
	prose
	// lines are cut from a whole file that was masked first.
	lines
	// width is only there to be measured, so none of its text is kept.
	width
	// exact is no text of a file: a path, or a word from a fixed list.
	exact
)

// kinds lists fields as "Type.Field", or as "Field" for those of every type. A string
// whose type has a name of its own is exact too.
var kinds = map[string]kind{
	"Path": exact, "OldPath": exact, "Paths": exact, "Folder": exact, "Root": exact, "Dir": exact, "Kind": exact, "Kinds": exact,
	"Node.Match": exact, "Tier.Name": exact, "Pack.Tokenizer": exact, "Status.Model": exact, "Model.Name": exact,

	"Node.ID": id, "RankedSymbol.ID": id, "Edge.From": id, "Edge.To": id, "Landmark.Reference": id,

	"Warnings": prose, "Warning": prose, "Evidence": prose, "Explanation": prose, "Reason": prose,
	// What the user wrote is whole, and so is judged by itself.
	"Goal": prose, "Subgoal.Title": prose, "Subgoal.ID": prose, "Lookup.Reference": prose, "Member.Name": prose,

	"Excerpt.Text": lines, "Pack.Markdown": lines, "Source.Lines": lines, "Occurrence.Text": lines, "PossibleUse.Text": lines,
	"Spelling.Text": lines, "Map.Text": lines,
	// What is sent to a language model was masked piece by piece, and must be shown as it was sent.
	"ChatMessage.Content": lines,

	"Position.Before": width,
}

// A place is where in an answer a string is.
type place struct {
	field string // as "Type.Field"
	kind  kind
	// folder and path name the file that the nearest struct is about, if one is. line is
	// where that struct says that the string starts, or 0.
	folder, path, oldPath string
	line                  int
	// owner is that struct.
	owner reflect.Value
}

// walk calls visit with every string and every slice of bytes that can be reached from v,
// though it may leave out the empty ones, and the exact ones other than a Path.
// It does not enter maps and interfaces, and a test fails for an answer that has text in one.
func walk(v reflect.Value, at place, visit func(reflect.Value, place)) {
	switch v.Kind() {
	case reflect.String:
		if v.Type().PkgPath() != "" {
			at.kind = exact
		}
		visit(v, at)
	case reflect.Pointer:
		walk(v.Elem(), at, visit)
	case reflect.Slice, reflect.Array:
		if v.Type() == reflect.TypeFor[[]byte]() {
			visit(v, at)
			return
		}
		if element := v.Type().Elem(); element.Kind() == reflect.Struct && v.Len() > 0 {
			for layout, i := layoutOf(element), 0; i < v.Len(); i++ {
				layout.walk(v.Index(i), at, visit)
			}
			return
		}
		for i := range v.Len() {
			walk(v.Index(i), at, visit)
			if at.kind == lines {
				at.line++
			}
		}
	case reflect.Struct:
		layoutOf(v.Type()).walk(v, at, visit)
	}
}

func (l *layout) walk(v reflect.Value, at place, visit func(reflect.Value, place)) {
	at = l.locate(v, at)
	for _, f := range l.fields {
		if value := v.Field(f.index); value.Kind() != reflect.String || value.Len() > 0 {
			at.field, at.kind = f.name, f.kind
			walk(value, at, visit)
		}
	}
}

// PathsIn returns the paths of the files that an answer holds.
func PathsIn(answer any) map[string]bool {
	paths := map[string]bool{}
	walk(reflect.ValueOf(answer), place{}, func(_ reflect.Value, at place) { paths[at.path] = true })
	return paths
}

// AddWarnings appends to the warnings of an answer, if it has such a list behind a pointer.
func AddWarnings(answer any, more ...string) {
	if len(more) == 0 {
		return
	}
	if warnings := warningsOf(reflect.ValueOf(answer)); warnings.CanSet() {
		warnings.Set(reflect.AppendSlice(warnings, reflect.ValueOf(more)))
	}
}

// warningsOf returns the outermost list of warnings in an answer. It is invalid if there is none.
func warningsOf(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	if v.Kind() != reflect.Struct {
		return reflect.Value{}
	}
	if warnings := v.FieldByName("Warnings"); warnings.IsValid() {
		return warnings
	}
	for _, field := range v.Fields() {
		if warnings := warningsOf(field); warnings.IsValid() {
			return warnings
		}
	}
	return reflect.Value{}
}

// cutID cuts an id such as "class:shop/cart.py:Cart" after its path. A file's id has no name.
func cutID(id string) (start, name string) {
	_, rest, _ := strings.Cut(id, ":")
	_, name, _ = strings.Cut(rest, ":")
	return id[:len(id)-len(name)], name
}

// A layout is what walk needs to know of a type of struct.
type layout struct {
	fields []field
	// These are the indexes of some fields, or nil. about is a node or a site, whose file
	// the struct is about if it has no path of its own.
	folder, path, oldPath, line, about []int
}

type field struct {
	index int
	name  string
	kind  kind
}

var layouts sync.Map // by reflect.Type

func layoutOf(t reflect.Type) *layout {
	if l, ok := layouts.Load(t); ok {
		return l.(*layout)
	}
	indexOf := func(name string, kinds ...reflect.Kind) []int {
		if f, ok := t.FieldByName(name); ok && slices.Contains(kinds, f.Type.Kind()) {
			return f.Index
		}
		return nil
	}
	l := &layout{
		folder: indexOf("Folder", reflect.String), path: indexOf("Path", reflect.String), oldPath: indexOf("OldPath", reflect.String),
		line: indexOf("Line", reflect.Int), about: indexOf("Node", reflect.Struct, reflect.Pointer),
	}
	if l.about == nil {
		l.about = indexOf("Site", reflect.Struct)
	}
	for f := range t.Fields() {
		name := t.Name() + "." + f.Name
		if k := max(kinds[name], kinds[f.Name]); f.IsExported() && (mayHoldText(f.Type, k) || f.Name == "Path") {
			l.fields = append(l.fields, field{f.Index[0], name, k})
		}
	}
	layouts.Store(t, l)
	return l
}

// mayHoldText is false for a field that is only a number, a flag or an exact string. Those
// are most of a large answer.
func mayHoldText(t reflect.Type, k kind) bool {
	switch t.Kind() {
	case reflect.Bool, reflect.Int, reflect.Float64:
		return false
	case reflect.String:
		return k != exact
	}
	return true
}

// locate returns the place of a struct that lies at another.
func (l *layout) locate(v reflect.Value, at place) place {
	text := func(index []int) string {
		if index == nil {
			return ""
		}
		return v.FieldByIndex(index).String()
	}
	if l.path != nil {
		at.folder, at.path, at.oldPath = cmp.Or(text(l.folder), at.folder), text(l.path), text(l.oldPath)
	} else if l.about != nil {
		if about := reflect.Indirect(v.FieldByIndex(l.about)); about.IsValid() {
			at = layoutOf(about.Type()).locate(about, at)
		}
	}
	if at.owner = v; l.line != nil {
		at.line = int(v.FieldByIndex(l.line).Int())
	}
	return at
}
