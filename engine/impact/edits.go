package impact

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"sextant/engine/internal/change"
	"sextant/engine/internal/companion"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// An edit is a file of the change, with what differs in it.
type edit struct {
	change.File
	old, now change.Version
	hunks    change.Hunks
	defs     []change.DefChange
}

// compare makes the snapshots on both sides of a change, and finds what differs.
func (a *assessment) compare(s *index.Snapshot, c *change.Change) error {
	after, removed, before := map[string][]byte{}, map[string][]byte{}, map[string][]byte{}
	var unread []string
	for _, f := range c.Files {
		e := &edit{File: f}
		a.edits, a.byPath[f.Path] = append(a.edits, e), e
		if f.Unread != "" {
			unread = append(unread, fmt.Sprintf("%s (%s)", f.Path, f.Unread))
			continue
		}
		if !holds(s, f.Path, f.After) {
			after[f.Path] = f.After
		}
		if f.After == nil {
			removed[f.Path] = f.Before
		}
		if f.Before != nil && !e.isUnchanged() {
			before[f.OldPath] = f.Before
		}
	}
	for _, e := range a.edits {
		if e.OldPath != e.Path && a.byPath[e.OldPath] == nil {
			after[e.OldPath] = nil
		}
		if _, replaced := before[e.Path]; e.OldPath != e.Path && !replaced {
			before[e.Path] = nil
		}
	}
	a.warnOf("only the name is known of %s", unread)
	a.after = s.With(after)
	a.kept, a.before = a.after.With(removed), a.after.With(before)
	for _, e := range a.edits {
		if err := a.ctx.Err(); err != nil {
			return err
		}
		if e.Unread == "" {
			e.old, e.now = version(a.before, e.OldPath, e.Before), version(a.after, e.Path, e.After)
			e.hunks = change.Compare(e.Before, e.After)
			if len(e.hunks) > 0 {
				e.defs = change.CompareDefs(e.old, e.now, e.hunks)
			}
		}
	}
	return nil
}

// holds reports whether a snapshot has just that text at a path, where nil is no file.
func holds(s *index.Snapshot, path string, text []byte) bool {
	f, ok := s.Lookup(path)
	if !ok || text == nil {
		return !ok && text == nil
	}
	has, err := s.Text(f)
	return err == nil && bytes.Equal(has, text)
}

func version(s *index.Snapshot, path string, text []byte) change.Version {
	v := change.Version{Lines: change.LinesOf(text)}
	if f, ok := s.Lookup(path); ok && text != nil {
		v.Defs = s.Defs(f)
	}
	return v
}

// versionOf returns a file as the change leaves it. Its text is empty if the file has
// changed on disk since the snapshot.
func (a *assessment) versionOf(f index.FileID) *change.Version {
	if a.versions[f] == nil {
		text, _ := a.after.Text(f)
		a.versions[f] = &change.Version{Lines: change.LinesOf(text), Defs: a.after.Defs(f)}
	}
	return a.versions[f]
}

// isUnchanged reports whether the file was only named, and stands for itself.
func (e *edit) isUnchanged() bool {
	return e.Unread == "" && e.Path == e.OldPath && e.Before != nil && e.After != nil && bytes.Equal(e.Before, e.After)
}

// isGone reports whether nothing is left at the file's old path.
func (e *edit) isGone() bool { return e.After == nil || e.Path != e.OldPath }

func (e *edit) describe() Changed {
	c := Changed{Path: e.Path, Status: Modified, Line: 1, Symbols: []ChangedSymbol{}}
	switch {
	case e.Before == nil:
		c.Status = Added
	case e.After == nil:
		c.Status = Removed
	case e.Path != e.OldPath:
		c.Status, c.OldPath = Renamed, e.OldPath
	case e.isUnchanged():
		c.Status = Unchanged
	}
	if len(e.hunks) > 0 {
		c.Line = e.hunks[0].New.Start
	}
	for _, d := range e.defs {
		symbol := ChangedSymbol{Status: Modified, SignatureChanged: d.Signature}
		if d.New < 0 {
			symbol.Symbol, symbol.Status = symbolOf(e.old.Defs[d.Old]), Removed
			symbol.Line, _ = e.hunks.Follow(symbol.Line)
		} else {
			symbol.Symbol = symbolOf(e.now.Defs[d.New])
		}
		if d.Old < 0 {
			symbol.Status = Added
		} else if d.Renamed {
			symbol.Status, symbol.OldName = Renamed, e.old.Defs[d.Old].Qualified()
		}
		c.Symbols = append(c.Symbols, symbol)
	}
	return c
}

// isLocal reports whether a definition is inside a function.
func isLocal(defs []lang.Def, d lang.Def) bool { return d.Parent >= 0 && defs[d.Parent].Kind.IsFunc() }

func symbolOf(d lang.Def) Symbol { return Symbol{d.Qualified(), d.Kind.String(), d.Line} }

// maxSources is how many files of a change lead to others. It bounds the work, and was
// chosen by eye.
const maxSources = 50

// sources returns the edits as the signals take them, in the kept snapshot.
func (a *assessment) sources() []companion.Source {
	var sources []companion.Source
	for _, e := range a.edits {
		if f, ok := a.kept.Lookup(e.Path); ok {
			sources = append(sources, e.source(a.kept, f))
		}
	}
	if len(sources) > maxSources {
		a.warnings = append(a.warnings, fmt.Sprintf("companions and tests follow from only %d of the %d files, those with most changed text", maxSources, len(sources)))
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

func (e *edit) source(s *index.Snapshot, f index.FileID) companion.Source {
	source := companion.Source{File: f, Weight: 1}
	if role := s.Role(f); role != files.Source && role != files.Test {
		source.Weight = 0.3 // a changelog or a lock file goes with any change; chosen by eye
	}
	if len(e.hunks) == 0 { // it stands for itself, or was only moved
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
	for _, h := range e.hunks {
		added.WriteString(e.now.Text(h.New))
		removed.WriteString(e.old.Text(h.Old))
		around.WriteString(e.now.Text(change.Range{Start: max(h.New.Start-near, 1), End: h.New.Start}))
		around.WriteString(e.now.Text(change.Range{Start: h.New.End, End: h.New.End + near}))
		source.Edit.Spans = append(source.Edit.Spans, companion.Span{Start: e.now.Offset(h.New.Start), End: e.now.Offset(h.New.End)})
	}
	source.Edit.Added, source.Edit.Removed, source.Edit.Around = added.String(), removed.String(), around.String()
	for _, d := range e.defs {
		if d.New >= 0 {
			source.Defs = append(source.Defs, d.New)
		} else if e.After == nil {
			source.Defs = append(source.Defs, d.Old) // the snapshot has kept the old text
		}
	}
	return source
}
