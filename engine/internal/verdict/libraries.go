package verdict

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sextant/engine/internal/change"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
)

// isModuleProvided excuses an import whose file has gone, if the language supplies a module
// of that name. So it does an import that has only lost its way, unless that is a relative path.
func (j *judge) isModuleProvided(m miss) (certainty, string) {
	if m.what == intact && m.rules.TextMacros && !m.isFile() && m.End != graph.InValue {
		return sound, "" // a mere declaration serves as well, and the graph has none
	}
	if m.End != graph.NoModule {
		return proved, ""
	}
	if !m.isFile() && j.after.Path(m.Import.File) == m.oldPath {
		return sound, "" // the definition only stood in for what its file imports
	}
	module := cmp.Or(m.Import.Module, m.Import.Path)
	if m.rules.Standard != nil && m.rules.Standard(module) || m.Import.Has(lang.System) || m.what == intact && !strings.HasPrefix(module, ".") {
		return sound, ""
	}
	return proved, ""
}

// isReplacedByLibrary excuses a definition that has made way for a library's, or for one that
// the build writes.
func (j *judge) isReplacedByLibrary(m miss) (certainty, string) {
	if m.edit == nil || m.what != removed && m.End != graph.NoModule {
		return proved, ""
	}
	isByPath := m.Import != nil && strings.HasPrefix(m.Import.Module, ".")
	if j.isNowADependency(m.fate) || !isByPath && j.hasMovedOut(m.fate) {
		return sound, ""
	}
	// An include passes on all that it brings, so the user's own files need not change.
	type user index.FileID
	if m.rules.Linked && !m.isMember() && remembered(j, user(m.File), func() bool { return slices.ContainsFunc(j.after.graph.Imports(m.File), j.includesNewLibrary) }) {
		return sound, ""
	}
	if home, ok := m.edit.New.File(); ok && !m.isMember() && j.includesNewLibrary(home) {
		return sound, ""
	}
	return proved, ""
}

// isNowADependency reports whether a definition's file has gone, and was generated or vendored,
// or else is newly named in the change's settings and build scripts.
func (j *judge) isNowADependency(f *fate) bool {
	type key struct {
		*change.Edit
		name string
	}
	outermost, _, _ := strings.Cut(f.def.Qualified(), ".")
	return f.edit.IsGone() && remembered(j, key{f.edit, outermost}, func() bool { return j.findsDependency(f, outermost) })
}

// findsDependency seeks a file by its name, its folder, its namespace or its outermost definition.
func (j *judge) findsDependency(f *fate, outermost string) bool {
	if role := j.before.Role(f.old.File); f.edit.After == nil && (role == files.Generated || role == files.Vendored) {
		return true
	}
	const layout lang.Words = ". src lib app source sources main include com org test tests" // which any settings may name
	words := []string{outermost, lang.Stem(f.oldPath), path.Base(path.Dir(f.oldPath))}
	words = append(words, strings.Split(spaceOf(f.edit.Old, f.def), ".")...)
	if f.edit.After != nil {
		words = append(words, path.Base(path.Dir(f.edit.Path))) // the build may now look there
	}
	// A package's name is often that of its module with another word beside it.
	plain := func(text string) string { return strings.ReplaceAll(strings.ToLower(text), "_", "-") }
	return slices.ContainsFunc(j.Edits, func(e *change.Edit) bool {
		file, ok := e.New.File()
		isProgram := slices.ContainsFunc(e.New.Defs, func(d lang.Def) bool { return d.Kind.IsFunc() || d.Kind.IsType() })
		if !ok || e == f.edit || isProgram || j.after.Role(file) == files.Doc || j.after.Role(file) == files.Test {
			return false
		}
		if j.after.Language(file).IsCode() && e.Before == nil {
			return false // a new module with no functions, and no build script
		}
		was, is := plain(e.Old.All()), plain(e.New.All())
		return slices.ContainsFunc(words, func(word string) bool {
			word = plain(word)
			return !layout.Has(word) && len(lang.WordOffsets(is, word)) > len(lang.WordOffsets(was, word))
		})
	})
}

// includesNewLibrary reports whether the change makes a file pass on all the names of a
// module outside the workspace.
func (j *judge) includesNewLibrary(f index.FileID) bool {
	type key index.FileID
	return j.Making(j.after.Path(f)) != nil && remembered(j, key(f), func() bool {
		return slices.ContainsFunc(j.after.graph.ForeignWildcards(f), func(imp graph.FileImport) bool {
			return (imp.Has(lang.Exported|lang.Global) || j.after.Language(f).Provision().Linked) && j.isNewImport(imp)
		})
	})
}

// hidNamesake excuses a removed type that hid another of its name: a class that extended the global
// one, as in "class File < ::File", or a typedef of C where the use is a struct's tag.
func (j *judge) hidNamesake(m miss) (certainty, string) {
	if m.what != removed || !m.def.Kind.IsType() {
		return proved, ""
	}
	old, text := j.before.version(m.old.File), j.after.version(m.File).All()
	_, end := lineAround(*old, m.def.NameStart)
	if m.End == graph.InScope && strings.HasSuffix(strings.TrimSpace(old.Slice(m.def.NameStart, end)), " ::"+m.def.Name) ||
		m.rules.TextMacros && m.def.Kind == lang.Type && strings.HasSuffix(text[:m.Offset], "struct ") {
		return sound, ""
	}
	return proved, ""
}

// filledAGap excuses a removed definition that may only have stood in for a library's, or
// added to it.
func (j *judge) filledAGap(m miss) (certainty, string) {
	if m.what != removed || m.isFile() {
		return proved, ""
	}
	// A system's headers declare thousands of names, nearly all of one word.
	mayBeSystems := m.rules.Linked && !m.isMember() && len(m.Wildcards) > 0 && !isDistinctive(m.def.Name) && j.after.Path(m.File) != m.oldPath
	type key struct {
		*fate
		mayBeSystems bool
	}
	return remembered(j, key{m.fate, mayBeSystems}, func() certainty {
		v := *j.before.version(m.old.File)
		condition := conditionOf(v, m.def)
		switch {
		// A definition behind a test for its own name is there only where it is lacking, and
		// one that goes together with its condition has mostly been made needless.
		case isTestedFor(v, m.def.Name, m.rules), condition > 0 && m.edit.Hunks.Replacing(condition) >= 0,
			!m.isMember() && isMarkedOverride(v, m.def, m.rules):
			return sound
		case condition > 0, mayBeSystems, m.rules.Linked && j.isStillDeclared(m.fate),
			m.def.Kind.IsType() && m.rules.Generators.In(heading(v, m.def, m.rules)),
			m.def.Kind.IsType() && m.rules.MayReopen != nil && m.rules.MayReopen(m.oldPath, v.Line(m.def.Line), m.def.Name):
			return doubtful
		}
		return proved
	}), "a library may have it too"
}

// isStillDeclared reports whether a file that a removed definition's file included still has
// a prototype of it, which a library or an assembler's file may now fulfil.
func (j *judge) isStillDeclared(f *fate) bool {
	return f.def.Kind == lang.Function && slices.ContainsFunc(j.before.graph.Imports(f.old.File), func(old index.FileID) bool {
		header, ok := j.fileNow(old)
		if !ok {
			return false
		}
		v := j.after.version(header)
		return slices.ContainsFunc(lang.WordOffsets(v.All(), f.def.Name+"("), func(offset int) bool {
			return v.Holder(v.At(offset)) < 0 && !lang.LooksLikeComment(v.Slice(lineAround(*v, offset)))
		})
	})
}
