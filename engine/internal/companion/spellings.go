package companion

import (
	"math"
	"slices"
	"strings"

	"sextant/engine/internal/spelling"
	"sextant/index"
	"sextant/index/lang"
	"sextant/index/terms"
)

// This file has the signals that follow a name into the styles and languages of other layers.

// SpellsField says that the file spells a field or a setting of the added lines, in any style.
var SpellsField = &Signal{
	Name: "spells_field", NeedsEdit: true,
	reach: func(q *search, from *source, emit emit) {
		for _, m := range q.membersOf(from) {
			if m.isChanged {
				q.emitSpellers(from, m.name, 1, "spells `%s`, as %s does", emit)
			}
		}
	},
}

// NearFields says that the file spells the fields or settings that are declared beside an added
// one. It counts for more the more of them it has.
var NearFields = &Signal{
	Name: "near_fields", NeedsEdit: true,
	reach: func(q *search, from *source, emit emit) {
		const reach = 4 // members on either side
		members, met := q.membersOf(from), map[int]bool{}
		for i, added := range members {
			if !from.adds(added) || len(met) >= maxKeys {
				continue
			}
			for j := max(i-reach, 0); j < min(i+reach+1, len(members)); j++ {
				if near := members[j]; !near.isChanged && near.owner == added.owner && !met[j] {
					met[j] = true
					q.emitSpellers(from, near.name, 1.0/reach, "spells `%s`, which %s declares beside the new `"+added.name+"`", emit)
				}
			}
		}
	},
}

// AllFields says that a type of the source has gained a field, and that the file spells its other
// fields, as a form, a schema or a client's copy of the type does. It is the square of the part of
// them that the file has, in which a rare field counts for more.
var AllFields = &Signal{
	Name: "all_fields", NeedsEdit: true,
	reach: func(q *search, from *source, emit emit) {
		members, met := q.membersOf(from), map[string]bool{}
		for _, added := range members {
			if from.adds(added) && added.owner != "" && !met[added.owner] && len(met) < maxKeys {
				met[added.owner] = true
				siblings := slices.DeleteFunc(slices.Clone(members), func(m member) bool { return m.owner != added.owner || from.adds(m) })
				q.emitBySiblings(added, siblings[:min(len(siblings), maxWords)], emit)
			}
		}
	},
}

func (q *search) emitBySiblings(added member, siblings []member, emit emit) {
	const fewest = 3 // fields in common that are no coincidence
	counts, weights, whole := map[index.FileID]int{}, map[index.FileID]float64{}, 0.0
	for _, m := range siblings {
		name, _ := spelling.Of(m.name)
		having, _ := q.s.RarePostings(name.Term(), 3*q.Common)
		if len(having) > 0 {
			whole += q.rarity(len(having))
		}
		for _, p := range having {
			counts[p.File]++
			weights[p.File] += q.rarity(len(having))
		}
	}
	for f, count := range counts {
		if part := weights[f] / whole; count >= fewest {
			emit(f, part*part, clue("", "spells %d of the %d other fields of `%s`, which gains `%s`", count, len(siblings), added.owner, added.name))
		}
	}
}

// adds reports whether a member is new in a source, or has a new name.
func (from *source) adds(m member) bool {
	return m.isChanged && len(lang.WordOffsets(from.Edit.Removed, m.name)) == 0
}

// A member is a field, a constant or a setting that a source declares.
type member struct {
	name, owner string
	isChanged   bool
}

// membersOf returns the members of a source, with those of one owner in the order of the text.
func (q *search) membersOf(from *source) (all []member) {
	add := func(name, owner string, start int) {
		if _, ok := spelling.Of(name); ok {
			all = append(all, member{name, owner, from.isChanged(lang.KeySpan{Start: start, End: start + 1})})
		}
	}
	for _, d := range q.s.AllDefs(from.File) {
		if d.Kind.IsField() || d.Kind == lang.Constant {
			add(strings.TrimLeft(d.Name, "$@#"), d.Owner, d.NameStart)
		}
	}
	for _, p := range q.s.Layers(from.File).Providers {
		if dot := strings.LastIndexByte(p.Key, '.'); p.Kind == lang.Setting && p.Target.By == 0 {
			add(p.Key[dot+1:], p.Key[:max(dot, 0)], p.At.Start)
		}
	}
	return all
}

