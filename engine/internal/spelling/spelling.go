// Package spelling finds a name in the other styles that the layers of an application give
// it, as FuelLevel, fuel_level and fuel-level are. It binds nothing, and knows no language.
package spelling

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"sextant/index"
	"sextant/index/terms"
)

// A Name is the words of an identifier, without their style.
type Name struct {
	words  []string
	folded string
}

// Of returns the name that an identifier spells. It is false for any other text, such as a
// heading or an operator.
func Of(identifier string) (Name, bool) {
	for _, found := range Identifiers(identifier) {
		if words := terms.Split(strings.ReplaceAll(found, "-", "_")); found == identifier && len(found) > 1 && words != nil {
			return Name{words, Fold(found)}, true
		}
	}
	return Name{}, false
}

// IsCompound reports whether the name has several words, and so is seldom met by chance.
func (n Name) IsCompound() bool { return len(n.words) > 1 }

// Fold returns what all the styles of an identifier have in common.
func Fold(identifier string) string { return strings.ToLower(separators.Replace(identifier)) }

var separators = strings.NewReplacer("_", "", "-", "")

// Identifiers yields the runs of letters, digits, underscores and inner hyphens, with their offsets.
func Identifiers(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for end := 0; end < len(text); end++ {
			start := end
			for end < len(text) && (isOfWord[text[end]] || text[end] == '-' && end > start && end+1 < len(text) && isOfWord[text[end+1]]) {
				end++
			}
			if end > start && !yield(start, text[start:end]) {
				return
			}
		}
	}
}

var isOfWord = func() (table [256]bool) {
	for c := range table {
		table[c] = c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' || c >= utf8.RuneSelf
	}
	return table
}()

// In yields the identifiers of a text that spell the name, with their offsets.
func (n Name) In(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for offset, found := range Identifiers(text) {
			size := len(found)
			if size < len(n.folded) || size > 2*len(n.folded)+2 {
				continue
			}
			// Few identifiers get past their first letter, which spares folding the others.
			if c := found[0]; (c|0x20 == n.folded[0]|0x20 || c == '_' || c >= utf8.RuneSelf) && Fold(found) == n.folded && !yield(offset, found) {
				return
			}
		}
	}
}

// Joined returns the words in lower case, with a separator between each two.
func (n Name) Joined(separator string) string { return strings.Join(n.words, separator) }

// Term returns the index's term for the name in any style but the one with hyphens.
func (n Name) Term() terms.Term { return terms.Whole(n.Joined("_")) }

// MayHyphenate returns the files that have each of the name's words, in no particular order.
// The index takes a hyphen for the end of a word, so only their text can tell more.
func (n Name) MayHyphenate(s *index.Snapshot) []index.FileID {
	if !n.IsCompound() {
		return nil
	}
	var found []index.FileID
	var parts []terms.Term
	for _, part := range terms.Words(n.Joined(" ")) {
		parts = append(parts, terms.Whole(part))
		var having []index.FileID
		for _, p := range s.Postings(parts[len(parts)-1]) {
			if _, hasOthers := slices.BinarySearch(found, p.File); hasOthers || found == nil {
				having = append(having, p.File)
			}
		}
		if having == nil {
			return nil
		}
		slices.Sort(having)
		found = having
	}
	if len(parts) < 3 {
		return found
	}
	phrase := terms.PhraseOf(parts[0], parts[1], parts[2]) // the index has none of data
	return slices.DeleteFunc(found, func(f index.FileID) bool {
		return !s.Language(f).IsData() && !s.Phrases(f)(phrase)
	})
}
