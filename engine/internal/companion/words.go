package companion

import (
	"maps"
	"math"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/lang"
	"sextant/index/terms"
)

// maxWords is how many distinct words, and phrases, of one source are followed. It
// bounds the work on a file that was written anew, and was chosen by eye.
const maxWords = 400

// A word is an identifier or a word of a source's changed text.
type word struct {
	text           string
	term           terms.Term
	added, removed bool
	// others are the other files that have it. It is nil if they are too many.
	others []index.FileID
	// stays says that the source still has the word after the edit. It is also set for
	// a word that is too common to look up.
	stays bool
}

// SharedWords is a sum over the words that the file shares with the changed text. Each
// adds 1 divided by the number of other files that have it. With no Edit, the words are
// the names that the Defs use.
var SharedWords = &Signal{
	Name:  "shared_words",
	reach: byWords("also has `%s`", func(word) bool { return true }),
}

// NewWords is SharedWords for the words that only the added lines have.
var NewWords = &Signal{
	Name: "new_words", NeedsEdit: true,
	reach: byWords("also has `%s`", func(w word) bool { return w.added && !w.removed }),
}

// OldWords is SharedWords for the words that only the removed lines have.
var OldWords = &Signal{
	Name: "old_words", NeedsEdit: true,
	reach: byWords("has the old text `%s`", func(w word) bool { return w.removed && !w.added }),
}

// LostWords is OldWords for the words that are gone from the whole source.
var LostWords = &Signal{
	Name: "lost_words", NeedsEdit: true,
	reach: byWords("has the old text `%s`", func(w word) bool { return w.removed && !w.stays }),
}

func byWords(format string, wanted func(word) bool) func(*search, *source, emit) {
	return func(q *search, from *source, emit emit) {
		for _, w := range q.wordsOf(from) {
			if len(w.others) == 0 || !wanted(w) {
				continue
			}
			spread(w.others, 1/float64(len(w.others)), q.ifTelling(w.others, clue(w.text, format, w.text)), emit)
		}
	}
}

// NearWords is SharedWords for the unchanged lines next to the edit. A new option or
// case has no users yet, but is mostly needed in the files that use its neighbours.
var NearWords = &Signal{
	Name: "near_words", NeedsEdit: true,
	reach: func(q *search, from *source, emit emit) {
		met := map[terms.Term]bool{}
		for _, w := range q.wordsOf(from) {
			met[w.term] = true
		}
		room := maxWords / 2
		for _, text := range terms.Words(from.Edit.Around) {
			if t := terms.Whole(text); !met[t] && room > 0 {
				met[t], room = true, room-1
				others, _ := q.othersWith(from, t)
				spread(others, 1/float64(len(others)), q.ifTelling(others, clue(text, "has `%s`, which is next to the change", text)), emit)
			}
		}
	},
}

// ifTelling returns c, or nil if over about an eighth of all files have its word.
// Options.Common alone would not do: in a small workspace even a language's keywords
// are in few files, and they make poor evidence.
func (q *search) ifTelling(having []index.FileID, c *Clue) *Clue {
	if len(having) > 1+q.s.Len()/8 {
		return nil
	}
	return c
}

// DefNames is SharedWords for the names of the Defs and of their owners. It finds the
// uses that the graph cannot bind, as in a template.
var DefNames = &Signal{
	Name: "def_names",
	reach: func(q *search, from *source, emit emit) {
		var names []string
		for _, i := range from.Defs[:min(len(from.Defs), maxWords)] {
			if def := q.def(from.ref(i)); def.Kind != lang.Section {
				names = append(names, def.Name, def.Owner[strings.LastIndexByte(def.Owner, '.')+1:])
			}
		}
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			if name != "" {
				others, _ := q.othersWith(from, terms.Whole(name))
				spread(others, 1/float64(len(others)), clue(name, "also has `%s`", name), emit)
			}
		}
	},
}

// DefinesWord says that the file defines a word of the changed text, whether or not
// the graph can tell that it is the one meant.
var DefinesWord = &Signal{
	Name: "defines_word",
	reach: func(q *search, from *source, emit emit) {
		const maxDefinitions = 8
		for _, w := range q.wordsOf(from) {
			if len(w.others) == 0 {
				continue
			}
			if hits := q.s.Defining(w.text); len(hits) <= maxDefinitions {
				for _, hit := range hits {
					emit(hit.File, q.rarity(len(w.others))/float64(len(hits)), clue(w.text, "defines the name `%s`", w.text))
				}
			}
		}
	},
}