// emitSpellers shares a value among the files that spell a name, unless that is common. The format
// takes the name and the source.
func (q *search) emitSpellers(from *source, identifier string, value float64, format string, emit emit) {
	name, ok := spelling.Of(identifier)
	if !ok {
		return
	}
	joined, _ := q.othersWith(from, name.Term())
	hyphenating := slices.DeleteFunc(name.MayHyphenate(q.s), func(f index.FileID) bool { return f == from.File || slices.Contains(joined, f) })
	if len(hyphenating) > q.Common {
		hyphenating = nil
	}
	folded := spelling.Fold(identifier)
	hyphenating = slices.DeleteFunc(hyphenating, func(f index.FileID) bool { return q.hyphenated(f)[folded] == "" })
	value /= math.Sqrt(float64(len(joined) + len(hyphenating)))
	word := strings.ReplaceAll(identifier, "-", "_") // as the index has it
	spread(joined, value, q.ifTelling(joined, clue(word, format, word, from.base)), emit)
	for _, f := range hyphenating {
		written := q.hyphenated(f)[folded]
		emit(f, value, clue(written, format, written, from.base))
	}
}

// maxHyphenBytes is how much text one search reads for names with hyphens, which the index does not hold.
const maxHyphenBytes = 1 << 20

// hyphenated returns the names with hyphens that a file has, by their folded form. It is nil for a
// file that cannot be a companion, or that there is no room left to read.
func (q *search) hyphenated(f index.FileID) map[string]string {
	names, ok := q.hyphens[f]
	if ok || q.bytesRead > maxHyphenBytes || q.Keep != nil && !q.Keep(f) {
		return names
	}
	type key struct{}
	names, _ = q.s.FileMemo(f, key{}, func() any {
		text, err := q.s.Text(f)
		if err != nil {
			return nil
		}
		names := map[string]string{}
		for _, name := range hyphenatedIn(string(text)) {
			names[spelling.Fold(name)] = strings.Clone(name)
		}
		return names
	}).(map[string]string)
	q.hyphens[f], q.bytesRead = names, q.bytesRead+q.s.Size(f)
	return names
}

// hyphenatedIn returns the distinct names with hyphens in a text, in the order met.
func hyphenatedIn(text string) (names []string) {
	met := map[string]bool{}
	for _, name := range spelling.Identifiers(text) {
		if strings.Contains(name, "-") && name[0] > '9' && !met[name] {
			met[name], names = true, append(names, name)
		}
	}
	return names
}

// NearHyphens says that the file spells a name that the lines next to the edit write with hyphens,
// as a style sheet does the classes of a template. Each adds 1 divided by the number of such files.
var NearHyphens = &Signal{
	Name: "near_hyphens", NeedsEdit: true,
	reach: func(q *search, from *source, emit emit) {
		names := hyphenatedIn(from.Edit.Around)
		for _, name := range names[:min(len(names), 2*maxKeys)] {
			q.emitSpellers(from, name, 1, "spells `%s`, which is next to the change in %s", func(f index.FileID, value float64, c *Clue) { emit(f, value*value, c) })
		}
	},
}

// ForeignWords is SharedWords for the names of several words, in files of other languages.
var ForeignWords = &Signal{
	Name: "foreign_words",
	reach: func(q *search, from *source, emit emit) {
		for _, w := range q.wordsOf(from) {
			q.emitForeign(from, w.text, w.others, "spells `%s` in another language", emit)
		}
	},
}

// ForeignNear is ForeignWords for the unchanged lines next to the edit.
var ForeignNear = &Signal{
	Name: "foreign_near", NeedsEdit: true,
	reach: func(q *search, from *source, emit emit) {
		met := map[terms.Term]bool{}
		for _, text := range terms.Words(from.Edit.Around) {
			if t := terms.Whole(text); !met[t] && len(met) < maxWords/2 {
				met[t] = true
				others, _ := q.othersWith(from, t)
				q.emitForeign(from, text, others, "spells `%s`, which is next to the change, in another language", emit)
			}
		}
	},
}

func (q *search) emitForeign(from *source, word string, having []index.FileID, format string, emit emit) {
	if len(having) == 0 || len(terms.Split(strings.TrimRight(word, "0123456789"))) < 2 {
		return
	}
	foreign := slices.DeleteFunc(slices.Clone(having), func(f index.FileID) bool {
		return q.s.Language(f) == from.language || q.s.Language(f).IsCode() && q.s.Language(f).SameFamily(from.language) || q.s.Language(f).IsProse()
	})
	spread(foreign, 1/float64(len(foreign)), q.ifTelling(having, clue(word, format, word)), emit)
}
