package node

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/secret"
	"sextant/engine/internal/spelling"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
	"sextant/index/terms"
)

// This file finds a node's name in other styles and languages, where no edge can lead.

// The search for a common name stops at either bound, unless every spelling is wanted. Together
// they keep it to a small part of the walk from a hub.
const (
	maxSpellingFiles = 40      // that have a spelling
	maxSpellingBytes = 1 << 20 // that are read
)

// A speltName is what the search needs to know of a node.
type speltName struct {
	spelling.Name
	written string
	// owner is the type of a member, or "".
	owner string
	home  index.FileID
	line  int
	isKey bool
}

// nameOf returns false for a node whose name no other layer would spell.
func (w walker) nameOf(n index.DefRef) (speltName, bool) {
	if n.Def == wholeFile {
		return speltName{}, false
	}
	lastPart := func(dotted string) string { return dotted[strings.LastIndexAny(dotted, ".:")+1:] }
	def := w.def(n)
	name := speltName{
		written: strings.Trim(lastPart(def.Name), "$@#?!="), owner: lastPart(def.Owner),
		home: n.File, line: def.Line, isKey: w.s.Provider(n) != nil,
	}
	var ok bool
	name.Name, ok = spelling.Of(name.written)
	return name, ok && def.Kind != lang.Constructor && def.Kind != lang.Section && (!name.isKey || name.IsCompound())
}

// addSpellings lists the spellings of a graph's node, but none on a line that the graph has already.
func (w walker) addSpellings(ctx context.Context, g *answer.Graph, n index.DefRef) {
	g.Spellings = []answer.Spelling{}
	if !w.Reverse || w.MaxSpellings <= 0 {
		return
	}
	name, ok := w.nameOf(n)
	if !ok {
		return
	}
	listed := w.linesListed(g, name)
	var byFile [][]answer.Spelling
	read := 0
	for _, f := range w.maySpell(name) {
		isOver := w.MaxSpellings < math.MaxInt && (len(byFile) == maxSpellingFiles || read > maxSpellingBytes)
		if isOver || ctx.Err() != nil {
			g.Unsearched++
			continue
		}
		read += w.s.Size(f)
		// The name's own style is the graph's to judge in its own language, and is a possible use in a template.
		isUnlistedPossible := g.MorePossible > 0 && !name.isKey && !w.s.Language(f).IsCode() && w.s.Role(f) != files.Doc
		found := slices.DeleteFunc(w.spellingsIn(f, name, w.isKin(f, name) || isUnlistedPossible), func(s answer.Spelling) bool { return listed[lineOfFile{s.Path, s.Line}] })
		if len(found) > 0 {
			byFile = append(byFile, found)
		}
	}
	// Each file gives its first line before any gives its second, so that one file cannot fill the list.
	taken, room := make([]int, len(byFile)), w.MaxSpellings
	for before := 0; room != before; {
		before = room
		for i, found := range byFile {
			if room > 0 && taken[i] < len(found) {
				taken[i], room = taken[i]+1, room-1
			}
		}
	}
	for i, found := range byFile {
		g.Spellings = append(g.Spellings, found[:taken[i]]...)
		g.MoreSpellings += len(found) - taken[i]
	}
}

type lineOfFile struct {
	path string
	line int
}

func (w walker) linesListed(g *answer.Graph, name speltName) map[lineOfFile]bool {
	listed := map[lineOfFile]bool{{w.s.Path(name.home), name.line}: true}
	for _, e := range g.Edges {
		for _, site := range e.Sites {
			if e.Depth == 1 {
				listed[lineOfFile{site.Path, site.Line}] = true
			}
		}
	}
	for _, use := range g.Possible {
		listed[lineOfFile{use.Path, use.Line}] = true
	}
	return listed
}

// isKin reports whether a file is in the language that defines the name.
func (w walker) isKin(f index.FileID, name speltName) bool {
	return !name.isKey && w.s.Language(f).SameFamily(w.s.Language(name.home))
}

