package change

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode"

	"sextant/index/lang"
)

// A DefChange is what happened to one definition.
type DefChange struct {
	// Old and New are indexes into the Defs of the versions. One is -1 for a definition
	// that was added or removed.
	Old, New int
	Renamed  bool
	// Signature says how its parameters and results differ. A Comparison sets it.
	Signature lang.Difference
}

// CompareDefs returns the definitions whose own lines differ, in order, and then those
// that were removed. A type has not changed just because a method has. newOf gives
// for each old definition the new one that it has become, or -1.
func CompareDefs(before, after Version, hunks Hunks) (changes []DefChange, newOf []int) {
	oldOf := pairDefs(before, after, hunks)
	touchedOld := before.touched(hunks, func(h Hunk) Range { return h.Old })
	touchedNew := after.touched(hunks, func(h Hunk) Range { return h.New })
	newOf = slices.Repeat([]int{-1}, len(before.Defs))
	for i, old := range oldOf {
		c := DefChange{Old: old, New: i}
		if old >= 0 {
			newOf[old] = i
			was, is := before.Defs[old], after.Defs[i]
			if !touchedOld[old] && !touchedNew[i] || was.Name == is.Name && before.source(was) == after.source(is) {
				continue
			}
			c.Renamed = was.Name != is.Name
		}
		changes = append(changes, c)
	}
	for old := range before.Defs {
		if newOf[old] < 0 {
			changes = append(changes, DefChange{Old: old, New: -1})
		}
	}
	return changes, newOf
}

// compareSignatures tells how the signature of a definition that was kept has changed.
func (e *Edit) compareSignatures(d DefChange, hasChangedFields bool) lang.Difference {
	was, is := e.Old.Defs[d.Old], e.New.Defs[d.New]
	// Most edits are to a body, and these tests spare them two parses. A type may get its
	// parameters from its fields and annotations or, where there are prototypes, from its body.
	heading := e.Old.signature(was)
	switch isAlike := heading == e.New.signature(is); {
	case !is.Kind.IsFunc() && !is.Kind.IsType(), is.Kind.IsFunc() && isAlike && strings.Contains(heading, ")"):
		return lang.SameSignature
	case is.Kind.IsType() && isAlike && !hasChangedFields && !e.New.s.Language(e.New.file).Provision().Linked &&
		e.Old.Slice(was.Start, was.NameStart) == e.New.Slice(is.Start, is.NameStart):
		return lang.SameSignature
	}
	var old lang.Forms
	wait := e.Old.s.Meanwhile(func() { old = e.Old.Signatures().Own(was) })
	defer wait()
	now := e.New.Signatures().Own(is)
	wait()
	return lang.CompareForms(old, now)
}

// pairDefs returns, for each new definition, the old one that it was, or -1. Each way
// to tell takes what the surer ones before it have left.
func pairDefs(before, after Version, hunks Hunks) []int {
	oldOf, taken := slices.Repeat([]int{-1}, len(after.Defs)), make([]bool, len(before.Defs))
	type key struct {
		prefix, name, text string
		line               int
	}
	pair := func(keyOf func(v Version, d lang.Def, old bool) (key, bool)) {
		waiting := map[key][]int{}
		for i, d := range before.Defs {
			if taken[i] {
				continue
			}
			if k, ok := keyOf(before, d, true); ok {
				k.prefix = d.Kind.Prefix()
				waiting[k] = append(waiting[k], i)
			}
		}
		for i, d := range after.Defs {
			if oldOf[i] >= 0 || len(waiting) == 0 {
				continue
			}
			k, ok := keyOf(after, d, false)
			if k.prefix = d.Kind.Prefix(); ok && len(waiting[k]) > 0 {
				oldOf[i], waiting[k] = waiting[k][0], waiting[k][1:]
				taken[oldOf[i]] = true
			}
		}
	}
	// The line of its name is unchanged, though its owner may have been renamed.
	pair(func(_ Version, d lang.Def, old bool) (key, bool) {
		line, kept := d.Line, true
		if old {
			line, kept = hunks.Follow(d.Line)
		}
		return key{name: d.Name, line: line}, kept
	})
	// It is the same overload, or at least has the same name.
	pair(func(v Version, d lang.Def, _ bool) (key, bool) {
		return key{name: d.Qualified(), text: v.signature(d)}, true
	})
	pair(func(_ Version, d lang.Def, _ bool) (key, bool) { return key{name: d.Qualified()}, true })
	reversed := hunks.Reversed()
	hunkOf := func(d lang.Def, old bool) int {
		if old {
			return hunks.Replacing(d.Line)
		}
		return reversed.Replacing(d.Line)
	}
	// It stands where the old one stood, and all but its name is the same: the whole of
	// it, or else its signature.
	for _, rest := range []func(Version, lang.Def) string{Version.afterName, Version.signature} {
		pair(func(v Version, d lang.Def, old bool) (key, bool) {
			i := hunkOf(d, old)
			return key{name: d.Owner, text: rest(v, d), line: i}, i >= 0
		})
	}
	// Only the line of its name was replaced, and it goes on as it did.
	pair(func(_ Version, d lang.Def, old bool) (key, bool) {
		i := hunkOf(d, old)
		if i < 0 {
			return key{}, false
		}
		end := hunks[i].New.End
		if old {
			end = hunks[i].Old.End
		}
		return key{name: d.Owner, line: i}, d.EndLine > end
	})
	return oldOf
}

