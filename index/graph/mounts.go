package graph

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/lang"
)

// This file follows groups of keys through their mounts, which may cross many files, to find
// the prefixes that complete a key.

// A groupID names a group: by where it is declared, or else by a label that all files share.
type groupID struct {
	kind   lang.Kind
	file   index.FileID
	offset int // of its name, or wholeFile
	label  string
}

// folderGroup names the group of the files at or below a path. No label starts with a hole.
func folderGroup(kind lang.Kind, folder string) groupID {
	return groupID{kind, lang.NoFile, wholeFile, lang.Hole + folder}
}

// A prefix is what stands before the keys of a group, on one way up to a root.
type prefix struct {
	key, alias string
	// uncertain is set if the way ends at no root, so that more may stand before.
	uncertain bool
	mounts    int
}

// A placedMount is a mount with the file that has it.
type placedMount struct {
	*lang.Mount
	in *file
}

// Both limits were chosen by eye to lie far beyond written code.
const (
	maxPrefixes   = 64   // of one group
	maxMountSteps = 4096 // to find those
)

// prefixesOf returns the prefixes of the keys that f puts under a group.
func (w *workspace) prefixesOf(kind lang.Kind, f *file, under lang.CodeRef) []prefix {
	switch under.By {
	case 0:
		return []prefix{{}}
	case lang.ByPlacement:
		for _, placement := range lang.Placements(kind) {
			if key, _ := placement.Key(w, f.path()); key != "" {
				return []prefix{{key: key}}
			}
		}
		return nil
	}
	id, ok := w.groupAt(kind, f, under)
	if !ok {
		return []prefix{{uncertain: true}}
	}
	type key struct {
		group groupID
		from  index.FileID
	}
	return memo(w, key{id, f.id}, func() []prefix {
		return (&climb{workspace: w, open: map[groupID]bool{}}).prefixes(id, f)
	})
}

// A climb is one search for the ways from a group up to its roots.
type climb struct {
	*workspace
	open  map[groupID]bool // the groups on the way so far
	steps int
}

// prefixes returns those of a group, which the file from refers to.
func (c *climb) prefixes(id groupID, from *file) (found []prefix) {
	if c.steps++; c.open[id] || c.steps > maxMountSteps {
		return nil
	}
	c.open[id] = true
	defer delete(c.open, id)
	own, matching := c.group(id, from), lang.MatchingOf(id.kind)
	for _, m := range c.mountsOf(id, from) {
		outer := []prefix{{uncertain: m.Under.By != 0}}
		if parent, ok := c.groupAt(id.kind, m.in, m.Under); ok {
			outer = c.prefixes(parent, m.in)
		}
		added := c.filled(m.in, m.Prefix)
		if !m.Replaces {
			added = matching.Joined(added, own.Prefix)
		}
		for _, p := range outer {
			p = prefix{matching.Joined(p.key, added), p.alias + cmp.Or(m.AliasPrefix, own.AliasPrefix), p.uncertain, p.mounts + 1}
			if len(found) < maxPrefixes && !slices.Contains(found, p) {
				found = append(found, p)
			}
		}
	}
	if found == nil && !own.Dormant {
		return []prefix{{key: own.Prefix, alias: own.AliasPrefix, uncertain: !own.Root}}
	}
	// A way that is known says more than one that ends nowhere.
	if slices.ContainsFunc(found, func(p prefix) bool { return !p.uncertain }) {
		found = slices.DeleteFunc(found, func(p prefix) bool { return p.uncertain })
	}
	return found
}

// group returns what a group's file says of it, which may be nothing. For a label that is the
// file which refers to it.
func (w *workspace) group(id groupID, from *file) lang.Group {
	home := from
	if id.file != lang.NoFile {
		home = w.file(id.file)
	}
	type key index.FileID
	return memo(w, key(home.id), func() map[groupID]lang.Group {
		groups := map[groupID]lang.Group{}
		for _, g := range w.s.Layers(home.id).Groups {
			if declared, ok := w.groupAt(g.Kind, home, g.Is); ok {
				g.Prefix = w.filled(home, g.Prefix)
				groups[declared] = g
			}
		}
		return groups
	})[id]
}

