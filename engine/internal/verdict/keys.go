package verdict

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sextant/engine/internal/change"
	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// This file judges the uses of routes, messages, settings and templates. The change yields the
// words of the keys that it may have taken away, and the uses of those are bound on both sides.
// The kind of key says what a loss means, and keyexcuses.go what the text around it adds.

// A keyWord names the keys that may match each other.
type keyWord struct {
	kind lang.Kind
	word string
}

// weighKeys pronounces on the uses of lost keys. It returns the files whose faults keep it from that.
func (j *judge) weighKeys() (damaged []string) {
	suspects, isSuspected := map[keyWord]bool{}, map[lang.Kind]bool{}
	for _, e := range j.Edits {
		if j.ctx.Err() != nil {
			return nil
		}
		for _, w := range j.suspectWords(e) {
			suspects[w], isSuspected[w.kind] = true, true
		}
	}
	// A key may have moved into a file that cannot be read, or have had its prefix from one.
	for kind := range isSuspected {
		for _, e := range j.Edits {
			if j.hidesKeys(e, kind) {
				maps.DeleteFunc(suspects, func(w keyWord, _ bool) bool { return w.kind == kind })
				if e.Unread == "" { // which has a warning of its own
					damaged = append(damaged, e.Path)
				}
			}
		}
	}
	var users []index.FileID
	for w := range suspects {
		users = append(users, j.after.WithKey(lang.UserKey(w.kind, w.word))...)
	}
	query := graph.KeyQuery{Wanted: func(u lang.KeyUse) bool { return suspects[keyWord{u.Kind, lang.MatchingOf(u.Kind).WordOf(u.Key)}] }}
	for _, file := range slices.Compact(j.after.SortByPath(users)) {
		if j.ctx.Err() == nil {
			j.weighKeysOf(file, query)
		}
	}
	return damaged
}

// layersOf returns what a version of a file says about keys. It is never nil.
func (s side) layersOf(v change.Version) *lang.Layers {
	if f, ok := v.File(); ok {
		return s.Layers(f)
	}
	return new(lang.Layers)
}

// suspectWords returns the words of the keys that an edit may have taken away. It binds nothing
// for an edit that leaves a file in its place.
func (j *judge) suspectWords(e *change.Edit) (words []keyWord) {
	old, existed := e.Old.File()
	if !existed || e.IsUnchanged() {
		return nil
	}
	suspect := func(kind lang.Kind, key, alias string) {
		for _, word := range lang.MatchingOf(kind).WordsOf(key, alias) {
			words = append(words, keyWord{kind, word})
		}
	}
	was, kept := j.before.layersOf(e.Old), map[declaration]int{}
	if e.IsGone() {
		for _, k := range j.before.graph.Keys(index.DefRef{File: old, Def: lang.WholeFile}) {
			suspect(k.Kind, k.Key, k.Alias)
		}
	} else if len(was.Providers)+len(was.Groups)+len(was.Mounts) > 0 {
		for _, d := range declarations(j.after.layersOf(e.New)) {
			kept[d]++
		}
	}
	for _, d := range declarations(was) {
		if kept[d]--; kept[d] < 0 {
			suspect(d.kind, d.key, d.alias)
		}
	}
	for _, p := range was.Providers {
		if _, stays := e.Hunks.Follow(p.Line); !stays && p.Under.By != 0 { // it may be in another group now
			suspect(p.Kind, p.Key, p.Alias)
		}
	}
	return words
}

// A declaration is a provider, a group or a mount, without its place in the text.
type declaration struct {
	kind               lang.Kind
	key, alias, detail string
}

func declarations(l *lang.Layers) (all []declaration) {
	add := func(kind lang.Kind, key, alias, detail string) {
		all = append(all, declaration{kind, lang.FillKey(key, func(int) string { return lang.Hole }), alias, detail})
	}
	for _, p := range l.Providers {
		add(p.Kind, p.Key, p.Alias, p.Style+p.Under.Name)
	}
	for _, g := range l.Groups {
		add(g.Kind, g.Prefix, g.AliasPrefix, "group "+g.Is.Name)
	}
	for _, m := range l.Mounts {
		add(m.Kind, m.Prefix, m.AliasPrefix, "mount "+m.Of.Name+" under "+m.Under.Name)
	}
	return all
}

