package layer

import (
	"bytes"
	"cmp"
	"slices"

	"sextant/index/internal/coding"
	"sextant/index/lang/internal/facts"
)

// IsEmpty reports whether the file says nothing about keys.
func (f *File) IsEmpty() bool {
	return len(f.Providers)+len(f.Uses)+len(f.Groups)+len(f.Mounts)+len(f.Constants)+len(f.References) == 0
}

// Finish orders what has been read of a text, drops repeats, and numbers the lines.
func (f *File) Finish(text []byte) {
	slices.SortStableFunc(f.Providers, func(a, b Provider) int { return cmp.Compare(a.At.Start, b.At.Start) })
	slices.SortStableFunc(f.Uses, func(a, b Use) int { return cmp.Compare(a.At.Start, b.At.Start) })
	slices.SortStableFunc(f.Constants, func(a, b Constant) int { return cmp.Compare(a.At, b.At) })
	slices.SortStableFunc(f.References, func(a, b Reference) int { return cmp.Compare(a.At, b.At) })
	f.Providers, f.Uses = slices.Compact(f.Providers), slices.Compact(f.Uses)
	linesIn := func(start, end int) int { return bytes.Count(text[start:end], []byte{'\n'}) }
	offset, line := 0, 1
	for i := range f.Providers {
		p := &f.Providers[i]
		if p.Whole == (Span{}) {
			p.Whole = p.At
		}
		p.Whole = Span{min(p.Whole.Start, p.At.Start), max(p.Whole.End, p.At.End)}
		offset, line = p.At.Start, line+linesIn(offset, p.At.Start)
		p.StartLine, p.Line, p.EndLine = line-linesIn(p.Whole.Start, offset), line, line+linesIn(offset, p.Whole.End)
	}
}

// A codec writes a File or reads one, so that one list of fields serves both. A change to
// that list needs a new format version.
type codec struct {
	reading bool
	in      coding.Decoder
	out     coding.Encoder
	// Each string is written once, and after that as its number.
	strings []string
	numbers map[string]int
}

// Encode returns the stored form of a finished File, which is nil if it is empty.
func (f *File) Encode() []byte {
	if f.IsEmpty() {
		return nil
	}
	c := &codec{numbers: map[string]int{"": 1}}
	c.file(f)
	return c.out
}

// Decode reads what [File.Encode] wrote. The result shares no bytes with data.
func Decode(data []byte) *File {
	f := new(File)
	if len(data) > 0 {
		(&codec{reading: true, in: data, strings: []string{""}}).file(f)
	}
	return f
}

func (c *codec) file(f *File) {
	each(c, &f.Providers, func(p *Provider) {
		small(c, &p.Kind)
		c.texts(&p.Key, &p.Alias, &p.Text, &p.Style)
		c.span(&p.At)
		c.span(&p.Whole)
		c.ints(&p.StartLine, &p.Line, &p.EndLine)
		c.refs(&p.Under, &p.Target)
	})
	each(c, &f.Uses, func(u *Use) {
		small(c, &u.Kind)
		c.texts(&u.Key, &u.Style)
		c.span(&u.At)
		c.refs(&u.Under)
		c.flag(&u.Tentative)
	})
	each(c, &f.Groups, func(g *Group) {
		small(c, &g.Kind)
		c.texts(&g.Prefix, &g.AliasPrefix)
		c.refs(&g.Is)
		c.flag(&g.Root)
		c.flag(&g.Dormant)
	})
	each(c, &f.Mounts, func(m *Mount) {
		small(c, &m.Kind)
		c.texts(&m.Prefix, &m.AliasPrefix)
		c.refs(&m.Of, &m.Under)
		c.flag(&m.Replaces)
	})
	each(c, &f.Constants, func(k *Constant) {
		c.ints(&k.At)
		c.texts(&k.Text)
	})
	each(c, &f.References, func(r *Reference) {
		small(c, &r.Form)
		c.texts(&r.Name, &r.Family)
		c.ints(&r.At)
	})
}

func each[T any](c *codec, list *[]T, item func(*T)) {
	n := len(*list)
	if c.ints(&n); c.reading && n > 0 {
		*list = make([]T, n)
	}
	for i := range *list {
		item(&(*list)[i])
	}
}

func small[T facts.Kind | By | Form](c *codec, value *T) {
	n := int(*value)
	c.ints(&n)
	*value = T(n)
}

func (c *codec) ints(values ...*int) {
	for _, v := range values {
		if c.reading {
			*v = c.in.Int()
		} else {
			c.out.Int(*v)
		}
	}
}

func (c *codec) flag(set *bool) {
	n := 0
	if *set {
		n = 1
	}
	c.ints(&n)
	*set = n == 1
}

func (c *codec) span(s *Span) {
	size := s.End - s.Start
	c.ints(&s.Start, &size)
	s.End = s.Start + size
}

func (c *codec) refs(refs ...*Ref) {
	for _, r := range refs {
		if small(c, &r.By); r.By != Nothing {
			c.ints(&r.At)
			c.texts(&r.Name, &r.Member)
		}
	}
}

func (c *codec) texts(texts ...*string) {
	for _, s := range texts {
		number := c.numbers[*s]
		switch c.ints(&number); {
		case c.reading && number == 0:
			*s = string(c.in.Bytes())
			c.strings = append(c.strings, *s)
		case c.reading:
			*s = c.strings[number-1]
		case number == 0:
			c.out.String(*s)
			c.numbers[*s] = len(c.numbers) + 1
		}
	}
}
