// Package layer holds the names that join the layers of an application: routes, messages,
// settings, templates and tokens. A file says that it provides or uses a key of some kind,
// and the graph joins the two when it is asked.
//
// This package is the form that frameworks fill in, and knows none of them. A [Row] reads
// code, a [Mark] reads a template, a [Catalog] reads a file of keys, and a [Placement]
// gives a file a key by its path. A [Kind] says how keys match.
package layer

import (
	"strconv"
	"strings"

	"sextant/index/lang/internal/facts"
)

// A File is what one file says about keys.
type File struct {
	// Providers and Uses are in the order of the text.
	Providers []Provider
	Uses      []Use
	Groups    []Group
	Mounts    []Mount
	Constants []Constant
	// References are in the order of the text too.
	References []Reference
}

// A Span is a range of bytes.
type Span struct{ Start, End int }

// Holds reports whether a cursor at an offset is in the span, or just after it.
func (s Span) Holds(offset int) bool { return s.Start <= offset && offset <= s.End }

// A Provider is where a key is declared.
type Provider struct {
	Kind facts.Kind
	// Key lacks the prefixes of the groups that it is Under.
	Key string
	// Alias is a second name, such as that of a named route.
	Alias string
	// Text is a message, or the value of a setting. It may be a secret.
	Text string
	// OtherTexts are a message's other forms and languages, with a [Hole] between each two. They
	// are not stored, so only a [Catalog] can give them.
	OtherTexts string
	// Style is for the Kind to read, where frameworks match keys differently.
	Style string
	// At is where the key is written, and Whole is all of the declaration.
	At, Whole Span
	// StartLine, Line and EndLine are those of Whole and At. [File.Finish] sets them.
	StartLine, Line, EndLine int
	// Under is the group that holds it. With none, Key is complete.
	Under Ref
	// Target is the code that it leads to, such as a route's handler.
	Target Ref
}

// Def describes the provider as a definition.
func (p *Provider) Def() facts.Def {
	return facts.Def{
		Name: Shown(p.Key), Kind: p.Kind, Parent: -1, Start: p.Whole.Start, End: p.Whole.End, NameStart: p.At.Start,
		StartLine: p.StartLine, Line: p.Line, EndLine: p.EndLine,
	}
}

// A Use is where a key is asked for.
type Use struct {
	Kind facts.Kind
	Key  string
	// Style is for the Kind to read, where frameworks match keys differently.
	Style string
	At    Span
	// Under may be a group, such as a client with a base URL, whose prefix the key lacks.
	Under Ref
	// Tentative says that this is a use only if Under turns out to be a group.
	Tentative bool
}

// A Group says that a variable, a function or a file holds keys, and gives them a prefix.
type Group struct {
	Kind                facts.Kind
	Is                  Ref
	Prefix, AliasPrefix string
	// Root is set if the group is complete without a Mount, as an application is. The
	// keys of any other group that is not mounted are uncertain.
	Root bool
	// Dormant is set if the group has no keys at all unless it is mounted.
	Dormant bool
}

// A Mount puts one group into another. Neither needs a [Group] of its own, and both may
// be in other files.
type Mount struct {
	Kind facts.Kind
	// Of is what is mounted. With no Under, it is mounted at the root.
	Of, Under           Ref
	Prefix, AliasPrefix string
	// Replaces is set if Prefix takes the place of the group's own.
	Replaces bool
}

// A Constant is a string that other files may build keys from.
type Constant struct {
	// At is where the name of its definition starts.
	At   int
	Text string
}

// A Ref points to code, which only the graph may be able to find. The zero Ref is none.
type Ref struct {
	By   By
	At   int
	Name string
	// Member selects a member of a Target. Of a group it only tells several apart, such as
	// the parameters of one function.
	Member string
}

// By says how a Ref is followed.
type By uint8

// The ways to follow a Ref.
const (
	Nothing      By = iota
	ByOffset        // what is declared at At in this file; it need not be a node
	ByMention       // what the Name that is written at At means
	ByEnclosure     // the innermost definition around At, decorators included
	ByFullName      // the dotted Name of a module or a type
	ByConvention    // what the language's hook for ambient names makes of Name
	ByPath          // the file at Name, below this file's folder or the nearest one above
	ByFile          // this file
	ByPlacement     // the key that a [Placement] gives to this file; with none, there is no key
	ByLabel         // the group that all files call Name
	// ByInheritance is for a Use whose Key is the value of the member Name of the type at At. It
	// stands for the uses in that type's ancestors which have a hole for the member.
	ByInheritance
	// ByFolder is for what a Mount mounts: each file at or below the path Name from the root,
	// unless a longer path is mounted that holds the file too.
	ByFolder
)

// Dot returns r with a Member.
func (r Ref) Dot(member string) Ref {
	r.Member = member
	return r
}

// Hole stands in a key for a part that is known only when the program runs.
const Hole = "\x00"

// A hole that a name fills is stored as that name's offset between these two marks, since
// the name may be another file's Constant.
const namedHoleStart, namedHoleEnd = "\x01", "\x02"

func namedHole(offset int) string { return namedHoleStart + strconv.Itoa(offset) + namedHoleEnd }

// Fill replaces each hole that a name fills by what value gives for that name's offset.
func Fill(key string, value func(offset int) string) string {
	if !strings.Contains(key, namedHoleStart) {
		return key
	}
	var filled strings.Builder
	for key != "" {
		before, rest, isNamed := strings.Cut(key, namedHoleStart)
		filled.WriteString(before)
		number, after, _ := strings.Cut(rest, namedHoleEnd)
		if offset, err := strconv.Atoi(number); isNamed && err == nil {
			filled.WriteString(value(offset))
		}
		key = after
	}
	return filled.String()
}

// Unfilled returns a key in which every hole is just [Hole].
func Unfilled(key string) string { return Fill(key, func(int) string { return Hole }) }

// IsWhole reports whether a key has no hole.
func IsWhole(key string) bool { return !strings.ContainsAny(key, Hole+namedHoleStart) }

// Shown returns a key as people see it, on one line.
func Shown(key string) string {
	return strings.ReplaceAll(strings.ReplaceAll(Unfilled(key), Hole, "{…}"), "\n", `\n`)
}

// Fits reports whether a text is a pattern in which each [Hole] is filled by one byte or more.
func Fits(pattern, text string) bool {
	pieces := strings.Split(pattern, Hole)
	text, ok := strings.CutPrefix(text, pieces[0])
	if last := len(pieces) - 1; ok && last > 0 {
		for _, piece := range pieces[1:last] {
			if ok = ok && text != ""; ok {
				_, text, ok = strings.Cut(text[1:], piece)
			}
		}
		return ok && len(text) > len(pieces[last]) && strings.HasSuffix(text, pieces[last])
	}
	return ok && text == ""
}
