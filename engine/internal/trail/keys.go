package trail

import (
	"slices"
	"strings"

	"sextant/engine/internal/goal"
	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
	"sextant/index/terms"
)

// maxKeys is how many of a goal's names are looked up as keys.
const maxKeys = 8

// followKeys goes from each name that is a key, or a variable that spells one, to its readers.
func (f *follower) followKeys() {
	tried := 0
	for _, name := range f.query.Names {
		if name.Counts[goal.Title]+name.Counts[goal.Prose] == 0 || !strings.ContainsAny(name.Text, "._") {
			continue
		}
		if tried++; tried > maxKeys || f.ctx.Err() != nil {
			return
		}
		// The name of a function or a type is no key. But "book.delete" may well be one.
		last := name.Text[strings.LastIndexByte(name.Text, '.')+1:]
		if last != name.Text && strings.ToLower(name.Text) == name.Text || !f.isFunctionOrType(last) {
			f.followKey(name.Text, f.prominence(name.Counts[goal.Title] > 0))
		}
	}
}

func (f *follower) isFunctionOrType(name string) bool {
	return slices.ContainsFunc(f.s.Defining(name), func(hit index.NameHit) bool { return hit.Kind.IsFunc() || hit.Kind.IsType() })
}

func (f *follower) followKey(name string, strength float64) {
	var readers, declarations []stop
	for _, kind := range []lang.Kind{lang.Setting, lang.Message} {
		provided, sure := f.graph.FindKey(kind, lang.Sought{Key: name})
		if provided = slices.DeleteFunc(provided, func(p lang.Provided) bool { return p.Test }); !sure || len(provided) == 0 {
			continue
		}
		// The others are its translations, or the files that override it.
		first, link := provided[0], ", which the goal names"
		if first.Key != name {
			link = ", which `" + name + "` stands for"
		}
		readers, declarations = f.readersOf(first, "reads ", link), []stop{{f.siteOf(first.Node), "declares " + f.describe(first) + link}}
		break
	}
	for _, use := range f.graph.UsesOfKey(lang.Setting, name) {
		readers = append(readers, stop{graph.Site{File: use.From.File, Offset: use.At.Start}, "reads `" + name + "`, which the goal names"})
	}
	// A file of settings that passes a variable on is not the code that reads it.
	readers = slices.DeleteFunc(readers, func(at stop) bool {
		return lang.IsCatalog(lang.Setting, f.s.Path(at.site.File)) && !f.s.Language(at.site.File).IsCode()
	})
	f.add(Reads, strength, readers)
	f.add(Passes, strength, declarations)
}

// readersOf returns the sites that use a key. Failing those, it takes the sites that have the key
// in a string, as a table of labels does, and then those that may build it when they run.
func (f *follower) readersOf(p lang.Provided, verb, link string) (stops []stop) {
	what := f.describe(p) + link
	for use := range f.graph.Uses(p.Node, graph.Query{}) {
		if f.counts(use.Site.File) {
			stops = append(stops, stop{use.Site, verb + what})
		}
	}
	if stops == nil {
		for _, site := range f.stringsWith(p) {
			stops = append(stops, stop{site, "has the key of " + what})
		}
	}
	if stops == nil {
		for _, use := range f.graph.Possible(p.Node, maxFiles, nil).List {
			stops = append(stops, stop{use.Site, "may build the key of " + what})
		}
	}
	return stops
}

// stringsWith returns the sites at which a key of several words stands alone in quotes.
func (f *follower) stringsWith(p lang.Provided) (sites []graph.Site) {
	if len(terms.Split(strings.NewReplacer(".", "_", "-", "_", " ", "_").Replace(p.Key))) < 2 {
		return nil
	}
	having, words := f.filesWith(p.Key)
	for _, file := range having[:min(len(having), maxRead)] {
		text, err := f.s.Text(file.id)
		if file.words < words || file.id == p.Node.File || err != nil {
			continue
		}
		for _, mark := range []string{`"`, `'`} {
			if at := strings.Index(string(text), mark+p.Key+mark); at >= 0 {
				sites = append(sites, graph.Site{File: file.id, Offset: at + 1})
			}
		}
	}
	return sites
}
