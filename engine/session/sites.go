package session

import (
	"cmp"
	"strings"
	"unicode"

	"sextant/engine/answer"
	"sextant/index"
	"sextant/index/lang"
)

// A siteReader finds the text at sites in one snapshot. It reads and decodes each file
// once, and the sites in a file share its text.
type siteReader struct {
	snapshot *index.Snapshot
	texts    map[index.FileID]string
	defs     map[index.FileID][]lang.Def
}

func newSiteReader(snapshot *index.Snapshot) *siteReader {
	return &siteReader{snapshot, map[index.FileID]string{}, map[index.FileID][]lang.Def{}}
}

// text returns "" for a file that has changed since it was indexed. Its sites then
// have only a line.
func (r *siteReader) text(f index.FileID) string {
	text, ok := r.texts[f]
	if !ok {
		raw, _ := r.snapshot.Text(f)
		text = string(raw)
		r.texts[f] = text
	}
	return text
}

// of returns the site of a definition's name, or the start of a file.
func (r *siteReader) of(ref index.DefRef) answer.Site {
	site := answer.Site{Path: r.snapshot.Path(ref.File), Position: answer.Position{Line: 1, Column: 1}}
	if ref.Def < 0 {
		return site
	}
	text, def := r.text(ref.File), r.def(ref)
	site.Line, site.Column, site.Offset = def.Line, 0, def.NameStart
	if def.NameStart > len(text) {
		return site
	}
	before, rest := text[:def.NameStart], text[def.NameStart:]
	site.Before = before[strings.LastIndexByte(before, '\n')+1:]
	site.Column = len(site.Before) + 1
	if p := r.snapshot.Provider(ref); p != nil {
		site.Name = r.firstLine(ref.File, p.At)
	} else if written := rest[:min(len(def.Name), len(rest))]; strings.EqualFold(written, def.Name) {
		site.Name = written
	}
	return site
}

func (r *siteReader) def(ref index.DefRef) lang.Def {
	if p := r.snapshot.Provider(ref); p != nil {
		return p.Def()
	}
	if r.defs[ref.File] == nil {
		r.defs[ref.File] = r.snapshot.AllDefs(ref.File)
	}
	return r.defs[ref.File][ref.Def]
}

func (r *siteReader) ofAll(refs []index.DefRef) (sites []answer.Site) {
	for _, ref := range refs {
		sites = append(sites, r.of(ref))
	}
	return sites
}

// addText sets Name and Before in a site of the graph.
func (r *siteReader) addText(site *answer.Site) {
	f, _ := r.snapshot.Lookup(site.Path)
	if text := r.text(f); site.Column > 0 && site.Offset < len(text) {
		rest := text[site.Offset:]
		site.Before = text[site.Offset-site.Column+1 : site.Offset]
		site.Name = cmp.Or(r.keyAt(f, site.Offset), rest[:len(rest)-len(strings.TrimLeftFunc(rest, isInName))])
	}
}

func isInName(r rune) bool {
	return r == '_' || r == '$' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}
