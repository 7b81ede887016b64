package verdict

import (
	"fmt"
	"slices"
	"strings"

	"sextant/engine/internal/change"
	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// isSpelledAnew excuses a name that the change writes in a way that may define it, such as
// an alias or the argument of a macro.
func (j *judge) isSpelledAnew(m miss) (certainty, string) {
	how := proved
	if m.isFile() {
		return how, ""
	}
	// Any function of a component may hand its variables to the template.
	anywhere := func(int) bool { return true }
	if j.isNowALocal(m.fate) || j.after.Language(m.File).IsComponent() && j.assignsAnew(j.Making(j.after.Path(m.File)), m.Name, anywhere) {
		return sound, ""
	}
	for _, s := range j.newSpellings(m.Name) {
		isAtHome := slices.Contains(j.homes(m), s.File)
		switch {
		case !j.after.Language(s.File).SameFamily(j.after.Language(m.File)), s.isString && !m.rules.Dynamic:
		case s.isImport && (!isAtHome || !m.seeksMember()): // a type may take a member in from its base
		case isAtHome && !s.inFunction && !s.isString:
			return sound, ""
		case isAtHome, !s.inFunction && !s.isString:
			how = doubtful
		}
	}
	return how, "the change also writes the name in a way that may define it"
}

// isNowALocal reports whether a function inside another has become a variable there. The graph does not
// follow such a one out of its function, nor to the lines above it.
func (j *judge) isNowALocal(f *fate) bool {
	if f.what != removed || !f.def.Kind.IsFunc() || f.isMember() && !isNested(f) {
		return false
	}
	parent := f.def.Parent
	if parent >= 0 {
		parent = f.edit.NewOf[parent]
	}
	return j.assignsAnew(f.edit, f.def.Name, func(holder int) bool { return holder == parent })
}

// assignsAnew reports whether a new line of an edit, which may be nil, assigns a bare name inside a chosen definition.
func (j *judge) assignsAnew(e *change.Edit, name string, isChosen func(holder int) bool) bool {
	return e != nil && slices.ContainsFunc(lang.WordOffsets(e.New.All(), name), func(offset int) bool {
		start, end := lineAround(e.New, offset)
		return j.isNewLine(e, e.New.At(offset)) && isChosen(e.New.Holder(e.New.At(offset))) && isAssigned(e.New.Slice(offset+len(name), end)) &&
			qualifier(e.New.All(), offset) == "" && !lang.LooksLikeComment(e.New.Slice(start, end))
	})
}

// A newSpelling is a name in the new lines of code that is neither a definition, nor a use
// that was there before, nor one that is bound.
type newSpelling struct {
	graph.Site
	isString, isImport, inFunction bool
}

func (j *judge) newSpellings(name string) []newSpelling {
	type key string
	return remembered(j, key(name), func() (all []newSpelling) {
		for _, e := range j.Edits {
			file, ok := e.New.File()
			if !ok || !j.after.Language(file).IsCode() {
				continue
			}
			offsets := slices.DeleteFunc(lang.WordOffsets(e.New.All(), name), func(offset int) bool { return !j.isNewLine(e, e.New.At(offset)) })
			if len(offsets) == 0 {
				continue
			}
			known, imports := map[int]bool{}, map[int]bool{}
			for _, u := range j.sweep(plan{file: {names: map[string]bool{name: true}}}) {
				inFunction := isInFunction(e.New, u.Offset)
				mayBeDeclared := !inFunction && isMacroArgument(e.New.All(), u.Offset, u.Offset+len(name))
				known[u.Offset] = u.Found || u.was != nil && !mayBeDeclared || u.Kind == graph.Calls && inFunction
				imports[u.Offset] = u.Kind == graph.Imports
			}
			for _, offset := range offsets {
				if imports[offset] && !known[offset] {
					all, known[offset] = append(all, newSpelling{Site: graph.Site{File: file, Offset: offset}, isImport: true}), true
				}
			}
			for _, offset := range j.unexplained(file, name, offsets, known) {
				// What stood beside the renamed name is not new, though a string may be an alias that now takes effect.
				how := spellingOf(e.New, offset, name)
				isOld := j.onlyRenames(e, e.New.At(offset), name) && (how != asString || j.readsSetting(file, offset))
				if how != asProse && !isOld {
					all = append(all, newSpelling{graph.Site{File: file, Offset: offset}, how == asString, false, isInFunction(e.New, offset)})
				}
			}
		}
		return all
	})
}

// unexplained keeps those offsets of a name in a file after the change that are not known,
// nor a definition's, a local's, a label's or in a comment. It parses the file if any is left
// to ask about.
func (j *judge) unexplained(f index.FileID, name string, offsets []int, known map[int]bool) []int {
	if offsets = j.withoutPlainlyExplained(f, name, offsets, known); len(offsets) == 0 {
		return nil
	}
	type key string
	parse := func() any { return j.after.Language(f).Unexplained([]byte(j.after.version(f).All()), offsets) }
	return j.after.FileMemo(f, key(fmt.Sprint(offsets)), parse).([]int)
}

// withoutPlainlyExplained is as much of unexplained as needs no parse.
func (j *judge) withoutPlainlyExplained(f index.FileID, name string, offsets []int, known map[int]bool) []int {
	v := j.after.version(f)
	for _, d := range v.Defs {
		if d.Kind != lang.Section && strings.HasPrefix(d.Name, name) {
			known[d.NameStart] = true
		}
	}
	return slices.DeleteFunc(offsets, func(offset int) bool { return known[offset] || lang.LooksLikeComment(v.Slice(lineAround(*v, offset))) })
}

func spellingOf(v change.Version, offset int, name string) spelling {
	start, end := lineAround(v, offset)
	end = max(end, offset+len(name))
	return spellingAt(v.Slice(start, end), offset-start, offset-start+len(name))
}

func isInFunction(v change.Version, offset int) bool {
	holder := v.Holder(v.At(offset))
	return holder >= 0 && v.Defs[holder].Kind.IsFunc()
}

// isGenerated excuses a name that a hook may answer for, or that a generator may write.
func (j *judge) isGenerated(m miss) (certainty, string) {
	type key struct {
		holder index.DefRef
		words  lang.Words
	}
	// A module's own lines are those outside its types, and a type has all of its lines.
	has := func(holder index.DefRef, words lang.Words) bool {
		return words != "" && remembered(j, key{holder, words}, func() bool {
			v := j.after.version(holder.File)
			if holder.Def >= 0 {
				return words.In(v.Slice(v.Defs[holder.Def].Start, v.Defs[holder.Def].End))
			}
			for word := range strings.FieldsSeq(string(words)) {
				for _, offset := range lang.WordOffsets(v.All(), word) {
					if i := v.Holder(v.At(offset)); i < 0 || v.Defs[i].Parent < 0 && (v.Defs[i].Name == word || !v.Defs[i].Kind.IsFunc() && !v.Defs[i].Kind.IsType()) {
						return true
					}
				}
			}
			return false
		})
	}
	isNew := func(holder index.DefRef, words lang.Words) bool {
		type old key
		e := j.Making(j.after.Path(holder.File))
		return e != nil && !remembered(j, old{holder, words}, func() bool { return words.In(e.Old.All()) })
	}
	var holders []index.DefRef
	if m.seeksMember() {
		holders = m.Types
	} else if m.Module != nil {
		holders = []index.DefRef{{File: *m.Module, Def: lang.WholeFile}}
	}
	for _, holder := range holders {
		if m.what == removed && (has(holder, m.rules.Hooks) && isNew(holder, m.rules.Hooks) || has(holder, m.rules.Generators) && isNew(holder, m.rules.Generators)) {
			return sound, "" // it was written to take the definition's place
		}
		if has(holder, m.rules.Hooks) {
			return doubtful, "a hook may answer for the name"
		}
		if m.what == removed && j.hasNewAnnotation(holder) {
			return doubtful, "its type's new annotation may generate it"
		}
		if m.what != renamed && has(holder, m.rules.Generators) {
			return doubtful, "it may now be generated"
		}
	}
	return proved, ""
}

// hasNewAnnotation reports whether the change has written a line that begins with an annotation above a type.
func (j *judge) hasNewAnnotation(t index.DefRef) bool {
	e := j.Making(j.after.Path(t.File))
	if e == nil || t.Def < 0 {
		return false
	}
	for line := j.after.def(t).StartLine; line < j.after.def(t).Line; line++ {
		if text := strings.TrimSpace(e.New.Line(line)); j.isNewLine(e, line) && (strings.HasPrefix(text, "@") || strings.HasPrefix(text, "#[")) {
			return true
		}
	}
	return false
}
