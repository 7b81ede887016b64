package verdict

import (
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/lang"
)

// This file holds the excuses for code that the parser may have misread, mostly because of a macro.

// wasMisread excuses a move within a file that leaves the definition's line as it was, if the parser
// could not read that file whole. It may only have lost track of the braces.
func (j *judge) wasMisread(m miss) (certainty, string) {
	if m.what != moved || m.isFile() || m.edit.IsGone() || m.edit.Old.Header().Faults+m.edit.New.Header().Faults == 0 {
		return proved, ""
	}
	if _, kept := m.edit.Hunks.Follow(m.def.Line); kept {
		return doubtful, "its file has syntax that could not be read"
	}
	return proved, ""
}

// isStillWritten excuses a function or a type whose file still has a line that seems to define it, and that
// is no comment. The parser may not follow it into the body of a macro.
func (j *judge) isStillWritten(m miss) (certainty, string) {
	home, ok := j.fileNow(m.old.File)
	if !ok || m.what != removed || m.isFile() || !m.def.Kind.IsFunc() && !m.def.Kind.IsType() {
		return proved, ""
	}
	type key struct{ *fate }
	if remembered(j, key{m.fate}, func() bool {
		v, opening := j.after.version(home), strings.TrimSpace(modifiers(m.edit.Old, m.def))
		offsets := slices.DeleteFunc(lang.WordOffsets(v.All(), m.def.Name), func(offset int) bool {
			start, _ := lineAround(*v, offset)
			return opening == "" || strings.TrimSpace(v.Slice(start, offset)) != opening
		})
		return len(j.unexplained(home, m.def.Name, offsets, map[int]bool{})) > 0
	}) {
		return doubtful, "a line that could not be read still seems to define it"
	}
	return proved, ""
}

// mayNameField excuses an argument of what may be a macro, if a field has its name. That is how C code
// finds the struct around a member, or walks a list. A library's macro names the field after other arguments.
func (j *judge) mayNameField(m miss) (certainty, string) {
	if !m.rules.TextMacros || m.isMember() || m.isFile() {
		return proved, ""
	}
	has := func(name string, kind func(lang.Kind) bool) bool {
		return slices.ContainsFunc(j.after.namesakes(name), func(hit index.DefRef) bool { return kind(j.after.def(hit).Kind) })
	}
	callee, isFirst := calleeOfArgument(j.after.version(m.File).All(), m.Offset, m.Offset+len(m.Name))
	if callee == "" || !has(m.Name, lang.Kind.IsField) {
		return proved, ""
	}
	if has(callee, func(k lang.Kind) bool { return k == lang.Macro }) || !isFirst && !has(callee, lang.Kind.IsFunc) {
		return doubtful, "a macro may take it for a field's name"
	}
	return proved, ""
}