// touched marks the innermost definition of each line, not blank, on one side of the hunks,
// and each field that is named on such a line.
func (v Version) touched(hunks Hunks, side func(Hunk) Range) []bool {
	marks, lines := make([]bool, len(v.Defs)), map[int]bool{}
	for _, h := range hunks {
		for line := side(h).Start; line < side(h).End; line++ {
			if strings.TrimSpace(v.Line(line)) == "" {
				continue
			}
			lines[line] = true
			// Several definitions may be named on one line.
			i := v.Holder(line)
			for ; i > 0 && v.Defs[i].Line == line && v.Defs[i-1].Line == line; i-- {
				marks[i] = true
			}
			if i >= 0 {
				marks[i] = true
			}
		}
	}
	for i := v.firstField(); i < len(v.Defs); i++ {
		marks[i] = lines[v.Defs[i].Line]
	}
	return marks
}

// Holder returns the innermost definition that has a line, or -1. A field holds none.
func (v Version) Holder(line int) int {
	i, _ := slices.BinarySearchFunc(v.Defs[:v.firstField()], line+1, func(d lang.Def, next int) int { return cmp.Compare(d.StartLine, next) })
	for i--; i >= 0 && v.Defs[i].EndLine < line; {
		i = v.Defs[i].Parent
	}
	return i
}

func (v Version) firstField() int {
	return sort.Search(len(v.Defs), func(i int) bool { return v.Defs[i].Kind.IsField() })
}

func (v Version) source(d lang.Def) string { return v.Slice(d.Start, d.End) }

func (v Version) afterName(d lang.Def) string { return v.Slice(d.NameStart+len(d.Name), d.End) }

// signature returns what follows a definition's name up to its body, without layout or
// comments. It goes by brackets and needs no parse, so it only hints at the real signature.
func (v Version) signature(d lang.Def) string {
	var kept strings.Builder
	rest, depth, hadParameters := v.afterName(d), 0, false
	for i := 0; i < len(rest); i++ {
		c := rest[i]
		if (c == '#' || strings.HasPrefix(rest[i:], "//")) && i > 0 && unicode.IsSpace(rune(rest[i-1])) {
			comment, _, _ := strings.Cut(rest[i:], "\n")
			i += len(comment) - 1
			continue
		}
		isBody := c == '{' || hadParameters && (c == '=' || c == ':' && strings.HasPrefix(strings.TrimLeft(rest[i+1:], " "), "return "))
		if depth == 0 && (c == '\n' || c == ';' || isBody) {
			break
		}
		switch c {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth, hadParameters = max(depth-1, 0), hadParameters || c == ')'
		}
		if !unicode.IsSpace(rune(c)) || c >= unicode.MaxASCII {
			kept.WriteByte(c)
		}
	}
	return strings.TrimSuffix(strings.ReplaceAll(kept.String(), ",)", ")"), ":")
}