// NamedByWord says that a word of the changed text is the file's name, as when code
// names a template.
var NamedByWord = &Signal{
	Name: "named_by_word",
	reach: func(q *search, from *source, emit emit) {
		for _, w := range q.wordsOf(from) {
			having, _ := q.s.RarePostings(w.term.In(terms.Path), q.Common)
			for _, p := range having {
				if name, _, _ := strings.Cut(lang.Stem(q.s.Path(p.File)), "."); terms.Whole(name) == w.term {
					emit(p.File, 1/math.Sqrt(float64(len(having))), clue("", "is named like `%s` in %s", w.text, from.base))
				}
			}
		}
	},
}

// NamesSource says that the file's text has the name of the source.
var NamesSource = &Signal{
	Name: "names_source",
	reach: func(q *search, from *source, emit emit) {
		if name, _, _ := strings.Cut(from.base, "."); name != "" {
			others, _ := q.othersWith(from, terms.Whole(name))
			spread(others, 1/math.Sqrt(float64(len(others))), clue(name, "also has `%s`", name), emit)
		}
	},
}

// WordParts is how well the file matches when the changed words, whole and in parts,
// are used as a search query. It leads from a new name, which no other file has yet, to
// the files about the same thing.
var WordParts = &Signal{
	Name: "word_parts",
	reach: func(q *search, from *source, emit emit) {
		q.match(from, q.wordParts(from), 3*q.Common, emit)
	},
}

// wordParts returns the distinct terms of a source's changed words, whole and in parts.
func (q *search) wordParts(from *source) (parts []terms.Term) {
	for _, w := range q.wordsOf(from) {
		parts = append(parts, terms.Expand(w.text)...)
	}
	slices.Sort(parts)
	return slices.Compact(parts)
}

// FileWords is WordParts for the rare words of the whole source, changed or not.
var FileWords = &Signal{
	Name: "file_words",
	reach: func(q *search, from *source, emit emit) {
		var all []terms.Term
		for t := range q.s.Terms(from.File) {
			if all = append(all, t); len(all) == 3*maxWords {
				break // terms are hashes, so the first are a fair sample
			}
		}
		q.match(from, all, q.Common/4, emit)
	},
}

// DefsAlike is WordParts from the names of the Defs to the names that the file defines,
// as from refund to test_refund_twice.
var DefsAlike = &Signal{
	Name: "defs_alike",
	reach: func(q *search, from *source, emit emit) {
		parts := q.defParts(from)
		for i, t := range parts {
			parts[i] = t.In(terms.Name)
		}
		q.match(from, parts, q.Common, emit)
	},
}

// defParts returns the parts of the names of a source's Defs.
func (q *search) defParts(from *source) []terms.Term {
	var names strings.Builder
	for _, i := range from.Defs[:min(len(from.Defs), maxWords)] {
		if def := q.def(from.ref(i)); def.Kind != lang.Section {
			names.WriteString(def.Name + " ")
		}
	}
	return q.distinctParts(names.String())
}

// match emits each file's BM25 for some terms, with the square of rarity as the IDF.
// The score is divided by 1 + the highest possible score, and then squared. Terms that
// over common files have are left out.
func (q *search) match(from *source, wanted []terms.Term, common int, emit emit) {
	const k1, b = 1.2, 0.75 // the customary values
	mean, _ := q.s.MeanTokens()
	scores, most := map[index.FileID]float64{}, 1.0
	for _, t := range wanted {
		having, rare := q.s.AppendRarePostings(q.postings[:0], t, common)
		if q.postings = having; !rare || len(having) == 0 || len(having) == 1 && having[0].File == from.File {
			continue
		}
		weight := math.Pow(q.rarity(len(having)), 2)
		most += weight
		for _, p := range having {
			count := float64(p.Count)
			scores[p.File] += weight * count / (count + k1*(1-b+b*float64(q.s.Tokens(p.File))/mean))
		}
	}
	for f, score := range scores {
		x := score / most
		emit(f, x*x, nil)
	}
}

