package change

import (
	"bytes"
	"context"
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// A Comparison is the workspace on both sides of a change, with what differs.
type Comparison struct {
	// Before and After hold every file, as the change finds it and as it leaves it.
	Before, After *index.Snapshot
	// Edits has an entry for each file of the change, in the same order.
	Edits []*Edit

	byPath, byOldPath map[string]*Edit
}

// An Edit is a file of the change, with what differs in it. If the file is Unread, all
// but File is empty.
type Edit struct {
	File
	Old, New Version
	Hunks    Hunks
	// Defs are the definitions whose own lines differ.
	Defs []DefChange
	// NewOf gives for each old definition the new one that it has become, or -1.
	NewOf []int
	// Damaged says that the change has left syntax errors or conflict markers in the
	// file. What is missing from New may then still be in the text, so no entry of Defs
	// is a removal or a change of signature.
	Damaged bool
}

// NewComparison applies a change to a snapshot, forwards and backwards. The snapshot
// may have either version of each file.
func NewComparison(ctx context.Context, s *index.Snapshot, c *Change) (*Comparison, error) {
	all := &Comparison{byPath: map[string]*Edit{}, byOldPath: map[string]*Edit{}}
	after, before := map[string][]byte{}, map[string][]byte{}
	for _, f := range c.Files {
		e := &Edit{File: f}
		all.Edits, all.byPath[f.Path] = append(all.Edits, e), e
		if f.Before != nil {
			all.byOldPath[f.OldPath] = e
		}
		if f.Unread == "" && !holds(s, f.Path, f.After) {
			after[f.Path] = f.After
		}
		if f.Unread == "" && f.Before != nil && !e.IsUnchanged() {
			before[f.OldPath] = f.Before
		}
	}
	for _, e := range all.Edits {
		if e.OldPath != e.Path && all.byPath[e.OldPath] == nil {
			after[e.OldPath] = nil
		}
		if all.byOldPath[e.Path] == nil {
			before[e.Path] = nil
		}
	}
	all.After = s.With(after)
	all.Before = all.After.With(before)
	s.Share(len(all.Edits), func(_, i int) {
		if e := all.Edits[i]; e.Unread == "" && ctx.Err() == nil {
			e.compare(all.Before, all.After)
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return all, nil
}

// Making returns the edit that leaves a file at a path, or removes it. It is nil if the
// change does not touch that path.
func (c *Comparison) Making(path string) *Edit { return c.byPath[path] }

// Taking returns the edit of the file that was at a path before the change, or nil.
func (c *Comparison) Taking(oldPath string) *Edit { return c.byOldPath[oldPath] }

// holds reports whether a snapshot has just that text at a path, where nil is no file.
func holds(s *index.Snapshot, path string, text []byte) bool {
	f, ok := s.Lookup(path)
	if !ok || text == nil {
		return !ok && text == nil
	}
	has, err := s.Text(f)
	return err == nil && bytes.Equal(has, text)
}

func (e *Edit) compare(before, after *index.Snapshot) {
	e.Old, e.New = versionAt(before, e.OldPath, e.Before), versionAt(after, e.Path, e.After)
	e.Hunks = Compare(e.Before, e.After)
	e.Defs, e.NewOf = CompareDefs(e.Old, e.New, e.Hunks)
	// A grammar finds errors in some sound code. If the edit has made no more of them, it
	// has done harm only if it has lost a definition whose line is still there.
	isLost := func(d DefChange) bool {
		if d.New >= 0 {
			return false
		}
		_, kept := e.Hunks.Follow(e.Old.Defs[d.Old].Line)
		return kept
	}
	faults := e.New.Header().Faults
	e.Damaged = e.Before != nil && (faults > e.Old.Header().Faults || faults > 0 && slices.ContainsFunc(e.Defs, isLost))
	if e.Damaged {
		e.Defs = slices.DeleteFunc(e.Defs, func(d DefChange) bool { return d.New < 0 })
		return
	}
	hasChangedFields := slices.ContainsFunc(e.Defs, func(d DefChange) bool {
		return d.New >= 0 && e.New.Defs[d.New].Kind.IsField() || d.Old >= 0 && e.Old.Defs[d.Old].Kind.IsField()
	})
	for i, d := range e.Defs {
		if d.Old >= 0 && d.New >= 0 {
			e.Defs[i].Signature = e.compareSignatures(d, hasChangedFields)
		}
	}
}

// IsUnchanged reports whether the file was only named, and stands for itself.
func (e *Edit) IsUnchanged() bool {
	return e.Unread == "" && e.Path == e.OldPath && e.Before != nil && e.After != nil && bytes.Equal(e.Before, e.After)
}

// IsGone reports whether nothing is left at the file's old path.
func (e *Edit) IsGone() bool { return e.After == nil || e.Path != e.OldPath }

// A Version is a file before a change, or after it.
type Version struct {
	Lines
	// Defs ends with the fields, as [index.Snapshot.AllDefs] does.
	Defs []lang.Def

	// s is nil for a file that is not there, or not indexed.
	s    *index.Snapshot
	file index.FileID
}

// VersionOf reads a file of a snapshot. The text is empty if the file has changed on disk
// since the snapshot was taken.
func VersionOf(s *index.Snapshot, f index.FileID) Version {
	text, _ := s.Text(f)
	return Version{LinesOf(text), s.KeptDefs(f), s, f}
}

func versionAt(s *index.Snapshot, path string, text []byte) Version {
	if f, ok := s.Lookup(path); ok && text != nil {
		return Version{LinesOf(text), s.KeptDefs(f), s, f}
	}
	return Version{Lines: LinesOf(text)}
}

// File returns the id of the file in its snapshot, and false if that lacks it.
func (v Version) File() (index.FileID, bool) { return v.file, v.s != nil }

// Header returns the file's namespaces and imports. It is never nil.
func (v Version) Header() *lang.Header {
	if v.s == nil {
		return new(lang.Header)
	}
	type key struct{}
	return v.s.FileMemo(v.file, key{}, func() any { return lang.DecodeHeader(v.s.Links(v.file)) }).(*lang.Header)
}

// Signatures returns the file's parameters and arguments, and is never nil. The file is
// parsed once, however many snapshots share it.
func (v Version) Signatures() *lang.Signatures {
	if v.s == nil || v.text == "" {
		return new(lang.Signatures)
	}
	type key struct{}
	parse := func() any { return v.s.Language(v.file).Signatures([]byte(v.text)) }
	return v.s.FileMemo(v.file, key{}, parse).(*lang.Signatures)
}