// hidesKeys reports whether an edit has left a file with keys of a kind in a state that cannot be read.
func (j *judge) hidesKeys(e *change.Edit, kind lang.Kind) bool {
	if e.After != nil && lang.IsCatalog(kind, e.Path) {
		_, isIndexed := e.New.File()
		faultsBefore := 0
		if e.Before != nil {
			faultsBefore = lang.CatalogFaults(e.OldPath, e.Before)
		}
		return !isIndexed || e.Damaged || lang.CatalogFaults(e.Path, e.After) > faultsBefore
	}
	isOfKind := func(d declaration) bool { return d.kind == kind }
	declares := func(l *lang.Layers) bool { return slices.ContainsFunc(declarations(l), isOfKind) }
	_, isIndexed := e.New.File()
	return (e.Damaged || e.After != nil && !isIndexed) && (declares(j.before.layersOf(e.Old)) || declares(j.after.layersOf(e.New)))
}

// weighKeysOf judges the chosen uses in one file after the change. In an edited file, a use is
// taken for any earlier one that sought the same key in the same way.
func (j *judge) weighKeysOf(file index.FileID, query graph.KeyQuery) {
	old, existed := j.before.Lookup(j.after.Path(file))
	if e := j.Making(j.after.Path(file)); e != nil {
		old, existed = e.Old.File()
	}
	if !existed {
		return
	}
	type likeness struct {
		kind       lang.Kind
		key, style string
	}
	lost := map[likeness]lang.Provided{}
	for _, u := range j.before.graph.ChosenKeys(old, query) {
		if u.Sure && len(u.Found) > 0 && !j.isStillProvided(u.Found[0]) {
			lost[likeness{u.Kind, u.Key, u.Style}] = u.Found[0]
		}
	}
	if len(lost) == 0 {
		return
	}
	uses := j.after.graph.ChosenKeys(file, query)
	beside := neighbours{map[lang.KeySpan][]graph.BoundKey{}, map[string][]graph.BoundKey{}}
	for _, u := range uses {
		beside.byPlace[u.At], beside.byKey[u.Key] = append(beside.byPlace[u.At], u), append(beside.byKey[u.Key], u)
	}
	for _, u := range uses {
		if was, ok := lost[likeness{u.Kind, u.Key, u.Style}]; ok && j.ctx.Err() == nil {
			l := keyLoss{u, was, j.Taking(was.Path)}
			j.pronounceOnKey(j.weighLoss(l, beside), l)
		}
	}
}

// neighbours are the suspect uses of keys in one file.
type neighbours struct {
	byPlace map[lang.KeySpan][]graph.BoundKey
	byKey   map[string][]graph.BoundKey
}

// A keyLoss is a use after the change, with the provider that it has lost.
type keyLoss struct {
	graph.BoundKey
	was lang.Provided
	// edit is that of the provider's file. It is nil if the key was lost with a prefix from another.
	edit *change.Edit
}

// keysNow returns the complete keys of an old file, as the change leaves it.
func (j *judge) keysNow(old index.FileID) []lang.Provided {
	type key index.FileID
	return remembered(j, key(old), func() []lang.Provided {
		file, exists := j.fileNow(old)
		if !exists {
			return nil
		}
		keys := j.after.graph.Keys(index.DefRef{File: file, Def: lang.WholeFile})
		for i := range j.after.Layers(file).Providers {
			keys = append(keys, j.after.graph.Keys(index.ProviderRef(file, i))...)
		}
		return keys
	})
}

// isStillProvided reports whether an old provider's file has its key after the change too.
func (j *judge) isStillProvided(was lang.Provided) bool {
	type key index.FileID
	return remembered(j, key(was.Node.File), func() map[declaration]bool {
		provided := map[declaration]bool{}
		for _, k := range j.keysNow(was.Node.File) {
			provided[declaration{k.Kind, k.Key, k.Alias, k.Path}] = true
		}
		return provided
	})[declaration{was.Kind, was.Key, was.Alias, was.Path}]
}

// A keyPlace is what a key has in common with its successor. That of a file has only a kind.
type keyPlace struct {
	kind                 lang.Kind
	line                 int
	text, target, member string
}

func placeOfProvider(p *lang.Provider, line int) keyPlace {
	return keyPlace{p.Kind, line, p.Text, p.Target.Name, p.Target.Member}
}

func (j *judge) keysNowByPlace(old index.FileID) map[keyPlace][]lang.Provided {
	type key index.FileID
	return remembered(j, key(old), func() map[keyPlace][]lang.Provided {
		byPlace := map[keyPlace][]lang.Provided{}
		for _, k := range j.keysNow(old) {
			place := keyPlace{kind: k.Kind}
			if p := j.after.Provider(k.Node); p != nil {
				place = placeOfProvider(p, p.Line)
			}
			byPlace[place] = append(byPlace[place], k)
		}
		return byPlace
	})
}