// mountsOf returns the mounts of a group. Those in tests do not count for source, and those
// of a label count only for the files that are nearest to them.
func (w *workspace) mountsOf(id groupID, from *file) []placedMount {
	type key lang.Kind
	byGroup := memo(w, key(id.kind), func() map[groupID][]placedMount {
		byGroup := map[groupID][]placedMount{}
		for _, in := range w.sortedFiles(w.WithKey(lang.MountKey(id.kind)), w.wirings()) {
			f, mounts := w.file(in), w.s.Layers(in).Mounts
			for i, m := range mounts {
				if m.Kind != id.kind {
					continue
				}
				if of, ok := w.groupAt(m.Kind, f, m.Of); ok {
					byGroup[of] = append(byGroup[of], placedMount{&mounts[i], f})
				}
			}
		}
		return byGroup
	})
	mounts := byGroup[id]
	if id.file != lang.NoFile && id.offset == wholeFile {
		for at := w.s.Path(id.file); mounts == nil && at != ""; at = lang.Dir(at) {
			mounts = byGroup[folderGroup(id.kind, at)]
		}
	}
	mounts = slices.DeleteFunc(slices.Clone(mounts), func(m placedMount) bool { return m.in.isTest() && !from.isTest() })
	if id.file == lang.NoFile {
		return lang.Best(mounts, func(m placedMount) int { return lang.Nearness(m.in.path(), from.path()) })
	}
	return mounts
}

// groupAt returns the group that f refers to.
func (w *workspace) groupAt(kind lang.Kind, f *file, ref lang.CodeRef) (groupID, bool) {
	switch ref.By {
	case lang.ByLabel:
		return groupID{kind, lang.NoFile, wholeFile, ref.Name}, true
	case lang.ByFolder:
		return folderGroup(kind, ref.Name), true
	case lang.ByOffset:
		return groupID{kind, f.id, ref.At, ref.Member}, true
	}
	nodes := w.newBinder().pointedTo(f, ref).Targets()
	if len(nodes) == 0 {
		return groupID{}, false
	}
	id := groupID{kind, nodes[0].File, wholeFile, ref.Member}
	if nodes[0].Def != wholeFile {
		id.offset = w.file(id.file).Defs()[nodes[0].Def].NameStart
	}
	return id, true
}

// pointedTo evaluates a reference of f, without its Member.
func (b *binder) pointedTo(f *file, ref lang.CodeRef) value {
	switch ref.By {
	case lang.ByMention:
		return b.namedAt(f, ref.At)
	case lang.ByEnclosure, lang.ByOffset:
		return b.valueOf(f.around(ref.At))
	case lang.ByFile:
		return b.valueOf(f.ref(wholeFile))
	case lang.ByFullName:
		names := strings.Split(ref.Name, ".")
		if !f.language.IsCode() {
			if found := b.findInAnyLanguage(names); found != nil {
				return b.valueOf(found[0])
			}
			break
		}
		if found := b.find(f.Semantics(), names); found != nil {
			return b.valueOf(found[0])
		}
		if len(names) == 1 { // a type that is in no namespace
			return b.lookup(f, lang.FileScope, ref.Name, lang.OnlyTypes)
		}
	case lang.ByConvention:
		return b.ambient(f, lang.FileScope, ref.Name)
	case lang.ByPath:
		for dir := f.path(); dir != ""; {
			dir = lang.Dir(dir)
			if id, ok := b.s.Lookup(path.Join(dir, ref.Name)); ok {
				return b.valueOf(b.file(id).ref(wholeFile))
			}
		}
	}
	return value{}
}

func (b *binder) valueOf(n index.DefRef) value {
	if n.Def == wholeFile {
		return b.file(n.File).Semantics().ModuleValue(lang.Module{File: n.File})
	}
	return value{Defs: []index.DefRef{n}}
}

// namedAt evaluates the name that starts at an offset of f. A module with a default export
// stands for that.
func (b *binder) namedAt(f *file, offset int) value {
	m, ok := f.mentionAt(int32(offset))
	if !ok {
		return value{}
	}
	if m.Role == lang.Used { // what is given as a handler may be a method
		m.Role = lang.Passed
	}
	v := b.meaning(f, m)
	if main := b.orDefaultExport(v); main.Found() {
		return main
	}
	return v
}

// around returns the innermost definition that holds an offset, or else the file.
func (f *file) around(offset int) index.DefRef {
	if !f.language.IsCode() {
		return f.ref(wholeFile)
	}
	type key struct{}
	defs := *kept(f.s, f.id, key{}, func() *[]lang.Def { return new(f.s.Defs(f.id)) })
	i, _ := slices.BinarySearchFunc(defs, offset+1, func(d lang.Def, next int) int { return cmp.Compare(d.Start, next) })
	for i--; i >= 0 && offset >= defs[i].End; {
		i = defs[i].Parent
	}
	return f.ref(i)
}