// maySpell returns the files to search, likeliest first.
func (w walker) maySpell(name speltName) []index.FileID {
	whole, withOwner := w.filesWith(name.Term()), w.filesWith(terms.Whole(name.owner))
	found := slices.DeleteFunc(name.MayHyphenate(w.s), func(f index.FileID) bool { return whole[f] })
	for f := range whole {
		found = append(found, f)
	}
	declaring := map[index.FileID]bool{}
	for _, style := range []string{name.Joined(""), name.Joined("_")} {
		for _, hit := range append(w.s.Defining(style), w.s.FieldsNamed(style)...) {
			declaring[hit.File] = true
		}
	}
	ranks := map[index.FileID]int{}
	found = slices.DeleteFunc(found, func(f index.FileID) bool {
		role, isKin := w.s.Role(f), w.isKin(f, name)
		// In its own language and in prose, a single word is nearly always another thing.
		if !name.IsCompound() && (isKin || role == files.Doc || w.s.Language(f).IsProse()) ||
			role == files.Vendored || role == files.Generated && !w.s.Language(f).IsCode() ||
			!strings.HasPrefix(w.s.Path(f), w.Scope) || w.TestsOnly && role != files.Test {
			return true
		}
		for _, isWorse := range [...]bool{
			role != files.Source && role != files.Test, role == files.Test, !whole[f], isKin,
			!isNamedAfter(w.s.Path(f), name.owner), !declaring[f], !withOwner[f],
		} {
			if ranks[f] *= 2; isWorse {
				ranks[f]++
			}
		}
		return false
	})
	slices.SortFunc(found, func(a, b index.FileID) int {
		return cmp.Or(ranks[a]-ranks[b], strings.Compare(w.s.Path(a), w.s.Path(b)))
	})
	return found
}

// isNamedAfter reports whether a file's name is that of a type, with at most a short word more,
// as ITask.ts and task_form.html have for Task.
func isNamedAfter(path, owner string) bool {
	const shortWord = 5 // letters
	stem, _, _ := strings.Cut(lang.Stem(path), ".")
	stem, owner = spelling.Fold(stem), spelling.Fold(owner)
	return owner != "" && strings.Contains(stem, owner) && len(stem) <= len(owner)+shortWord
}

func (w walker) filesWith(t terms.Term) map[index.FileID]bool {
	having := map[index.FileID]bool{}
	for _, p := range w.s.Postings(t) {
		having[p.File] = true
	}
	return having
}

// spellingsIn returns the first spelling on each line of a file, in any style or only in others than
// the name's own. The caller may change the result.
func (w walker) spellingsIn(f index.FileID, name speltName, inOtherOnly bool) []answer.Spelling {
	type key struct {
		written     string
		inOtherOnly bool
	}
	found, _ := w.s.FileMemo(f, key{name.written, inOtherOnly}, func() any {
		text, err := w.s.Text(f)
		if err != nil {
			return nil
		}
		return findSpellings(w.s.Path(f), string(text), name, inOtherOnly)
	}).([]answer.Spelling)
	return slices.Clone(found)
}

func findSpellings(path, text string, name speltName, inOtherOnly bool) (found []answer.Spelling) {
	var secrets []secret.Span
	var masked []string // the lines of the text; it is only searched for secrets if it has a spelling
	at, start, passed := graph.Position{Line: 1}, 0, 0
	for offset, written := range name.In(text) {
		if inOtherOnly && written == name.written {
			continue
		}
		if breaks := strings.Count(text[passed:offset], "\n"); breaks > 0 {
			at.Line, start = at.Line+breaks, strings.LastIndexByte(text[:offset], '\n')+1
		}
		passed, at.Column = offset, offset-start+1
		if len(found) > 0 && found[len(found)-1].Line == at.Line || lang.LooksLikeComment(text[start:min(offset+len(written), start+maxMaskedLine)]) {
			continue
		}
		if masked == nil {
			secrets = secret.Find(path, text)
			masked = strings.Split(secret.Replace(text, secrets), "\n")
		}
		if len(secret.Within(secrets, secret.Span{Start: offset, End: offset + len(written)})) > 0 {
			continue // even its place would tell what the secret is
		}
		s := answer.Spelling{Written: strings.Clone(written)}
		s.Site = answer.Site{Path: path, Position: answer.Position{Line: at.Line, Column: at.Column}, Offset: offset}
		if !secret.Withheld(path) {
			s.Text = partWith(masked[at.Line-1], written)
		}
		found = append(found, s)
	}
	return found
}

// partWith returns a copy of a line, or of the part of a long one around a word.
func partWith(line, word string) string {
	start := max(strings.Index(line, word)-maxMaskedLine/2, 0)
	return strings.Clone(strings.TrimSpace(strings.ToValidUTF8(line[start:min(start+maxMaskedLine, len(line))], "")))
}
