// Package lang says what a language is, and holds the list of them. It turns the
// text of one file into facts: definitions, imports and references.
//
// All that is particular to a language is in that language's package under
// internal. docs/languages.md says how to add one.
package lang

import (
	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/plain"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
)

// A Language is a kind of file: code, prose, a manifest, data or plain text.
type Language struct {
	Name string
	Semantics

	spec spec.Language
}

func newLanguage(s spec.Language) *Language {
	if s.TestDirs == nil {
		s.TestDirs = commonTestDirs
	}
	return &Language{Name: s.Name, Semantics: Semantics{Rule: s.Rule, Scoping: s.Scoping}, spec: s}
}

// SameFamily reports whether code in the two languages can refer to each other.
func (l *Language) SameFamily(other *Language) bool { return l.Scoping.Family == other.Scoping.Family }

// IsCode reports whether the language has a grammar.
func (l *Language) IsCode() bool { return l.spec.Table != nil }

// IsProse reports whether files are documents, whose Defs are Sections.
func (l *Language) IsProse() bool { return l.spec.Sections != nil }

// IsComponent reports whether a file is itself something that a tag can name.
func (l *Language) IsComponent() bool { return l.spec.Component }

// IsData reports whether files are records, drawings or a program's output. Any
// other file that is neither code nor prose has passages, which are Sections too.
func (l *Language) IsData() bool { return l.spec.Data }

// IsTemplate reports whether files have no grammar here, but are known to name parts of code.
func (l *Language) IsTemplate() bool { return !l.IsCode() && l.spec.Marks != nil }

// IsTranslation reports whether files hold translations, whatever their paths say.
func (l *Language) IsTranslation() bool { return l.spec.Translation }

// DefinesMethodsApart reports whether a method may be in another file than its type.
func (l *Language) DefinesMethodsApart() bool { return l.spec.MethodsApart }

// NamesConstructorsAfterTypes reports whether a constructor has its type's name.
func (l *Language) NamesConstructorsAfterTypes() bool { return l.spec.ConstructorsNamedAfterType }

// HoldsOutputs reports whether a program stores its output in the files beside what
// people write there, as in a notebook.
func (l *Language) HoldsOutputs() bool { return l.spec.Written != nil }

// IsBulky reports whether files are by their nature larger than people would write.
func (l *Language) IsBulky() bool { return l.spec.Bulky || l.HoldsOutputs() }

// Written returns the part of a text that people wrote. Stored outputs are blanked, so
// every offset stays as it was.
func (l *Language) Written(text []byte) []byte {
	if !l.HoldsOutputs() {
		return text
	}
	return l.spec.Written(text)
}

// table returns the table that reads a text. It is nil for all but code.
func (l *Language) table(text []byte) *extract.Table {
	if l.spec.Dialect != nil {
		return l.spec.Dialect(text)
	}
	return l.spec.Table
}

// Extract returns the facts of a file. It is safe for concurrent use. Broken
// text gives partial facts, and parsing is bounded in time and depth.
func (l *Language) Extract(text []byte) Facts {
	var layers Layers
	f := l.extract(text, &layers)
	l.addLayers(&f, &layers, text)
	return f
}

func (l *Language) extract(text []byte, layers *Layers) Facts {
	switch {
	case l.IsCode():
		return l.table(text).Extract(text, &l.Scoping, l.spec.Rule, layers)
	case l.IsProse():
		return Facts{Defs: l.spec.Sections(text)}
	case l.IsData():
		return Facts{}
	}
	f := Facts{Defs: plain.Passages(text)}
	if l.spec.Manifest != nil {
		header := l.spec.Manifest(text)
		f.Links, f.Keys = facts.EncodeLinks(&header, &Body{}, &Mentions{}), []string{facts.ManifestKey(l.Name)}
	}
	return f
}

// Probe describes the word at, or just before, a byte offset.
func (l *Language) Probe(text []byte, offset int) Probe {
	return l.table(text).Probe(text, &l.Scoping, offset)
}

// Unexplained takes ascending byte offsets at which a name is spelled, and drops those
// in a comment, a local's name or a label. It parses the text if that is code.
func (l *Language) Unexplained(text []byte, offsets []int) []int {
	return l.table(text).Unexplained(text, &l.Scoping, offsets)
}

// Comments returns the byte ranges of the comments in code, in order.
func (l *Language) Comments(text []byte) [][2]int {
	if !l.IsCode() {
		return nil
	}
	return l.table(text).Grammar.Comments(text)
}

// ParseOnly parses text and drops the tree. It is the yardstick against which
// the cost of indexing is measured.
func (l *Language) ParseOnly(text []byte) {
	if l.IsCode() {
		l.table(text).Grammar.ParseOnly(text)
	}
}

// ReleaseMemory returns to the system what the parsers have freed.
func ReleaseMemory() { syntax.ReleaseMemory() }
