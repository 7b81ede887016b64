package related

import (
	"iter"
	"path"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/match"
	"sextant/engine/internal/retrieve"
	"sextant/index"
	"sextant/index/graph"
	"sextant/index/terms"
)

// reached yields files, each with the reason to show for it.
type reached = iter.Seq2[index.FileID, string]

// A relation is one way in which files can be next to each other.
type relation struct {
	// follow yields the files that are one step from a definition or a file.
	follow func(p *retrieve.Pool, g *graph.Graph, from index.DefRef) reached
	// mustChange says that the source among them has to change too, and so is listed
	// before everything else.
	mustChange bool
}

// relationsOf returns the relations that a type of change follows, in the order in
// which they take turns.
func relationsOf(change answer.ChangeType) []relation {
	switch change {
	case answer.AddFeature:
		return []relation{{follow: namedAlike}, {follow: sameFolder}}
	case answer.Refactor:
		return []relation{{follow: callers, mustChange: true}, {follow: importers}, {follow: called}, {follow: imports}}
	case answer.BugFix:
		return []relation{{follow: tests}, {follow: imports}}
	case answer.Test:
		return []relation{{follow: tests}}
	}
	return []relation{{follow: imports}, {follow: importers}}
}

// bestFirst yields the files of a list with one reason, the most relevant first.
func bestFirst(p *retrieve.Pool, list []index.FileID, reason string) reached {
	list = slices.Clone(list) // the graph may share this slice with other callers
	slices.SortStableFunc(list, func(a, b index.FileID) int { return byRelevance(p, a, b) })
	return withReason(slices.Values(list), reason)
}

func withReason(files iter.Seq[index.FileID], reason string) reached {
	return func(yield func(index.FileID, string) bool) {
		for f := range files {
			if !yield(f, reason) {
				return
			}
		}
	}
}

func imports(p *retrieve.Pool, g *graph.Graph, from index.DefRef) reached {
	return bestFirst(p, g.Imports(from.File), "imported by "+p.Snapshot.Path(from.File))
}

func importers(p *retrieve.Pool, g *graph.Graph, of index.DefRef) reached {
	return withReason(g.Importers(of.File), "imports "+p.Snapshot.Path(of.File))
}

func tests(p *retrieve.Pool, g *graph.Graph, of index.DefRef) reached {
	return bestFirst(p, g.Tests(of.File), "tests "+p.Snapshot.Path(of.File))
}

func called(p *retrieve.Pool, g *graph.Graph, from index.DefRef) reached {
	return bestFirst(p, calledFiles(g, from), "called by "+p.Snapshot.Path(from.File))
}

// callers yields the files that call, use or inherit from a definition.
func callers(p *retrieve.Pool, g *graph.Graph, of index.DefRef) reached {
	return func(yield func(index.FileID, string) bool) {
		defs := p.Snapshot.KeptDefs(of.File)
		for use := range g.Uses(of, graph.Query{Kinds: graph.Calls | graph.Inherits, Members: true}) {
			if use.To.Def < 0 {
				continue
			}
			if !yield(use.From.File, use.Kind.String()+" "+defs[use.To.Def].Qualified()+" in "+p.Snapshot.Path(of.File)) {
				return
			}
		}
	}
}

// sameFolder yields only files of the same type and role, since a folder also holds
// files such as .gitignore.
func sameFolder(p *retrieve.Pool, _ *graph.Graph, as index.DefRef) reached {
	name := p.Snapshot.Path(as.File)
	siblings := slices.DeleteFunc(p.Snapshot.InDir(path.Dir(name)), func(f index.FileID) bool {
		return path.Ext(name) == "" || path.Ext(p.Snapshot.Path(f)) != path.Ext(name) || p.Snapshot.Role(f) != p.Snapshot.Role(as.File)
	})
	return bestFirst(p, siblings, "in the same folder as "+name)
}

// namedAlike yields the files that have every word of a file's name in theirs.
func namedAlike(p *retrieve.Pool, _ *graph.Graph, as index.DefRef) reached {
	s := p.Snapshot
	name := s.Path(as.File)
	var list []index.FileID
	if words := terms.Split(match.FileStem(name)); len(words) > 0 {
		longest := slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) })
		for _, posting := range s.Postings(terms.Whole(longest).In(terms.Path)) {
			other := strings.ToLower(path.Base(s.Path(posting.File)))
			if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(other, word) }) {
				list = append(list, posting.File)
			}
		}
	}
	return bestFirst(p, s.SortByPath(list), "named like "+name)
}

// calledFiles returns the other files that a definition or a file calls.
func calledFiles(g *graph.Graph, from index.DefRef) []index.FileID {
	var list []index.FileID
	for _, use := range g.Dependencies(from, graph.Calls) {
		if use.To.File != from.File && !slices.Contains(list, use.To.File) {
			list = append(list, use.To.File)
		}
	}
	return list
}
