// Package trail follows the strings in a goal to code: a URL to its handler, a text from the
// screen to what shows it, and a key or an environment variable to its readers. It knows no
// framework, and nothing of what a trail is worth in a ranking.
//
// A goal that has no such string costs next to nothing here. No constant is fitted, and all were
// chosen by eye.
package trail

import (
	"context"
	"fmt"
	"math"
	"slices"

	"sextant/engine/internal/match"
	"sextant/engine/internal/query"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
)

// A Kind says what a file does with a string. Kinds are bits, so "|" makes a set of them.
type Kind uint8

// The kinds of trail.
const (
	Handles Kind = 1 << iota // it answers a URL
	Shows                    // it shows a quoted text
	Reads                    // it reads a key or a variable
	Passes                   // it only declares the route, the message or the setting

	// Ends is the set of kinds that lead to the code itself.
	Ends = Handles | Shows | Reads
)

// A Trail leads from a string in the goal to a line of a file.
type Trail struct {
	Kind Kind
	File index.FileID
	Line int
	// Strength is 1 for a string that surely leads here and nowhere else.
	Strength float64
	// Chain gives the steps in words. Text from files is between backquotes.
	Chain string
}

// A List is some trails, in the order found.
type List []Trail

// Strongest returns the first of the strongest trails of some kinds, or the zero Trail.
func (list List) Strongest(kinds Kind) (best Trail) {
	for _, t := range list {
		if t.Kind&kinds != 0 && t.Strength > best.Strength {
			best = t
		}
	}
	return best
}

// Follow returns the trails from a goal's strings. They are incomplete if ctx has ended.
func Follow(ctx context.Context, s *index.Snapshot, q *query.Query, text *match.Text) List {
	f := &follower{ctx: ctx, s: s, query: q, graph: graph.Of(s).WithContext(ctx)}
	f.followAddresses()
	f.followTexts()
	f.followTitle(text)
	f.followKeys()
	return f.found
}

// A follower is the state of one Follow.
type follower struct {
	ctx   context.Context
	s     *index.Snapshot
	query *query.Query
	graph *graph.Graph
	found List
}

// A stop is a trail that has no strength yet.
type stop struct {
	site  graph.Site
	chain string
}

// maxFiles is how many files a string may lead to. With more it says nothing of any.
const maxFiles = 16

// add records where one string leads, at the first stop in each file. The files share its
// strength. It reports whether there are any.
func (f *follower) add(kind Kind, strength float64, stops []stop) bool {
	seen := map[index.FileID]bool{}
	stops = slices.DeleteFunc(slices.Clone(stops), func(at stop) bool {
		isRepeat := seen[at.site.File]
		seen[at.site.File] = true
		return isRepeat || !f.counts(at.site.File)
	})
	if len(stops) <= maxFiles {
		for _, at := range stops {
			line := max(f.graph.Position(at.site).Line, 1)
			f.found = append(f.found, Trail{kind, at.site.File, line, strength / math.Sqrt(float64(len(stops))), at.chain})
		}
	}
	return len(stops) > 0
}

// prominence is the weight of a string by its place in the goal. A long report has many strings
// that are beside the point, so one in its body counts for less the more words it has.
func (f *follower) prominence(inTitle bool) float64 {
	const shortReport = 24 // distinct words
	if inTitle {
		return 1
	}
	return min(1, shortReport/float64(max(len(f.query.Goal.Keywords), 1)))
}

// counts reports whether a trail may lead to a file. Tests and documents repeat the strings
// of the code, and must not weaken the trail to it.
func (f *follower) counts(file index.FileID) bool {
	return f.s.Role(file) == files.Source && f.query.Allows(f.s, file)
}

// siteOf returns where a provider or a definition is written, or the start of a file.
func (f *follower) siteOf(n index.DefRef) graph.Site {
	site := graph.Site{File: n.File}
	if p := f.s.Provider(n); p != nil {
		site.Offset = p.At.Start
	} else if n.Def != lang.WholeFile {
		site.Offset = f.s.AllDefs(n.File)[n.Def].NameStart
	}
	return site
}

// describe names a key and its place, as in "the route `GET /books` (routes.rb:4)".
func (f *follower) describe(p lang.Provided) string {
	const maxKey = 60 // characters; gettext's keys are whole texts
	key := []rune(lang.ShownKey(p.Key))
	if len(key) > maxKey {
		key = append(key[:maxKey], '…')
	}
	return fmt.Sprintf("the %s `%s` (%s:%d)", p.Kind, string(key), p.Path, max(f.graph.Position(f.siteOf(p.Node)).Line, 1))
}
