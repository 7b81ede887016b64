package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"

	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
	"sextant/index/terms"
)

// longName is the length from which a name seldom means two things. It was chosen by eye.
const longName = 12

// checkSpelled needs no compiler. A long name that is defined once mostly means that
// definition, so each other file that spells it in code should be found.
func checkSpelled(s *index.Snapshot, languages []string) error {
	byLanguage := map[string][]index.DefRef{}
	for _, f := range s.Under("") {
		name := s.Language(f).Name
		if !isOwnCode(s, f) || len(languages) > 0 && !slices.Contains(languages, name) {
			continue
		}
		for i, d := range s.AllDefs(f) {
			if len(d.Name) >= longName && d.Kind != lang.Constructor && d.Kind.IsField() == *ofFields && isDefinedOnce(s, d.Name) {
				byLanguage[name] = append(byLanguage[name], index.DefRef{File: f, Def: i})
			}
		}
	}
	if len(byLanguage) == 0 {
		return fmt.Errorf("no long name is defined once in the languages %q", languages)
	}
	for _, name := range slices.Sorted(maps.Keys(byLanguage)) {
		var tally recall
		for _, n := range shuffled(byLanguage[name]) {
			spelling, err := filesSpelling(s, n)
			if err != nil {
				return err
			}
			if len(spelling) > 0 {
				tally.add(s, n, spelling, usingFiles(s, n, true))
			}
			if tally.definitions == *sampleOf {
				break
			}
		}
		if tally.definitions == 0 {
			continue
		}
		fmt.Printf("%s, %d names: files that spell one have %s\n", name, tally.definitions, &tally)
		tally.list()
	}
	return nil
}

func shuffled[T any](all []T) []T {
	rand.New(rand.NewPCG(*seed, 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

// isDefinedOnce does not count constructors, which may have the name of their type.
func isDefinedOnce(s *index.Snapshot, name string) bool {
	return len(slices.DeleteFunc(append(s.Defining(name), s.FieldsNamed(name)...), func(hit index.NameHit) bool {
		return hit.Kind == lang.Constructor || s.AllDefs(hit.File)[hit.Def].Name != name
	})) == 1
}

// filesSpelling maps each other file of n's family that has its name outside
// comments and strings to the first line that does.
func filesSpelling(s *index.Snapshot, n index.DefRef) (map[index.FileID]int, error) {
	name := s.AllDefs(n.File)[n.Def].Name
	word := regexp.MustCompile(`(?:^|\W)(` + regexp.QuoteMeta(name) + `)(?:\W|$)`)
	found := map[index.FileID]int{}
	for _, first := range terms.Words(name) {
		for _, posting := range s.Postings(terms.Whole(first)) {
			f := posting.File
			if f == n.File || !s.Language(f).SameFamily(s.Language(n.File)) {
				continue
			}
			text, err := s.Text(f)
			if err != nil {
				return nil, err
			}
			for _, m := range word.FindAllSubmatchIndex(text, -1) {
				if s.Language(f).Probe(text, m[2]).Kind != lang.ProbeText {
					found[f] = lineOf(text, m[2])
					break
				}
			}
		}
		break
	}
	return found, nil
}

// usingFiles maps each file that has an edge to n to the first line of one. It takes
// in the edges that reach n through another method, or its type, only if asked.
func usingFiles(s *index.Snapshot, n index.DefRef, indirect bool) map[index.FileID]int {
	found := map[index.FileID]int{}
	g := graph.Of(s)
	for use := range g.Uses(n, graph.Query{Indirect: indirect}) {
		if found[use.Site.File] == 0 && (indirect || use.To == n) {
			found[use.Site.File] = g.Position(use.Site).Line
		}
	}
	return found
}
