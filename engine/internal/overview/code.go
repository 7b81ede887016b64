package overview

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// This file tells the code from the other files, and weighs it.

// A codeFile is one of the files that the parts divide.
type codeFile struct {
	id       index.FileID
	path     string
	language string
	// commits are those of the recent ones that changed it.
	commits []int
	// weight is its share of the code and of the work on it. All the weights add up to about 1.
	weight float64
}

func (v *survey) codeFile(f index.FileID) *codeFile {
	return &codeFile{id: f, path: v.s.Path(f), language: cmp.Or(v.languageOf(f), extension(v.s.Path(f)), "text")}
}

// unparsedCode has the extensions of the programs, and markup those of the templates and style
// sheets, that no grammar here reads. Any other such file is taken for settings or data.
const (
	unparsedCode = " clj cljs cljc erl hrl fs fsx groovy hs jl nix m mm ml mli pl pm ps1 r zig nim cr d el vim vb pas" +
		" f f90 s asm v sv vhd sol elm gleam res rkt lisp scm tcl awk gd glsl hlsl wgsl metal pyx graphql "
	markup = " blade html htm css scss sass less styl erb haml slim twig jinja jinja2 j2 njk liquid hbs handlebars mustache ejs pug" +
		" eex heex leex jsp cshtml razor tmpl gotmpl tpl qml xaml astro "
)

// languageOf returns the language of a file of code, or "" for any other file.
func (v *survey) languageOf(f index.FileID) string {
	if l := v.s.Language(f); l.IsCode() {
		return l.Name
	}
	if name := extension(v.s.Path(f)); isIn(unparsedCode, name) || isIn(markup, name) {
		return name
	} else if inner := extension(lang.Stem(v.s.Path(f))); isIn(markup, inner) {
		return inner // as in "show.blade.php"
	}
	return ""
}

func extension(file string) string { return strings.ToLower(strings.TrimPrefix(path.Ext(file), ".")) }

func isIn(words, word string) bool { return word != "" && strings.Contains(words, " "+word+" ") }

// otherRole is that of the settings and data among the source.
const otherRole = "other"

// sortFiles returns the code among some files, and the others by their role.
//
// Where next to none is the project's own code, as in a folder of tests or a repository of
// documents, all files count.
func (v *survey) sortFiles(all []index.FileID) (code []*codeFile, others map[string][]index.FileID) {
	own := 0
	for _, f := range all {
		if v.isOwnCode(f) {
			own++
		}
	}
	const fewest = 50 // one file in so many; chosen by eye
	counts := v.isOwnCode
	if own*fewest < len(all) {
		counts = func(index.FileID) bool { return true }
	}
	others = map[string][]index.FileID{}
	for _, f := range all {
		switch role := v.s.Role(f); {
		case counts(f):
			code = append(code, v.codeFile(f))
		case role == files.Source || role == files.Example:
			others[otherRole] = append(others[otherRole], f)
		default:
			others[role.String()] = append(others[role.String()], f)
		}
	}
	return code, others
}

// isOwnCode is true of the project's source, and of the programs among its examples and documents.
func (v *survey) isOwnCode(f index.FileID) bool {
	switch v.s.Role(f) {
	case files.Source, files.Example:
		return v.languageOf(f) != ""
	case files.Doc:
		return v.s.Language(f).IsCode()
	}
	return false
}

// recentCommits is how far back "lately" reaches.
const recentCommits = 200

// weigh sets the commits and the weight of each file, and returns how many commits it has read.
// A weight has three shares: of the files, of the bytes, and of the recent commits.
func (v *survey) weigh(code []*codeFile) (commits int) {
	byPath := make(map[string]*codeFile, len(code))
	bytes := 1
	for _, f := range code {
		byPath[f.path] = f
		bytes += v.s.Size(f.id)
	}
	work, worked := map[*codeFile]float64{}, 0
	if h := v.s.History(); h != nil {
		commits = min(h.Len(), recentCommits)
		for commit := range commits {
			var changed []*codeFile
			for path := range h.Changed(commit) {
				if f := byPath[path]; f != nil {
					changed = append(changed, f)
				}
			}
			// A commit counts once, however many files it has reformatted.
			for _, f := range changed {
				f.commits = append(f.commits, commit)
				work[f] += 1 / float64(len(changed))
			}
			worked += min(len(changed), 1)
		}
	}

	// These were chosen by eye. With only a few commits, the work says little.
	const ofFiles, ofBytes, ofWork, enoughCommits, sideline = 0.25, 0.4, 0.35, 30, 0.3
	for _, f := range code {
		size := ofFiles/float64(len(code)) + ofBytes*float64(v.s.Size(f.id))/float64(bytes)
		if v.s.Role(f.id) != files.Source || isIn(markup, f.language) {
			size *= sideline
		}
		f.weight = size + ofWork*work[f]/float64(max(worked, enoughCommits))
	}
	return commits
}

// area sums up some files.
func (v *survey) area(path string, code []*codeFile) answer.Area {
	a := answer.Area{Path: shown(path), IsFile: len(code) == 1 && code[0].path == path, Files: len(code), Languages: []answer.Word{}}
	bytes := map[string]int{}
	for _, f := range code {
		a.Bytes += v.s.Size(f.id)
		bytes[f.language] += v.s.Size(f.id)
	}
	const leastShare = 20 // a twentieth
	for _, language := range byCount(bytes) {
		if bytes[language]*leastShare >= a.Bytes {
			a.Languages = append(a.Languages, answer.Word(language))
		}
	}
	return a
}

// byCount returns the keys of a map, that with the highest count first.
func byCount[N int | float64](counts map[string]N) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), strings.Compare(a, b))
	})
}

// aside gives a line to the files of each role.
func (v *survey) aside(others map[string][]index.FileID) []answer.Aside {
	lines := []answer.Aside{}
	for _, role := range []string{files.Test.String(), files.Doc.String(), files.Generated.String(), files.Vendored.String(), otherRole} {
		group := others[role]
		if len(group) == 0 {
			continue
		}
		line := answer.Aside{Role: answer.Word(role), Files: len(group)}
		for _, f := range group {
			line.Bytes += v.s.Size(f)
		}
		tree := growTree(v.top, len(group), func(i int) (string, float64) { return v.s.Path(group[i]), 1 })
		var places []*branch
		places, line.MorePaths = v.landmarks(tree)
		for _, b := range places {
			line.Paths = append(line.Paths, answer.Word(spell(b)))
		}
		lines = append(lines, line)
	}
	return lines
}
