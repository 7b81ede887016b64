package graph

import (
	"fmt"
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// This file decodes what depends on one file's text alone. Each edit makes a new graph,
// but the decoded parts of all other files are kept. Graphs share those parts, so they
// must not be changed.

// kept is [index.Snapshot.FileMemo] with types. It returns nil if build does.
func kept[T any](s *index.Snapshot, id index.FileID, key any, build func() *T) *T {
	value, _ := s.FileMemo(id, key, func() any {
		if built := build(); built != nil {
			return built
		}
		return nil
	}).(*T)
	return value
}

// A part is the key under which some decoded facts of a file are kept.
type part uint8

const (
	headerPart part = iota
	bodyPart
	mentionsPart
	mentionNamesPart
	lineStartsPart
)

func (f *file) Header() *lang.Header {
	if f.decoded.header == nil {
		f.decoded.header = kept(f.s, f.id, headerPart, func() *lang.Header { return lang.DecodeHeader(f.s.Links(f.id)) })
	}
	return f.decoded.header
}

func (f *file) Body() *lang.Body {
	if f.decoded.body == nil {
		f.decoded.body = new(*f.keptBody()) // a copy, since mentions adds to it
	}
	return f.decoded.body
}

func (f *file) keptBody() *lang.Body {
	return kept(f.s, f.id, bodyPart, func() *lang.Body { return lang.DecodeBody(f.s.Links(f.id)) })
}

// mentions decodes the mentions of f, and adds their expressions to its body.
func (f *file) mentions() []lang.Mention {
	if f.decoded.mentions == nil {
		all := kept(f.s, f.id, mentionsPart, func() *lang.Mentions { return lang.DecodeMentions(f.s.Links(f.id), f.keptBody()) })
		body := f.Body()
		body.Names, body.Exprs, f.decoded.mentions = all.Names, all.Exprs, nonNil(all.List)
	}
	return f.decoded.mentions
}

func (f *file) Defs() []lang.Def {
	if f.decoded.defs == nil {
		f.decoded.defs = nonNil(f.s.KeptDefs(f.id))
	}
	return f.decoded.defs
}

// fromText keeps what derive makes of a file's text. The index has no text, so this reads
// the file. If that has changed since the snapshot, the result is nil and is not kept.
func fromText[T any](s *index.Snapshot, id index.FileID, key any, derive func(text []byte) []T) []T {
	list := kept(s, id, key, func() *[]T {
		text, err := s.Text(id)
		if err != nil {
			return nil
		}
		return new(derive(text))
	})
	if list == nil {
		return nil
	}
	return *list
}

// spelledAt returns where a file has a name as a whole word.
func spelledAt(s *index.Snapshot, id index.FileID, name string) []int {
	type key string
	return slices.Clone(fromText(s, id, key(name), func(text []byte) []int { return wordOffsets(text, name) }))
}

// possibleAt parses a file, and returns a possible use for each of some offsets that its
// syntax does not explain.
func possibleAt(s *index.Snapshot, id index.FileID, offsets []int) []PossibleUse {
	type key string
	uses := slices.Clone(fromText(s, id, key(fmt.Sprint(offsets)), func(text []byte) (uses []PossibleUse) {
		starts := lineStarts(text)
		for _, offset := range s.Language(id).Unexplained(text, offsets) {
			site, at := Site{id, offset}, positionAt(starts, offset)
			uses = append(uses, PossibleUse{site, at, excerpt(text, site, at)})
		}
		return uses
	}))
	for i := range uses {
		uses[i].File = id // each snapshot has its own ids
	}
	return uses
}
