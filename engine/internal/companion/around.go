package companion

import (
	"math"
	"slices"

	"sextant/index/lang"
	"sextant/index/terms"
)

// What is new has no users yet. The signals in this file follow what stands beside it,
// since a new option or case is mostly needed where the last one is.

// NearWords is SharedWords for the unchanged lines next to the edit.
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

// NearText is OldText for the unchanged lines next to the edit.
var NearText = &Signal{
	Name: "near_text", NeedsEdit: true,
	describe: byPhrases("has `%s`, which is next to the change", func(e *Edit) (string, string) { return e.Around, "" }),
}

// NeighbourNames is DefNames for the definitions just before and after the Defs.
var NeighbourNames = &Signal{
	Name: "neighbour_names",
	reach: func(q *search, from *source, emit emit) {
		defs := q.s.Defs(from.File)
		var names []string
		for _, i := range from.Defs[:min(len(from.Defs), maxWords)] {
			for _, step := range []int{-1, 1} {
				j := i + step
				for j >= 0 && j < len(defs) && defs[j].Parent != defs[i].Parent {
					j += step
				}
				if j >= 0 && j < len(defs) && defs[j].Kind != lang.Section && !slices.Contains(from.Defs, j) {
					names = append(names, defs[j].Name)
				}
			}
		}
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			others, _ := q.othersWith(from, terms.Whole(name))
			spread(others, 1/float64(len(others)), q.ifTelling(others, clue(name, "has `%s`, which is next to the change", name)), emit)
		}
	},
}

// FileNames is DefNames for all that the source defines, changed or not.
var FileNames = &Signal{
	Name: "file_names",
	reach: func(q *search, from *source, emit emit) {
		var names []string
		for _, def := range q.s.Defs(from.File) {
			if def.Kind != lang.Section && len(names) < maxWords/2 {
				names = append(names, def.Name)
			}
		}
		slices.Sort(names)
		names = slices.Compact(names)
		for _, name := range names {
			others, _ := q.othersWith(from, terms.Whole(name))
			spread(others, 1/float64(len(others))/math.Sqrt(float64(len(names))), q.ifTelling(others, clue(name, "has `%s`, which %s defines", name, from.base)), emit)
		}
	},
}
