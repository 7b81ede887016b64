// Package setting says how a program's settings are kept and read: which files hold them, and
// how a key or an environment variable finds them. What one language's frameworks write is in
// that language's package.
package setting

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/syntax"
)

// The stores of settings. A provider has one for its style, and a use has those that it reads.
// So a key is never joined with a namesake in a file that its framework does not load.
const (
	Environment = "e"
	// File is a file of settings for a library that lets the project choose its name.
	File = "f"
	// Default is a key that code declares.
	Default = "d"
	Spring  = "s"
	DotNet  = "n"
	Laravel = "l"
	Python  = "p"
	Helm    = "h"
	// Interpolated is the style of "${name}", which means what the path of its file says.
	Interpolated = "$"
)

// Kind says how the keys of settings match.
func Kind() *layer.Kind {
	return &layer.Kind{
		Word: word, Versions: true, TargetStandsIn: true,
		NewMatcher: func(provided []layer.Provided) layer.Matcher {
			return func(s layer.Sought) ([]layer.Provided, bool) { return match(provided, s) }
		},
		MayBe: func(reference string) bool {
			return !strings.ContainsAny(reference, " /") && (strings.ContainsAny(reference, "._:") || reference == strings.ToUpper(reference))
		},
	}
}

// squeezed drops what the spellings of one key differ in.
func squeezed(key string) string {
	return strings.Map(func(c rune) rune {
		if strings.ContainsRune("._-:", c) {
			return -1
		}
		return c
	}, strings.ToLower(key))
}

// word is the end of a key, which is all that "APP_MAX_ITEMS" and "maxItems" are sure to share.
func word(key string) string {
	const size = 4 // a key that takes a prefix has two segments, and so rarely fewer letters
	key = squeezed(key)
	return key[max(len(key)-size, 0):]
}

// variableOf spells a key as an environment variable.
func variableOf(key string) string { return strings.ToUpper(separators.Replace(key)) }

var separators = strings.NewReplacer(".", "_", "-", "_", ":", "_")

// match is never sure that a key means nothing, since the environment may hold any key.
func match(all []layer.Provided, s layer.Sought) (found []layer.Provided, sure bool) {
	all = s.Visible(all)
	keep := func(fits func(p layer.Provided) bool) []layer.Provided {
		return slices.DeleteFunc(slices.Clone(all), func(p layer.Provided) bool { return !fits(p) })
	}
	if s.Path == "" {
		return lookUp(s.Key, keep)
	}
	stores := s.Style
	if stores == Interpolated {
		stores = interpolatedFrom(s.Path)
	}
	declared := keep(func(p layer.Provided) bool {
		return p.Style != Environment && strings.Contains(stores, p.Style) && sameKey(p, s.Key) ||
			p.Style == Default && stores == Environment && (p.Key == s.Key || p.Mounts > 0 && p.Alias == s.Key)
	})
	// Each program of a workspace has its own settings, and defaults may lie anywhere in it.
	closeness := func(p layer.Provided) int { return s.Closeness(homeOf(p.Path), p.Test) }
	nearest := layer.Best(slices.DeleteFunc(slices.Clone(declared), func(p layer.Provided) bool { return isDefault(p) || closeness(p) < 0 }), closeness)
	found = slices.Concat(slices.DeleteFunc(declared, func(p layer.Provided) bool { return !isDefault(p) }), nearest)
	variables := keep(func(p layer.Provided) bool {
		return p.Style == Environment && (strings.Contains(stores, Environment) && p.Key == s.Key ||
			strings.ContainsAny(stores, Spring+DotNet) && squeezed(p.Key) == squeezed(s.Key) ||
			slices.ContainsFunc(found, func(d layer.Provided) bool { return d.Mounts > 0 && d.Alias == p.Key }))
	})
	inDotEnv := func(p layer.Provided) bool { return isDotEnv(p.Path) }
	found = append(found, layer.Best(slices.DeleteFunc(slices.Clone(variables), func(p layer.Provided) bool { return !inDotEnv(p) }), closeness)...)
	if !isCompose(s.Path) { // which is filled in before any container has its variables
		found = append(found, slices.DeleteFunc(variables, inDotEnv)...)
	}
	sortByRank(found)
	return found, len(found) > 0
}

func isDefault(p layer.Provided) bool { return p.Style == Default }

// homeOf returns a file, or its folder if that only holds variants of settings.
func homeOf(file string) string {
	if dir := path.Dir(file); path.Base(dir) == "settings" {
		return dir
	}
	return file
}

func sameKey(p layer.Provided, key string) bool {
	switch p.Style {
	case Spring: // which takes "max-size" and "maxSize" for the same
		return squeezed(p.Key) == squeezed(key) && strings.Count(p.Key, ".") == strings.Count(key, ".")
	case DotNet, File, Default:
		return strings.EqualFold(p.Key, strings.ReplaceAll(key, ":", "."))
	}
	return p.Key == key
}

