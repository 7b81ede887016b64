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

// A Place spells a name whose meaning scope and imports do not decide.
type Place struct {
	Site
	// Text is the line, trimmed, or the part of a long one around the name.
	Text string
}

// Places are the possible uses of a definition.
type Places struct {
	List []Place
	// More is at most how many places were left out, by the limit or to save time. Those were not parsed,
	// so some may be comments or locals. It is 0 only if List is complete.
	More int
}

// bytesPerPlace is how much code is parsed for each place that the limit allows, once one
// has been found. A common name is in the comments of hundreds of files. With a limit of
// a hundred, this many take about as long as finding the links of a much used class.
const bytesPerPlace = 4000

// Possible returns the places that spell a definition's name and may mean it: a
// member of a receiver of unknown type, a string, a template, a settings file. It
// leaves out comments, documents, generated data such as translations and lock files,
// and names known to mean this or anything else.
//
// Code of the same language comes first, source before tests. Only files whose
// path keep accepts are read, and nil accepts all. A negative limit is none.
func (g *Graph) Possible(n index.DefRef, limit int, keep func(path string) bool) Places {
	var places Places
	if n.Def == wholeFile {
		return places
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
		affordable := cost == 0 || places.List == nil || limit < 0 || (parsed+cost)/bytesPerPlace < limit
		if len(found.offsets) > 0 && len(places.List) != limit && affordable {
			all := found.places()
			taken := len(all)
			if limit >= 0 {
				taken = min(taken, limit-len(places.List))
			}
			places.List, parsed = append(places.List, all[:taken]...), parsed+cost
			places.More += len(all) - taken
		} else {
			places.More += len(found.offsets)
		}
	}
	return places
}

// doubts are where one file spells a name that the stored facts do not explain.
type doubts struct {
	offsets []int
	// places parses the file, once, and keeps those that remain in doubt.
	places func() []Place
}

// doubtsIn reads a file once for each definition, and holds no lock while it does.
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
		return doubts{offsets, sync.OnceValue(func() []Place { return placesAt(g.w.s, id, offsets) })}
	})
	return locked(g, func() any { return g.w.Memo(key{id, n}, func() any { return find }) }).(func() doubts)()
}

// mayUse returns the files in which to seek the possible uses of n, likeliest first.
func (w *workspace) mayUse(n index.DefRef, name string) []index.FileID {
	home := w.file(n.File)
	if home.isInFunction(n.Def) {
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

// isInFunction reports whether a Def is a name that only one function can see.
// Where objects need no class, a function often hands out the ones inside it.
func (f *file) isInFunction(def int) bool {
	d := &f.defs()[def]
	return d.Kind != lang.Method && d.Parent >= 0 && f.defs()[d.Parent].Kind.IsFunc() && d.Owner != "" && !f.scoping().StructuralTypes
}

// undecided keeps those offsets of n's name in f that the stored facts do not explain.
func (w *workspace) undecided(f *file, offsets []int, n index.DefRef) []int {
	if f.language.Rule == nil {
		return offsets
	}
	b := w.newBinder()
	name, decided := w.file(n.File).wordOf(n.Def), map[int]bool{}
	for _, i := range slices.Concat(f.named(name), f.named(b.def(n).Name)) {
		// The name of a variable may also be that of the member which it is taken from.
		d := &f.defs()[i]
		_, mentioned := f.mentionAt(int32(d.NameStart))
		decided[d.NameStart] = !mentioned || d.Kind.IsFunc() || f.ref(i) == n
	}
	for _, i := range f.mentionsOf(name) {
		if m := f.mentions()[i]; !f.language.SameFamily(w.file(n.File).language) || b.decides(b.meaning(f, m), n) {
			decided[int(m.Offset)] = true
		}
	}
	return slices.DeleteFunc(offsets, func(offset int) bool { return decided[offset] })
}

// decides reports whether a name that means v is known either to reach n or not to.
func (b *binder) decides(v value, n index.DefRef) bool {
	// Ruby's top-level functions are methods of every object.
	d, home := b.def(n), b.file(n.File)
	isExtension := home.isExtensionMethod(n.Def) || b.isExtension(n)
	isMember := d.Owner != "" || d.Kind == lang.Method || isExtension || home.scoping().FullNames && d.Kind.IsFunc()
	switch {
	case len(v.defs) > maxTargets, !v.known(), v.field && home.isAbstractProperty(n.Def):
		return false
	case !isMember || slices.Contains(v.targets(), n):
		return true
	case !v.found():
		return !isExtension && !b.mayHave(v, n)
	case d.Kind != lang.Method:
		return true
	}
	return !b.mayStandFor(n, v)
}

// mayHave reports whether what seems to be a library's member could be n.
func (b *binder) mayHave(member value, n index.DefRef) bool {
	receiver := member.memberOf
	if receiver == nil {
		return member.derived
	}
	if receiver.derived {
		return true
	}
	// The receiver may be of n's type, if that extends the library's.
	owner, ok := b.ownerOf(n)
	return ok && slices.ContainsFunc(b.supertypes(value{defs: []index.DefRef{owner}}), func(t value) bool {
		return (t.typeName != "" || t.element != nil) && (t.typeName == receiver.typeName && t.element == nil || receiver.element != nil)
	})
}

// mayStandFor reports whether a method could be what a member of another type means
// at run time, although it is not known to implement that.
func (b *binder) mayStandFor(method index.DefRef, member value) bool {
	scoping := b.file(method.File).scoping()
	owner, named := b.ownerOf(method)
	targets := member.targets()
	if len(targets) == 0 || targets[0].Def == wholeFile {
		return member.field && scoping.StructuralTypes
	}
	holder, ok := b.ownerOf(targets[0])
	if !ok || b.def(holder).Kind != lang.Interface && b.def(holder).Kind != lang.Type || slices.Contains(b.overridden(method), targets[0]) && named {
		return false
	}
	if scoping.ImplicitInterfaces { // either type may embed a library's, whose methods are not known
		return named && b.isImplicitInterface(holder) && b.def(owner).Kind != lang.Interface && b.shape(method) == b.shape(targets[0]) &&
			(b.hasMethodsOf(owner, holder) || b.methodSet(owner).partial)
	}
	return scoping.StructuralTypes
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

// excerptReach is how many bytes of its line a Place has on either side of the
// start of the name. It was chosen by eye.
const excerptReach = 100

func excerpt(text []byte, site Site) string {
	before := text[site.Offset-min(site.Column-1, excerptReach) : site.Offset]
	after, _, _ := bytes.Cut(text[site.Offset:min(site.Offset+excerptReach, len(text))], []byte{'\n'})
	return strings.TrimSpace(strings.ToValidUTF8(string(before)+string(after), ""))
}
