package main

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// A fitCheck judges the calls and the overrides of one snapshot.
type fitCheck struct {
	s          *index.Snapshot
	g          *graph.Graph
	texts      map[index.FileID][]byte
	signatures map[index.FileID]*lang.Signatures
	// answers has a line for each call or override, by what was judged and by the answer.
	answers map[string]map[lang.Fit][]string
}

// checkCalls needs no compiler. In code that builds, every call fits its definition, so
// each that is said not to is a fault of the rules for signatures, or of the graph.
func checkCalls(s *index.Snapshot, _ []string) error {
	c := fitCheck{s, graph.Of(s), map[index.FileID][]byte{}, map[index.FileID]*lang.Signatures{}, map[string]map[lang.Fit][]string{}}
	code := slices.DeleteFunc(s.Under(""), func(f index.FileID) bool { return !s.Language(f).IsCode() })
	for _, f := range code {
		text, err := s.Text(f)
		if err != nil {
			return err
		}
		c.texts[f], c.signatures[f] = text, s.Language(f).Signatures(text)
	}
	var sites []graph.Site
	targets := map[graph.Site][]index.DefRef{}
	for _, f := range code {
		for i := range s.Defs(f) {
			n := index.DefRef{File: f, Def: i}
			for use := range c.g.Uses(n, graph.Query{Kinds: graph.Calls}) {
				if targets[use.Site] == nil {
					sites = append(sites, use.Site)
				}
				targets[use.Site] = append(targets[use.Site], n)
			}
			if bases := c.g.Overridden(n); len(bases) > 0 && s.Defs(f)[i].Kind.IsFunc() {
				fit, reason := c.forms(n).Override(c.forms(bases...))
				c.note("overrides", graph.Site{File: f, Offset: s.Defs(f)[i].NameStart}, bases, fit, reason)
			}
		}
	}
	for _, site := range sites {
		fit, reason := c.signatures[site.File].CallAt(site.Offset).Fit(c.forms(targets[site]...))
		c.note("calls", site, targets[site], fit, reason)
	}
	for _, what := range slices.Sorted(maps.Keys(c.answers)) {
		unknown, unfit := c.answers[what][lang.FitUnknown], c.answers[what][lang.CannotFit]
		all := len(c.answers[what][lang.Fits]) + len(unknown) + len(unfit)
		fmt.Printf("%s: %d cannot fit, unknown %s\n", what, len(unfit), share(len(unknown), all))
		list("cannot fit", unfit)
		list("unknown", unknown)
	}
	return nil
}

// forms joins the forms of some definitions, with the prototypes in the files that theirs include.
func (c *fitCheck) forms(defs ...index.DefRef) (forms lang.Forms) {
	for _, n := range defs {
		var headers []*lang.Signatures
		if c.s.Language(n.File).Name == "cpp" {
			for _, f := range c.g.Imports(n.File) {
				if header := c.signatures[f]; header != nil {
					headers = append(headers, header)
				}
			}
		}
		forms = append(forms, c.signatures[n.File].Of(c.s.Defs(n.File)[n.Def], headers...)...)
	}
	return forms
}

func (c *fitCheck) note(what string, site graph.Site, targets []index.DefRef, fit lang.Fit, reason string) {
	if !isOwnCode(c.s, site.File) {
		return
	}
	if what = c.s.Language(site.File).Name + " " + what; c.answers[what] == nil {
		c.answers[what] = map[lang.Fit][]string{}
	}
	const quoted = 60 // bytes of the code
	code, _, _ := bytes.Cut(c.texts[site.File][site.Offset:], []byte("\n"))
	target := targets[0]
	c.answers[what][fit] = append(c.answers[what][fit], fmt.Sprintf("%s:%d: %.*s -> %s:%s%s %s", c.s.Path(site.File), c.g.Position(site).Line,
		quoted, code, c.s.Path(target.File), c.s.Defs(target.File)[target.Def].Qualified(), c.forms(targets...), reason))
}
