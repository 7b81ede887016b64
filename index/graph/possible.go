package graph

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// A PossibleUse is a site that spells a name, where scope and imports do not decide
// what it means.
type PossibleUse struct {
	Site
	Position
	// Text is the line, trimmed, or the part of a long one around the name.
	Text string
}

// PossibleUses are the possible uses of a definition, up to a limit.
type PossibleUses struct {
	List []PossibleUse
	// More is an upper bound on the uses that were left out, by the limit or to save time.
	// Their files were not parsed, so some may be comments or locals. It is 0 only if List
	// is complete.
	More int
}

// bytesPerUse limits how much code is parsed once a possible use has been found: this
// many bytes for each use that the limit allows. A common name is in the comments of
// hundreds of files, and only parsing tells those apart. With a limit of a hundred,
// the parsing takes about as long as finding the uses of a much used class.
const bytesPerUse = 4000

// NoLimit is the limit at which [Graph.Possible] returns every possible use.
const NoLimit = -1

// Possible returns the sites that spell a definition's name and may mean it: a
// member of a receiver of unknown type, a string, a template, a settings file. It
// leaves out comments, documents, generated data such as translations and lock files,
// and names known to mean this or anything else.
//
// For a key they are the uses that may mean it, or another. For a file that nothing imports they
// spell its name, or one that it defines.
//
// Code of the same language comes first, source before tests. Only files whose
// path keep accepts are read, and nil accepts all.
func (g *Graph) Possible(n index.DefRef, limit int, keep func(path string) bool) PossibleUses {
	var possible PossibleUses
	if n.Def == wholeFile || g.w.s.Provider(n) != nil {
		if possible = g.possibleKeyUses(n, limit, keep); possible.List == nil && n.Def == wholeFile && g.w.s.Language(n.File).IsCode() {
			return g.possibleLoaders(n.File, limit, keep)
		}
		return possible
	}
	s, parsed := g.w.s, 0
	name := locked(g, func() string { return g.w.file(n.File).wordOf(n.Def) })
	for _, id := range locked(g, func() []index.FileID { return g.w.mayUse(n, name) }) {
		if g.ctx.Err() != nil {
			break
		}
		if keep != nil && !keep(s.Path(id)) {
			continue
		}
		found, cost := g.doubtsIn(id, n, name), 0
		if s.Language(id).IsCode() {
			cost = s.Size(id)
		}
		affordable := cost == 0 || possible.List == nil || limit == NoLimit || (parsed+cost)/bytesPerUse < limit
		if len(found.offsets) > 0 && len(possible.List) != limit && affordable {
			all := found.uses()
			taken := len(all)
			if limit != NoLimit {
				taken = min(taken, limit-len(possible.List))
			}
			possible.List, parsed = append(possible.List, all[:taken]...), parsed+cost
			possible.More += len(all) - taken
		} else {
			possible.More += len(found.offsets)
		}
	}
	return possible
}

// doubts are the offsets at which one file spells a name, and which the stored facts
// do not explain.
type doubts struct {
	offsets []int
	// uses parses the file, once, and keeps those that remain in doubt.
	uses func() []PossibleUse
}

// doubtsIn finds the doubts that a file has about a definition. It reads the file
// once, and holds no lock while it does.
func (g *Graph) doubtsIn(id index.FileID, n index.DefRef, name string) doubts {
	type key struct {
		file index.FileID
		of   index.DefRef
	}
	find := sync.OnceValue(func() doubts {
		offsets := spelledAt(g.w.s, id, name)
		if len(offsets) > 0 {
			offsets = locked(g, func() []int { return g.w.undecided(g.w.file(id), offsets, n) })
		}
		return doubts{offsets, sync.OnceValue(func() []PossibleUse { return possibleAt(g.w.s, id, offsets) })}
	})
	return locked(g, func() any { return g.w.Memo(key{id, n}, func() any { return find }) }).(func() doubts)()
}

// mayUse returns the files in which to seek the possible uses of n, likeliest first.
func (w *workspace) mayUse(n index.DefRef, name string) []index.FileID {
	home := w.file(n.File)
	if home.reach(n.Def) == lang.InFunction {
		return []index.FileID{n.File}
	}
	found := slices.DeleteFunc(w.maySpell(name), func(f index.FileID) bool {
		role := w.s.Role(f)
		return (role == files.Doc || role == files.Generated) && !w.file(f).language.IsCode()
	})
	order := func(id index.FileID) int {
		f, order := w.file(id), 0
		if !f.language.SameFamily(home.language) {
			order += 2
		}
		if w.s.Role(id) != files.Source {
			order++
		}
		return order
	}
	slices.SortStableFunc(w.s.SortByPath(found), func(a, b index.FileID) int { return cmp.Compare(order(a), order(b)) })
	return found
}

// reach says how code gets at a Def.
func (f *file) reach(def int) lang.Reach {
	d, reach := &f.Defs()[def], lang.ByName
	switch {
	case d.Kind != lang.Method && d.Owner != "" && d.Parent >= 0 && f.Defs()[d.Parent].Kind.IsFunc():
		reach = lang.InFunction
	case d.Kind == lang.Method || d.Owner != "":
		reach = lang.AsMember
	}
	if correct := f.hooks().Reach; correct != nil {
		return correct(d, reach)
	}
	return reach
}

