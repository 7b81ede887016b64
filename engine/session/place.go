package session

import (
	"strings"
	"unicode"

	"sextant/engine/node"
	"sextant/index"
	"sextant/index/lang"
)

// A Place is where a name is written. It gives text rather than a column, so that
// each caller can count columns in its own unit.
type Place struct {
	Path string
	Line int
	// Before is the line up to the name.
	Before string
	// Name is the name as it is written. It is "" for a whole file, and for a
	// definition that does not spell its name, such as a default export.
	Name string
}

// placesIn returns a function that finds the name of a definition, or the start
// of a file. It reads and decodes each file once.
func placesIn(snapshot *index.Snapshot) func(index.DefRef) Place {
	type file struct {
		text string // the places in a file share it
		defs []lang.Def
	}
	files := map[index.FileID]file{}
	return func(ref index.DefRef) Place {
		place := Place{Path: snapshot.Path(ref.File), Line: 1}
		if ref.Def < 0 {
			return place
		}
		f, ok := files[ref.File]
		if !ok {
			// If the file has changed since it was indexed, the line has to do.
			text, _ := snapshot.Text(ref.File)
			f = file{string(text), snapshot.Defs(ref.File)}
			files[ref.File] = f
		}
		text, def := f.text, f.defs[ref.Def]
		place.Line = def.Line
		if def.NameStart > len(text) {
			return place
		}
		before, rest := text[:def.NameStart], text[def.NameStart:]
		place.Before = before[strings.LastIndexByte(before, '\n')+1:]
		if written := rest[:min(len(def.Name), len(rest))]; strings.EqualFold(written, def.Name) {
			place.Name = written
		}
		return place
	}
}

// placesOf returns the places of some definitions or files.
func placesOf(snapshot *index.Snapshot, refs []index.DefRef) (places []Place) {
	placeOf := placesIn(snapshot)
	for _, ref := range refs {
		places = append(places, placeOf(ref))
	}
	return places
}

// sitesIn returns a function that finds the word at a site. It reads each file once.
func sitesIn(snapshot *index.Snapshot) func(node.Site) Place {
	texts := map[string]string{} // the places in a file share its text
	return func(site node.Site) Place {
		text, ok := texts[site.Path]
		if !ok {
			f, _ := snapshot.Lookup(site.Path)
			raw, _ := snapshot.Text(f) // if the file has changed, the line has to do
			text = string(raw)
			texts[site.Path] = text
		}
		place := Place{Path: site.Path, Line: site.Line}
		if site.Column > 0 && site.Offset < len(text) {
			rest := text[site.Offset:]
			place.Before = text[site.Offset-site.Column+1 : site.Offset]
			place.Name = rest[:len(rest)-len(strings.TrimLeftFunc(rest, isInName))]
		}
		return place
	}
}

func isInName(r rune) bool {
	return r == '_' || r == '$' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}
