package missed

import (
	"bytes"
	"context"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/lang"
)

// compound matches a name of several words, which is seldom a library's too.
var compound = regexp.MustCompile(`[a-z0-9](_[a-z]|[A-Z])|[A-Z]_[A-Z]`)

// private matches the start of a line that hides its definition from other files.
var private = regexp.MustCompile(`\b(file)?private `)

// askText draws from the names of several words that are defined once in the checkout's main
// language. The users of one are the files that spell it in code. The parser tells code from
// the rest, and nothing is bound.
//
// It leaves out what is private, since other files must mean something else by its name, and
// what only declares the types of code that is written elsewhere.
func askText(ctx context.Context, s *index.Snapshot, opts Options) (all []*Definition, _ error) {
	own := ownCode(s, mainFamily(s))
	texts, defined := map[index.FileID][]byte{}, map[string]int{}
	var candidates []*Definition
	for _, f := range own {
		text, err := s.Text(f)
		if err != nil {
			return nil, err
		}
		texts[f] = text
		for _, d := range s.AllDefs(f) {
			if d.Kind != lang.Constructor {
				defined[d.Name]++
			}
			opening := text[bytes.LastIndexByte(text[:d.NameStart], '\n')+1 : d.NameStart]
			if kindOf(d.Kind) != "" && compound.MatchString(d.Name) && !private.Match(opening) && !strings.HasSuffix(s.Path(f), ".d.ts") {
				candidates = append(candidates, definitionOf(s.Path(f), text, d))
			}
		}
	}
	shuffle(candidates, opts.Seed)
	taken := map[Kind]int{}
	for _, d := range candidates {
		if defined[d.Name] > 1 || taken[d.Kind] == opts.Count || ctx.Err() != nil {
			continue
		}
		for _, f := range own {
			if text := texts[f]; s.Path(f) != d.Path && bytes.Contains(text, []byte(d.Name)) {
				offsets := lang.WordOffsets(string(text), d.Name)
				if i := slices.IndexFunc(offsets, func(offset int) bool { return isUse(s, f, text, offset, d) }); i >= 0 {
					d.addUse(s.Path(f), 1+bytes.Count(text[:offsets[i]], []byte{'\n'}), false)
				}
			}
		}
		if len(d.Users) > 0 {
			all = append(all, d)
			taken[d.Kind]++
		}
	}
	return all, ctx.Err()
}

// isUse reports whether a name at an offset is a reference. A comment, a string and a local are
// not. Nor is a function's prototype, or a label where that may name a plain parameter.
func isUse(s *index.Snapshot, f index.FileID, text []byte, offset int, d *Definition) bool {
	language, rules := s.Language(f), s.Language(f).Provision()
	isInBody := func(other lang.Def) bool {
		return !other.Kind.IsType() && other.NameStart < offset && offset < other.End
	}
	if lang.LooksLikeComment(string(text[bytes.LastIndexByte(text[:offset], '\n')+1:offset+1])) ||
		rules.Linked && d.Kind == Function && !slices.ContainsFunc(s.Defs(f), isInBody) {
		return false
	}
	p := language.Probe(text, offset)
	isWhole := p.End-p.Start <= len(d.Name) // in Ruby, "empty?" is not "empty"
	return isWhole && (p.Kind == lang.ProbeImport || p.Kind == lang.ProbeExpr && (p.Role != lang.Argument || !rules.Dynamic))
}

func definitionOf(path string, text []byte, d lang.Def) *Definition {
	column := d.NameStart - bytes.LastIndexByte(text[:d.NameStart], '\n') - 1
	return &Definition{Path: path, Name: d.Name, Line: d.Line, Column: column, Kind: kindOf(d.Kind)}
}

// mainFamily returns the family of languages with most bytes of code.
func mainFamily(s *index.Snapshot) (main string) {
	sizes := map[string]int{}
	for _, f := range s.Under("") {
		if l := s.Language(f); isOwnCode(s, f) {
			if sizes[l.Scoping.Family] += s.Size(f); sizes[l.Scoping.Family] > sizes[main] {
				main = l.Scoping.Family
			}
		}
	}
	return main
}

func shuffle(all []*Definition, seed uint64) {
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
}
