// Package message says how the texts that a program shows are kept and asked for: the formats
// of catalogs, how a key finds its message, and how a quoted text finds its key. What one
// language's frameworks write is in that language's package.
package message

import (
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/syntax"
)

// The formats of catalogs. A use names those that it can read, so that the "name" of a gettext
// call is never taken for the "name" in a file of JSON.
const (
	// Keyed is JSON, YAML, TOML, XLIFF, properties, and the literals of PHP and JavaScript.
	Keyed   = "k"
	Gettext = "g"
	Android = "a"
	Apple   = "i"
	Resx    = "x"
	ARB     = "f"
	Qt      = "q"
	// Portable is for functions such as "t", which many libraries have.
	Portable = Keyed + Gettext
)

// A Style says where a use looks for its key. That of a provider has one format and a Context,
// and for a Book the language, if its file names that inside.
type Style struct {
	Formats string
	// Book is the name of the catalog: a namespace, a domain, a table or a class.
	Book string
	// Context tells apart the messages that have one key.
	Context string
	// Loose is set if the string may be no key at all, so that finding nothing says nothing.
	Loose bool
	// Elsewhere is set if the use names a module, which need not be the nearest.
	Elsewhere bool
}

// String gives the stored form of a Style. Formats alone are such a form too.
func (s Style) String() string {
	if s.Loose {
		s.Formats += "?"
	}
	if s.Elsewhere {
		s.Formats += "!"
	}
	return strings.TrimRight(s.Formats+"\t"+s.Book+"\t"+s.Context, "\t")
}

func parseStyle(text string) (s Style) {
	s.Formats, text, _ = strings.Cut(text, "\t")
	s.Book, s.Context, _ = strings.Cut(text, "\t")
	s.Loose, s.Elsewhere = strings.Contains(s.Formats, "?"), strings.Contains(s.Formats, "!")
	return s
}

// Use records the use of a key, if any of it is known.
func Use(f *layer.File, key string, at layer.Span, style Style) {
	if strings.Trim(layer.Unfilled(key), layer.Hole+".:") != "" {
		f.Uses = append(f.Uses, layer.Use{Kind: facts.Message, Key: key, Style: style.String(), At: at})
	}
}

// UseNode is [Use] for the key that a node evaluates to.
func UseNode(r *layer.Reader, key syntax.Node, style Style) {
	Use(r.File, r.String(key), r.KeySpan(key), style)
}

// UseName is [Use] for a generated accessor, whose name is the key.
func UseName(r *layer.Reader, name syntax.Node, style Style) {
	Use(r.File, name.Text(), layer.SpanOf(name), style)
}

// Calls returns a row for the functions whose first argument is a key.
func Calls(names, formats string) layer.Row {
	return layer.Row{Calls: names, Read: layer.UseOf(facts.Message, 0, formats)}
}

// Marks returns those for the functions of a template whose first argument is a key.
func Marks(names, formats string) (marks []layer.Mark) {
	for name := range strings.FieldsSeq(names) {
		marks = append(marks, layer.Mark{After: name + "(", Read: layer.QuotedUse(facts.Message, formats)})
	}
	return marks
}

// GettextRows reads gettext's functions, which every language has under the same names.
func GettextRows() []layer.Row {
	row := func(names string, domain, context, key int) layer.Row {
		return layer.Row{Calls: names, Read: func(r *layer.Reader, c layer.Call) {
			style := Style{Formats: Gettext}
			if domain >= 0 {
				style.Book, _ = r.Literal(c.Arg(domain))
			}
			if context >= 0 {
				style.Context, _ = r.Literal(c.Arg(context))
			}
			UseNode(r, c.Arg(key), style)
		}}
	}
	const none = -1
	return []layer.Row{
		row("_ N_ n_ gettext gettext_lazy gettext_noop ugettext ugettext_lazy lazy_gettext ngettext ngettext_lazy ungettext", none, none, 0),
		row("pgettext pgettext_lazy npgettext npgettext_lazy p_ C_", none, 0, 1),
		row("dgettext dngettext", 0, none, 1),
		row("dpgettext dpngettext", 0, 1, 2),
	}
}

// AndroidRow reads "R.string.name" and its kin in a kind of node that selects a member.
func AndroidRow(members string) layer.Row {
	return layer.Row{Nodes: members, Clues: "R.string R.plurals R.array Res.string Res.plurals", Read: func(r *layer.Reader, c layer.Call) {
		owner := c.Node.First()
		if !layer.IsOneOf(r.LastName(owner), "string strings plurals array") {
			return
		}
		switch class := owner.First().Text(); {
		case class == "R" || class == "Res" || class == "MR":
			UseName(r, r.LastName(c.Node), Style{Formats: Android})
		case strings.HasSuffix(class, "R") && class != "android.R":
			UseName(r, r.LastName(c.Node), Style{Formats: Android, Elsewhere: true})
		case !owner.First().Exists() && r.Has("R."+owner.Text()): // the nested class is imported
			UseName(r, r.LastName(c.Node), Style{Formats: Android, Elsewhere: true, Loose: true})
		}
	}}
}