func (j *judge) hunksBack(e *change.Edit) change.Hunks {
	type key *change.Edit
	return remembered(j, key(e), e.Hunks.Reversed)
}

// successor returns the key that has taken a lost one's place: that of the moved file, or the
// only likely one on the line where it stood.
func (j *judge) successor(l keyLoss) (lang.Provided, bool) {
	p := j.before.Provider(l.was.Node)
	place := keyPlace{kind: l.was.Kind}
	if p != nil {
		place = placeOfProvider(p, lineNow(l.edit, p.Line))
	}
	found := j.keysNowByPlace(l.was.Node.File)[place]
	if p != nil && l.edit != nil && l.edit.Hunks.Replacing(p.Line) >= 0 && j.hunksBack(l.edit).Replacing(place.line) < 0 {
		found = nil // the line was deleted, and this one has only moved up
	}
	if len(found) != 1 {
		return lang.Provided{}, false
	}
	return found[0], true
}

// lineNow follows a line through an edit, which may be nil. A line that was rewritten keeps its place in its hunk.
func lineNow(e *change.Edit, line int) int {
	if e == nil {
		return line
	}
	now, _ := e.Hunks.Follow(line)
	if i := e.Hunks.Replacing(line); i >= 0 && e.Hunks[i].New.Has(now+line-e.Hunks[i].Old.Start) {
		return now + line - e.Hunks[i].Old.Start
	}
	return now
}

func (j *judge) pronounceOnKey(how certainty, l keyLoss) {
	at := graph.Site{File: l.From.File, Offset: l.At.Start}
	text := j.after.version(at.File)
	if earlier, ok := j.verdicts[at]; how == sound || ok && (earlier.Broken || how == doubtful) || at.Offset >= len(text.All()) {
		return
	}
	written := text.Slice(l.At.Start, l.At.End)
	written = written[:strings.IndexAny(written+"\n", "\r\n`,")]
	opening := fmt.Sprintf("%s `%s`, ", l.EdgeKind(), written)
	if l.Kind == lang.Template && !strings.Contains(written, lastWordOf(l.Key)) { // a convention names it, and not the text
		opening = "renders a template by its own name, "
	}
	j.verdicts[at] = Verdict{
		Broken: how == proved, Use: Span{j.after.Path(at.File), at.Offset, len(written)}, Kind: l.EdgeKind(),
		Uses: lang.ShownKey(l.was.Key), Definition: j.placeOfKey(l), Message: opening + j.describeLoss(l),
	}
}

// describeLoss ends the sentence "reads `book.title`, …".
func (j *judge) describeLoss(l keyLoss) string {
	now, hasSuccessor := j.successor(l)
	switch was := lang.ShownKey(l.was.Key); {
	case l.was.Node.Def < 0 && l.edit != nil && l.edit.After != nil:
		return "whose file was moved to " + l.edit.Path
	case l.was.Node.Def < 0:
		return "whose file " + l.was.Path + " was removed"
	case l.Kind == lang.Route && !hasSuccessor:
		return fmt.Sprintf("whose route `%s` was removed", was)
	case l.Kind == lang.Route && now.Key == l.was.Key:
		return fmt.Sprintf("whose route `%s` no longer has that name", was)
	case l.Kind == lang.Route:
		return fmt.Sprintf("whose route `%s` is now `%s`", was, lang.ShownKey(now.Key))
	case hasSuccessor && now.Key != l.was.Key:
		return fmt.Sprintf("which was renamed to `%s` in %s", lang.ShownKey(now.Key), now.Path)
	}
	return "which was removed from " + l.was.Path
}

// placeOfKey returns the key that has taken a lost one's place, or else the line where that stood.
func (j *judge) placeOfKey(l keyLoss) Span {
	if now, ok := j.successor(l); ok && now.Node.Def >= 0 {
		at := j.after.Provider(now.Node).At
		return Span{now.Path, at.Start, len(j.after.version(now.Node.File).NameAt(at.Start, ""))}
	}
	p := j.before.Provider(l.was.Node)
	if l.edit == nil {
		return Span{Path: l.was.Path, Offset: cmp.Or(p, new(lang.Provider)).At.Start}
	} else if p == nil || l.edit.After == nil {
		return Span{Path: l.edit.Path}
	}
	return Span{Path: l.edit.Path, Offset: l.edit.New.Offset(lineNow(l.edit, p.Line))}
}