// undecided keeps those offsets of n's name in f that the stored facts do not explain.
func (w *workspace) undecided(f *file, offsets []int, n index.DefRef) []int {
	for _, r := range w.references(f) {
		if i := slices.Index(offsets, r.At); i >= 0 && w.bindReference(f, r) != nil {
			offsets = slices.Delete(offsets, i, i+1)
		}
	}
	if f.language.Rule == nil {
		return offsets
	}
	b := w.newBinder()
	name, decided := w.file(n.File).wordOf(n.Def), map[int]bool{}
	for _, i := range slices.Concat(f.namesakes(name), f.namesakes(b.def(n).Name)) {
		// A Def's own name is no use, unless it is also a mention, as in "const { a } = b".
		d := &f.Defs()[i]
		_, mentioned := f.mentionAt(int32(d.NameStart))
		decided[d.NameStart] = !mentioned || d.Kind.IsFunc() || f.ref(i) == n
		if _, hasType := b.ownerOf(f.ref(i)); d.Kind == lang.Method && !hasType && b.isField(n) {
			decided[d.NameStart] = false // the method of an object literal may fill a property
		}
	}
	for _, i := range f.mentionsOf(name) {
		if m := f.mentions()[i]; !f.language.SameFamily(w.file(n.File).language) || b.decidesMention(f, m, n) {
			decided[int(m.Offset)] = true
		}
	}
	return slices.DeleteFunc(offsets, func(offset int) bool { return decided[offset] })
}

// decidesMention reports whether a mention of f is certain either to mean n or not to.
func (b *binder) decidesMention(f *file, m lang.Mention, n index.DefRef) bool {
	switch {
	case b.isField(n):
		return b.decidesField(f, m, n)
	case m.Role == lang.Argument:
		return true
	case m.Role == lang.Key: // it may still be a member with code, or a constant in the literal of a map
		return b.def(n).Owner == "" && b.def(n).Kind != lang.Constant || b.meaning(f, m).Fields != nil
	}
	return b.decides(b.meaning(f, m), n)
}

// decides reports whether a name that evaluates to v is certain either to mean n or
// not to.
func (b *binder) decides(v value, n index.DefRef) bool {
	d, home, isExtension := b.def(n), b.file(n.File), b.isExtension(n)
	isMember := isExtension || home.reach(n.Def) != lang.ByName
	switch {
	case len(v.Defs) > lang.MaxTargets, !v.Known(), v.Field && home.isAbstractProperty(n.Def):
		return false
	case !isMember || slices.Contains(v.Targets(), n):
		return true
	case !v.Found():
		return !isExtension && !b.mayHave(v, n)
	case d.Kind != lang.Method:
		return true
	}
	return !b.mayStandFor(n, v)
}

// isExtension reports whether a Def may be what a name means that is taken for a library's
// member. That is so for a function with a Receiver, and for any other extension that is
// not a true member of one of the workspace's types.
func (b *binder) isExtension(ref index.DefRef) bool {
	f, kind := b.file(ref.File), b.def(ref).Kind
	return f.hooks().Extensions != nil && !kind.IsType() && f.Signature(ref.Def).Receiver != lang.Unknown &&
		(kind.IsFunc() || !f.mayJoinType(ref.Def) || !b.receiver(f, ref.Def).Found())
}

// isAbstractProperty reports whether a Def is a property of an interface, which a
// mere field may implement.
func (f *file) isAbstractProperty(def int) bool {
	d := &f.Defs()[def]
	return f.isOverridable(def) && d.Kind != lang.Method && d.Parent >= 0 && f.Defs()[d.Parent].Kind == lang.Interface
}

// mayHave reports whether a member that was taken for a library's could be n after
// all.
func (b *binder) mayHave(member value, n index.DefRef) bool {
	receiver := member.MemberOf
	if receiver == nil {
		return member.Derived
	}
	if receiver.Derived {
		return true
	}
	// The receiver may be of n's type, if that extends the library's.
	owner, ok := b.ownerOf(n)
	return ok && slices.ContainsFunc(b.supertypes(value{Defs: []index.DefRef{owner}}), func(t value) bool {
		return (t.TypeName != "" || t.Element != nil) && (t.TypeName == receiver.TypeName && t.Element == nil || receiver.Element != nil)
	})
}

// mayStandFor reports whether a method could be what a member of another type means
// at run time, although it is not known to implement that.
func (b *binder) mayStandFor(method index.DefRef, member value) bool {
	mayStandFor := b.file(method.File).hooks().MayStandFor
	if mayStandFor == nil {
		return false
	}
	if targets := member.Targets(); len(targets) > 0 && targets[0].Def != wholeFile {
		holder, ok := b.ownerOf(targets[0])
		if !ok || b.def(holder).Kind != lang.Interface && b.def(holder).Kind != lang.Type {
			return false
		}
		// The uses of what a type's method is known to implement are indirect uses of it.
		if _, hasType := b.ownerOf(method); hasType && slices.Contains(b.overridden(method), targets[0]) {
			return false
		}
	}
	return mayStandFor(b.forHooks(), method, member)
}

// wordOffsets returns where text has name as a whole word.
func wordOffsets(text []byte, name string) []int {
	inWord := func(r rune, _ int) bool {
		return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	}
	var offsets []int
	for at, word := 0, []byte(name); name != ""; at += len(name) {
		i := bytes.Index(text[at:], word)
		if i < 0 {
			break
		}
		if at += i; !inWord(utf8.DecodeLastRune(text[:at])) && !inWord(utf8.DecodeRune(text[at+len(name):])) {
			offsets = append(offsets, at)
		}
	}
	return offsets
}

// excerptReach is how many bytes of its line a PossibleUse has on either side of the
// start of the name. It was chosen by eye.
const excerptReach = 100

func excerpt(text []byte, site Site, at Position) string {
	before := text[site.Offset-min(at.Column-1, excerptReach) : site.Offset]
	after, _, _ := bytes.Cut(text[site.Offset:min(site.Offset+excerptReach, len(text))], []byte{'\n'})
	return strings.TrimSpace(strings.ToValidUTF8(string(before)+string(after), ""))
}
