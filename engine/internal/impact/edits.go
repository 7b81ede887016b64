package impact

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/change"
	"sextant/engine/internal/companion"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// compare makes the snapshots on both sides of a change, and finds what differs.
func (a *assessment) compare(s *index.Snapshot, c *change.Change) (err error) {
	if a.comparison, err = change.NewComparison(a.ctx, s, c); err != nil {
		return err
	}
	a.after, a.edits = a.comparison.After, a.comparison.Edits
	// Each reason has a warning of its own, so that many images do not hide one conflict.
	unread := map[string][]string{}
	for _, e := range a.edits {
		if e.Unread != "" {
			unread[e.Unread] = append(unread[e.Unread], e.Path)
		}
	}
	for _, reason := range slices.Sorted(maps.Keys(unread)) {
		a.warnOf("only the name is known of %s ("+reason+"), so no use is checked against that part of the change", unread[reason])
	}
	return nil
}

// withRemovedFiles returns the snapshot after the change, but with the files that it has
// removed still there.
func (a *assessment) withRemovedFiles() *index.Snapshot {
	removed := map[string][]byte{}
	for _, e := range a.edits {
		if e.Unread == "" && e.After == nil {
			removed[e.Path] = e.Before
		}
	}
	return a.after.With(removed)
}

// versionOf returns a file as the change leaves it.
func (a *assessment) versionOf(f index.FileID) *change.Version {
	if a.versions[f] == nil {
		a.versions[f] = new(change.VersionOf(a.after, f))
	}
	return a.versions[f]
}

func describe(e *change.Edit) answer.ChangedFile {
	c := answer.ChangedFile{Path: e.Path, Status: answer.Modified, Line: 1, Symbols: []answer.ChangedSymbol{}}
	switch {
	case e.Before == nil:
		c.Status = answer.Added
	case e.After == nil:
		c.Status = answer.Removed
	case e.Path != e.OldPath:
		c.Status, c.OldPath = answer.Renamed, e.OldPath
	case e.IsUnchanged():
		c.Status = answer.Unchanged
	}
	if len(e.Hunks) > 0 {
		c.Line = e.Hunks[0].New.Start
	}
	for _, d := range e.Defs {
		symbol := answer.ChangedSymbol{Status: answer.Modified, SignatureChanged: d.Signature != lang.SameSignature, OnlyTypes: d.Signature == lang.TypesDiffer}
		if d.New < 0 {
			symbol.Symbol, symbol.Status = symbolOf(e.Old.Defs[d.Old]), answer.Removed
			symbol.Line, _ = e.Hunks.Follow(symbol.Line)
		} else {
			symbol.Symbol = symbolOf(e.New.Defs[d.New])
		}
		if d.Old < 0 {
			symbol.Status = answer.Added
		} else if d.Renamed {
			symbol.Status, symbol.OldName = answer.Renamed, e.Old.Defs[d.Old].Qualified()
		}
		c.Symbols = append(c.Symbols, symbol)
	}
	return c
}

// isLocal reports whether a definition is inside a function.
func isLocal(defs []lang.Def, d lang.Def) bool { return d.Parent >= 0 && defs[d.Parent].Kind.IsFunc() }

func symbolOf(d lang.Def) answer.Symbol {
	return answer.Symbol{Name: d.Qualified(), Kind: d.Kind.String(), Line: d.Line}
}

// maxSources is how many files of a change lead to others. It bounds the work, and was
// chosen by eye.
const maxSources = 50

// sources returns the edits as the signals take them, in the kept snapshot.
func (a *assessment) sources() []companion.Source {
	var sources []companion.Source
	for _, e := range a.edits {
		if f, ok := a.kept.Lookup(e.Path); ok {
			sources = append(sources, sourceOf(e, a.kept, f))
		}
	}
	if len(sources) > maxSources {
		a.warnings = append(a.warnings, fmt.Sprintf("the guesses at companions and tests follow from only %d of the %d files, those with most changed text", maxSources, len(sources)))
		size := func(s companion.Source) int {
			if s.Edit == nil {
				return 0
			}
			return int(s.Weight * float64(len(s.Edit.Added)+len(s.Edit.Removed)))
		}
		slices.SortStableFunc(sources, func(x, y companion.Source) int { return size(y) - size(x) })
		sources = sources[:maxSources]
	}
	return sources
}

func sourceOf(e *change.Edit, s *index.Snapshot, f index.FileID) companion.Source {
	source := companion.Source{File: f, Weight: 1}
	if role := s.Role(f); role != files.Source && role != files.Test {
		source.Weight = 0.3 // a changelog or a lock file goes with any change; chosen by eye
	}
	if len(e.Hunks) == 0 { // it stands for itself, or was only moved
		defs := s.Defs(f)
		for i, d := range defs {
			if !isLocal(defs, d) {
				source.Defs = append(source.Defs, i)
			}
		}
		if e.Path != e.OldPath {
			source.Edit = &companion.Edit{OldPath: e.OldPath, Removed: e.OldPath, Added: e.Path}
		}
		return source
	}
	source.Edit = &companion.Edit{OldPath: e.OldPath}
	const near = 3 // lines, as a diff shows
	var added, removed, around strings.Builder
	for _, h := range e.Hunks {
		added.WriteString(e.New.Text(h.New))
		removed.WriteString(e.Old.Text(h.Old))
		around.WriteString(e.New.Text(change.Range{Start: max(h.New.Start-near, 1), End: h.New.Start}))
		around.WriteString(e.New.Text(change.Range{Start: h.New.End, End: h.New.End + near}))
		source.Edit.Spans = append(source.Edit.Spans, companion.Span{Start: e.New.Offset(h.New.Start), End: e.New.Offset(h.New.End)})
	}
	source.Edit.Added, source.Edit.Removed, source.Edit.Around = added.String(), removed.String(), around.String()
	for _, d := range e.Defs {
		// The signals read no fields. The change of one counts as that of its type.
		if d.New >= 0 && !e.New.Defs[d.New].Kind.IsField() {
			source.Defs = append(source.Defs, d.New)
		} else if e.After == nil && !e.Old.Defs[d.Old].Kind.IsField() {
			source.Defs = append(source.Defs, d.Old) // the snapshot has kept the old text
		}
	}
	return source
}
