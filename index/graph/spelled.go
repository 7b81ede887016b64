package graph

import (
	"slices"

	"sextant/index/lang"
)

// mentionNames holds the names under which a file's mentions are sought. A file has several
// times as many mentions as names, so a search reads the names alone.
type mentionNames struct {
	// names start with those of the file's body. One may occur twice.
	names []string
	// of holds an index into names for each mention.
	of []int32
	// first holds the first mention of each name, and next the one that follows each mention.
	first, next []int32
}

const noMention = -1

func (f *file) mentionNames() *mentionNames {
	if f.decoded.names == nil {
		f.decoded.names = kept(f.s, f.id, mentionNamesPart, f.nameMentions)
	}
	return f.decoded.names
}

func (f *file) nameMentions() *mentionNames {
	mentions := f.mentions()
	body := f.Body()
	n := &mentionNames{names: make([]string, len(body.Names)), of: make([]int32, len(mentions)), next: make([]int32, len(mentions))}
	for i, name := range body.Names {
		n.names[i] = f.scoping().Word(name)
	}
	defNames := map[int32]int32{}
	for i, m := range mentions {
		e := body.Exprs[m.Expr]
		if lang.IsNamed(e.Op) && e.Op != lang.OpAmbient { // whose name may have a path before it
			n.of[i] = e.N
		} else if known, ok := defNames[e.N]; ok && e.Op == lang.OpDef {
			n.of[i] = known
		} else if n.of[i], n.names = int32(len(n.names)), append(n.names, f.nameOf(m)); e.Op == lang.OpDef {
			defNames[e.N] = n.of[i]
		}
	}
	n.first = slices.Repeat([]int32{noMention}, len(n.names))
	for i, name := range slices.Backward(n.of) {
		n.next[i], n.first[name] = n.first[name], int32(i)
	}
	return n
}

// mentionsOf returns the mentions of a name in f, as indexes and in order.
func (f *file) mentionsOf(name string) (found []int32) {
	n := f.mentionNames()
	add := func(spelling int) {
		for i := n.first[spelling]; i != noMention; i = n.next[i] {
			found = append(found, i)
		}
	}
	if f.mentionScans++; f.mentionScans <= scansBeforeMap {
		for i, other := range n.names {
			if other == name {
				add(i)
			}
		}
	} else {
		if f.spellings == nil {
			f.spellings = make(map[string][]int, len(n.names))
			for i, name := range n.names {
				f.spellings[name] = append(f.spellings[name], i)
			}
		}
		for _, i := range f.spellings[name] {
			add(i)
		}
	}
	slices.Sort(found)
	return found
}