// lookUp finds what a person has typed: a key, or the variable that spells one after a prefix.
func lookUp(typed string, keep func(func(layer.Provided) bool) []layer.Provided) (found []layer.Provided, sure bool) {
	isVariable := typed == variableOf(typed) || strings.Contains(typed, "__")
	found = keep(func(p layer.Provided) bool {
		return p.Key == typed || p.Alias == typed || p.Style != Environment && !isVariable && sameKey(p, typed)
	})
	// A variable that a deployment sets says less than the setting that it stands for.
	for rest, more := typed, isVariable; more && !slices.ContainsFunc(found, func(p layer.Provided) bool { return p.Style != Environment }); {
		found = append(found, keep(func(p layer.Provided) bool {
			return strings.Contains(Default+File+Spring+DotNet, p.Style) && strings.Contains(p.Key, ".") && squeezed(p.Key) == squeezed(rest)
		})...)
		_, rest, more = strings.Cut(rest, "_")
	}
	sortByRank(found)
	return found, len(found) > 0
}

// sortByRank puts code first, then the file that the others override, and variables last.
func sortByRank(found []layer.Provided) {
	rank := func(p layer.Provided) int {
		name, rank := path.Base(p.Path), 0
		switch {
		case p.Style == Default:
		case p.Style != Environment:
			rank = 1
		case strings.Contains(name, ".env") && name != ".env": // an example, which says what the variable is for
			rank = 2
		default:
			rank = 3
		}
		if p.Test {
			rank += 4
		}
		return rank
	}
	variant := func(p layer.Provided) int {
		name := path.Base(p.Path)
		if stem, _, _ := strings.Cut(name, "."); slices.Contains([]string{"default", "base", "config", "global_settings"}, stem) {
			return 0
		}
		return len(name)
	}
	slices.SortStableFunc(found, func(a, b layer.Provided) int { return cmp.Or(rank(a)-rank(b), variant(a)-variant(b)) })
}

// Use records the use of a key that is wholly known.
func Use(f *layer.File, key string, at layer.Span, stores string) {
	if key != "" && layer.IsWhole(key) && !strings.ContainsAny(key, " \n") {
		f.Uses = append(f.Uses, layer.Use{Kind: facts.Setting, Key: key, Style: stores, At: at})
	}
}

// UseNode is [Use] for the key that a node evaluates to.
func UseNode(r *layer.Reader, key syntax.Node, stores string) {
	Use(r.File, r.String(key), r.KeySpan(key), stores)
}

// Calls returns a row for the functions whose first argument is a key. The receivers are as
// in [layer.Row.On].
func Calls(names, receivers, stores string) layer.Row {
	return layer.Row{Calls: names, On: receivers, Read: func(r *layer.Reader, c layer.Call) { UseNode(r, c.Arg(0), stores) }}
}

// Declare records a key that code declares, and returns it for the row to fill in. If a
// name is given, the definition of that name stands for the key.
func Declare(r *layer.Reader, key string, at layer.Span, whole, value, name syntax.Node) *layer.Provider {
	p := layer.Provider{Kind: facts.Setting, Key: key, Style: Default, At: at, Whole: layer.SpanOf(whole), Text: value.Text()}
	if name.Exists() {
		p.Target = layer.Ref{By: layer.ByOffset, At: name.Start(), Name: name.Text()}
	}
	r.Providers = append(r.Providers, p)
	return &r.Providers[len(r.Providers)-1]
}

var overridable = layer.Ref{By: layer.ByLabel, Name: "environment"}

// Overridable says that an environment variable may take the place of a declared key.
func Overridable(p *layer.Provider) { p.Alias, p.Under = variableOf(p.Key), overridable }

// Prefix records what stands before the variables of the keys that are [Overridable].
func Prefix(r *layer.Reader, prefix string) {
	r.Mounts = append(r.Mounts, layer.Mount{Kind: facts.Setting, Of: overridable, AliasPrefix: variableOf(prefix) + "_"})
}

// Placeholders records the keys in "${a.b:default}", in a text that starts at an offset.
func Placeholders(f *layer.File, text []byte, offset int, stores string) {
	for i := 0; i+1 < len(text); i++ {
		if text[i] == '$' && text[i+1] == '{' {
			key, at := (&layer.Markup{Text: text}).Name(i+2, ".-")
			Use(f, key, layer.Span{Start: offset + at.Start, End: offset + at.End}, stores)
		}
	}
}

// NameMark reads the key that follows some text.
func NameMark(after, stores string) layer.Mark {
	return layer.Mark{After: after, Read: func(m *layer.Markup, at int) {
		key, span := m.Name(at, ".")
		Use(m.File, key, span, stores)
	}}
}

// Marks reads what one file of settings takes from another, or from the environment.
func Marks() []layer.Mark {
	return []layer.Mark{
		{After: "${", Read: func(m *layer.Markup, at int) {
			key, span := m.Name(at, ".-")
			if name, _, _ := strings.Cut(key, "-"); name == strings.ToUpper(name) { // "${PORT-80}" has a default
				key, span.End = name, span.Start+len(name)
			}
			Use(m.File, key, span, Interpolated)
		}},
		{After: "%env(", Read: func(m *layer.Markup, at int) {
			key, span := m.Name(at, ":") // Symfony's processors come first
			span.Start += strings.LastIndexByte(key, ':') + 1
			Use(m.File, string(m.Text[span.Start:span.End]), span, Environment)
		}},
		{After: "ENV[", Read: layer.QuotedUse(facts.Setting, Environment)},
		{After: "ENV.fetch(", Read: layer.QuotedUse(facts.Setting, Environment)},
		NameMark(".Values.", Helm),
	}
}