// OldText is a sum over the runs of three words that the edit removed and that the file
// still has. A run counts for less the more companions have it. Such a file may need
// the same edit.
var OldText = &Signal{
	Name: "old_text", NeedsEdit: true, aside: true,
	describe: byPhrases("has the old text `%s`", func(e *Edit) (string, string) { return e.Removed, e.Added }),
}

// NewText is OldText for what the edit brought in.
var NewText = &Signal{
	Name: "new_text", NeedsEdit: true, aside: true,
	describe: byPhrases("also has `%s`", func(e *Edit) (string, string) { return e.Added, e.Removed }),
}

// NearText is OldText for the unchanged lines next to the edit.
var NearText = &Signal{
	Name: "near_text", NeedsEdit: true, aside: true,
	describe: byPhrases("has `%s`, which is next to the change", func(e *Edit) (string, string) { return e.Around, "" }),
}

func byPhrases(format string, texts func(*Edit) (with, without string)) func(*search, []*Companion, emit) {
	return func(q *search, all []*Companion, emit emit) {
		phrases := map[terms.Phrase]string{}
		for _, from := range q.sources {
			if from.Edit != nil {
				with, without := texts(from.Edit)
				found, other := phrasesOf(with), phrasesOf(without)
				maps.DeleteFunc(found, func(p terms.Phrase, _ string) bool { return other[p] != "" })
				maps.Copy(phrases, found)
			}
		}
		if len(phrases) == 0 {
			return
		}
		sorted := slices.Sorted(maps.Keys(phrases))
		sorted = sorted[:min(len(sorted), maxWords)]
		having := make([][]index.FileID, len(sorted))
		for _, c := range all {
			has := q.s.Phrases(c.File)
			for i, p := range sorted {
				if has(p) {
					having[i] = append(having[i], c.File)
				}
			}
		}
		for i, files := range having {
			if text := phrases[sorted[i]]; len(files) > 0 {
				spread(files, 1/float64(len(files))/math.Sqrt(float64(len(sorted))), clue(text, format, text), emit)
			}
		}
	}
}

// phrasesOf returns the phrases of text as the index has them, each as it is written.
func phrasesOf(text string) map[terms.Phrase]string {
	found := map[terms.Phrase]string{}
	for line := range strings.Lines(text) {
		var starts []int
		var words []terms.Term
		for start, w := range terms.Words(line) {
			starts, words = append(starts, start), append(words, terms.Whole(w))
			if n := len(words); n >= 3 {
				found[terms.PhraseOf(words[n-3], words[n-2], words[n-1])] = line[starts[n-3] : start+len(w)]
			}
		}
		if len(found) > 10*maxWords {
			break
		}
	}
	return found
}

// wordsOf returns the distinct words of a source's changed text, in the order met.
func (q *search) wordsOf(from *source) []word {
	if from.words != nil {
		return from.words
	}
	from.words = []word{}
	indexOf := map[terms.Term]int{}
	note := func(text string, removed bool, limit int) {
		for _, spelled := range terms.Words(text) {
			t := terms.Whole(spelled)
			i, met := indexOf[t]
			if !met {
				if i = len(from.words); i >= limit {
					continue
				}
				others, stays := q.othersWith(from, t)
				indexOf[t], from.words = i, append(from.words, word{text: spelled, term: t, others: others, stays: stays})
			}
			w := &from.words[i]
			w.added, w.removed = w.added || !removed, w.removed || removed
		}
	}
	if from.Edit != nil {
		note(from.Edit.Removed, true, maxWords/2)
		note(from.Edit.Added, false, maxWords)
		return from.words
	}
	met := map[string]bool{}
	for _, m := range q.mentionsOf(from) {
		if !met[m.Name] {
			met[m.Name] = true
			note(m.Name, false, maxWords)
		}
	}
	return from.words
}

// othersWith returns the files besides the source that have a term, unless it is
// common, and whether the source may have it too.
func (q *search) othersWith(from *source, t terms.Term) (others []index.FileID, own bool) {
	having, rare := q.s.RarePostings(t, q.Common)
	for _, p := range having {
		if p.File != from.File {
			others = append(others, p.File)
		}
	}
	return others, !rare || len(others) < len(having)
}
