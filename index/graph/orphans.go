package graph

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
	"sextant/index/terms"
)

// This file serves a file that nothing imports. A framework or a build may still load it, so the places
// that spell its name, or a name that it defines, are its possible uses.

// maxSoughtNames is how many of such a file's definitions are sought. It was chosen by eye.
const maxSoughtNames = 32

// possibleLoaders is [Graph.Possible] for a file of code. It finds nothing if the file has an importer.
func (g *Graph) possibleLoaders(id index.FileID, limit int, keep func(path string) bool) (possible PossibleUses) {
	s := g.w.s
	for range g.Importers(id) {
		return possible
	}
	isOther := func(path string) bool { return path != s.Path(id) && (keep == nil || keep(path)) }
	for _, n := range locked(g, func() []index.DefRef { return g.w.distinctiveDefs(g.w.file(id)) }) {
		found := g.Possible(n, limit, isOther)
		if name := s.Defs(id)[n.Def].Name; len(terms.Split(name)) == 1 { // which is only worth listing as a member
			found.List, found.More = slices.DeleteFunc(found.List, func(u PossibleUse) bool { return !strings.Contains(u.Text, "."+name+"(") }), 0
		}
		possible.List, possible.More = append(possible.List, found.List...), possible.More+found.More
	}
	for _, site := range slices.Concat(g.spellingsOfFile(id), g.importsThrough(id)) {
		if text, err := s.Text(site.File); err == nil && isOther(s.Path(site.File)) {
			possible.List = append(possible.List, PossibleUse{site, g.Position(site), excerpt(text, site, g.Position(site))})
		}
	}
	// A line that makes an edge is no doubt, and one line is listed once.
	type line struct {
		file   index.FileID
		number int
	}
	seen := map[line]bool{}
	for u := range g.Uses(index.DefRef{File: id, Def: wholeFile}, Query{Kinds: Layered | Names}) {
		seen[line{u.Site.File, g.Position(u.Site).Line}] = true
	}
	possible.List = slices.DeleteFunc(possible.List, func(u PossibleUse) bool {
		defer func() { seen[line{u.File, u.Line}] = true }()
		return seen[line{u.File, u.Line}]
	})
	slices.SortStableFunc(possible.List, func(a, b PossibleUse) int {
		return cmp.Or(strings.Compare(s.Path(a.File), s.Path(b.File)), a.Offset-b.Offset)
	})
	if limit != NoLimit && len(possible.List) > limit {
		possible.List, possible.More = possible.List[:limit], possible.More+len(possible.List)-limit
	}
	return possible
}

// distinctiveDefs returns the extensions in f, and the definitions whose names have several words, if they
// have no namesake.
func (w *workspace) distinctiveDefs(f *file) (found []index.DefRef) {
	for i, d := range f.Defs()[:f.firstField()] {
		isNamesake := func(hit index.NameHit) bool { return hit.File != f.id && w.file(hit.File).Named(d.Name) != nil }
		if len(found) < maxSoughtNames && !f.IsPrivate(i) && f.reach(i) != lang.InFunction && (d.Parent < 0 || f.Defs()[d.Parent].Kind.IsType()) &&
			(len(terms.Split(d.Name)) > 1 || f.isExtensionMethod(i)) && !slices.ContainsFunc(w.s.Defining(d.Name), isNamesake) {
			found = append(found, f.ref(i))
		}
	}
	return found
}

// spellingsOfFile returns where other files have the name of one that no other shares: with its extension, or
// else in quotes or after a slash, if it has several words.
func (g *Graph) spellingsOfFile(id index.FileID) (sites []Site) {
	s := g.w.s
	base, stem := path.Base(s.Path(id)), lang.Stem(s.Path(id))
	if slices.ContainsFunc(s.Named(base), func(other index.FileID) bool { return other != id && path.Base(s.Path(other)) == base }) {
		return nil
	}
	spelling := locked(g, func() []index.FileID {
		var rarest []index.FileID
		for _, word := range terms.Words(stem) {
			if having := g.w.maySpell(word); rarest == nil || len(having) < len(rarest) {
				rarest = having
			}
		}
		return rarest
	})
	for _, other := range spelling {
		if role := s.Role(other); role == files.Doc || role == files.Generated || role == files.Vendored || strings.HasSuffix(s.Path(other), "ignore") || g.ctx.Err() != nil {
			continue
		}
		offsets := spelledAt(s, other, stem)
		if len(offsets) == 0 {
			continue
		}
		text, _ := s.Text(other) // if it has gone, no offset fits
		for _, at := range offsets {
			if at >= len(text) || lang.LooksLikeComment(string(text[bytes.LastIndexByte(text[:at], '\n')+1:at+1])) {
				continue
			}
			isMarked := at > 0 && strings.IndexByte(`"':/`, text[at-1]) >= 0 && len(terms.Split(stem)) > 1
			if isMarked || base != stem && bytes.HasPrefix(text[at:], []byte(base)) {
				sites = append(sites, Site{other, at})
			}
		}
	}
	return sites
}

// importsThrough returns one import of each file in a package, if a file stands for that package and so is run first.
func (g *Graph) importsThrough(id index.FileID) (sites []Site) {
	s := g.w.s
	if !s.Language(id).Scoping.ReExports || !slices.Contains(lang.AllConventions().FolderStems, lang.Stem(s.Path(id))) {
		return nil
	}
	for _, member := range s.Under(lang.Dir(s.Path(id))) {
		if len(sites) < maxSoughtNames && s.Language(member) == s.Language(id) {
			for u := range g.Uses(index.DefRef{File: member, Def: wholeFile}, Query{Kinds: Imports}) {
				sites = append(sites, u.Site)
				break
			}
		}
	}
	return sites
}
