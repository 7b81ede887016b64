package main

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// An importFinder returns a function that gives the offset of the last name of
// each import of the workspace's own code. It reads the text with patterns, so
// an import that the parser loses still counts.
type importFinder func(s *index.Snapshot) func(text []byte) []int

// importFinders has one for each language whose imports can be told by a pattern.
var importFinders = map[string]importFinder{
	"csharp":    csharpImports,
	"astro":     componentImports,
	"svelte":    componentImports,
	"vue":       componentImports,
	"terraform": terraformImports,
	"elixir":    elixirImports,
	"java":      javaImports,
	"php":       phpImports,
	"ruby":      rubyImports,
	"rust":      rustImports,
	"kotlin":    jvmImports,
	"scala":     jvmImports,
	"swift":     swiftImports,
}

func checkShare(family string, find importFinder) func(*index.Snapshot, []string) error {
	return func(s *index.Snapshot, _ []string) error { return reportImports(s, filesOf(s, family), find) }
}

func reportImports(s *index.Snapshot, files []index.FileID, find importFinder) error {
	importsIn, resolved, total := find(s), 0, 0
	missed := map[graph.State][]string{}
	for _, f := range files {
		text, err := s.Text(f)
		if err != nil {
			return err
		}
		for _, offset := range importsIn(text) {
			b := graph.Of(s).At(f, text, offset)
			if b.State == graph.InText {
				continue
			}
			// A namespace or an enum's variant is found, but is no node.
			found := b.State == graph.Local && s.Language(f).Probe(text, offset).Kind == lang.ProbeImport
			if total++; b.State == graph.Bound || found {
				resolved++
			} else {
				line := text[bytes.LastIndexByte(text[:offset], '\n')+1 : b.End]
				missed[b.State] = append(missed[b.State], fmt.Sprintf("%s: %s", s.Path(f), line))
			}
		}
	}
	fmt.Printf("imports resolved: %s\n", share(resolved, total))
	for _, state := range slices.Sorted(maps.Keys(missed)) {
		fmt.Printf("%d others are %v\n", len(missed[state]), state)
		list(state.String(), missed[state])
	}
	return nil
}

// matches returns the first group of each match in the files with a suffix.
func matches(s *index.Snapshot, suffix string, pattern *regexp.Regexp) []string {
	var all []string
	for f := range s.Files() {
		if !strings.HasSuffix(s.Path(f), suffix) {
			continue
		}
		if text, err := s.Text(f); err == nil {
			for _, m := range pattern.FindAllSubmatch(text, -1) {
				all = append(all, string(m[1]))
			}
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// dottedImports finds the imports whose path starts with one of the roots.
func dottedImports(pattern *regexp.Regexp, roots []string) func([]byte) []int {
	return func(text []byte) (offsets []int) {
		for _, m := range pattern.FindAllSubmatchIndex(text, -1) {
			path := strings.ReplaceAll(string(text[m[2]:m[3]]), `\`, ".") + "."
			if slices.ContainsFunc(roots, func(root string) bool { return strings.HasPrefix(path, root+".") }) {
				offsets = append(offsets, m[3]-1)
			}
		}
		return offsets
	}
}

// javaImports takes as the workspace's own all that shares the first three
// names of one of its packages.
func javaImports(s *index.Snapshot) func([]byte) []int {
	return dottedImports(regexp.MustCompile(`(?m)^import (?:static )?(\w+(?:\.[\w$]+)*)`), packageRoots(s))
}

// packageRoots lists the first three names of each Java, Kotlin and Scala package.
func packageRoots(s *index.Snapshot) (roots []string) {
	for _, suffix := range []string{".java", ".kt", ".scala"} {
		roots = append(roots, matches(s, suffix, regexp.MustCompile(`(?m)^package (\w+(?:\.\w+){0,2})\b[.;\r\n]`))...)
	}
	return roots
}

// phpImports takes as the workspace's own all that shares the first name of one
// of its namespaces.
func phpImports(s *index.Snapshot) func([]byte) []int {
	roots := matches(s, ".php", regexp.MustCompile(`(?m)^(?:<\?php )?namespace (\w+)`))
	return dottedImports(regexp.MustCompile(`(?m)^use (?:function |const )?\\?(\w+(?:\\\w+)*)`), roots)
}

// elixirImports takes as the workspace's own all that starts with the name of one
// of its outermost modules.
func elixirImports(s *index.Snapshot) func([]byte) []int {
	roots := matches(s, ".ex", regexp.MustCompile(`(?m)^def(?:module|protocol) ([\w.]+)`))
	statements := dottedImports(regexp.MustCompile(`(?m)^\s*(?:alias|import|require|use) (\w+(?:\.\w+)*)`), roots)
	return func(text []byte) (offsets []int) {
		for _, last := range statements(text) {
			if !bytes.HasPrefix(text[last+1:], []byte(".{")) {
				offsets = append(offsets, last)
				continue
			}
			group, _, _ := bytes.Cut(text[last+3:], []byte("}"))
			for _, name := range regexp.MustCompile(`[\w.]+`).FindAllIndex(group, -1) {
				offsets = append(offsets, last+2+name[1])
			}
		}
		return offsets
	}
}

// rubyImports takes each require that names a file of the workspace. Since Rails
// needs none, it also takes each constant that such a file is named after and defines.
func rubyImports(s *index.Snapshot) func([]byte) []int {
	stems, classes := map[string]bool{}, map[string]bool{}
	for f := range s.Files() {
		if strings.HasSuffix(s.Path(f), ".rb") {
			stems[strings.ReplaceAll(lang.Stem(s.Path(f)), "_", "")] = true
		}
	}
	for _, name := range matches(s, ".rb", regexp.MustCompile(`(?m)^\s*(?:class|module) (?:\w+::)*(\w+)(?: |$)`)) {
		classes[name] = stems[strings.ToLower(name)]
	}
	require := regexp.MustCompile(`(?m)^\s*require(_relative)? ["']([\w./-]+?)(?:\.rb)?["']`)
	constant := regexp.MustCompile(`(?:^|[^\w:@$])(?:::)?((?:[A-Z]\w*::)*([A-Z]\w*))(:?)`)
	return func(text []byte) (offsets []int) {
		for _, m := range require.FindAllSubmatchIndex(text, -1) {
			file := string(text[m[4]:m[5]]) + ".rb"
			isMeant := func(f index.FileID) bool { return strings.HasSuffix("/"+s.Path(f), "/"+file) }
			if m[2] >= 0 || slices.ContainsFunc(s.Named(path.Base(file)), isMeant) {
				offsets = append(offsets, m[5]-1)
			}
		}
		for _, m := range constant.FindAllSubmatchIndex(text, -1) {
			first, _, _ := bytes.Cut(text[m[2]:m[3]], []byte("::"))
			if _, isOwn := classes[string(first)]; isOwn && classes[string(text[m[4]:m[5]])] && m[6] == m[7] {
				offsets = append(offsets, m[4])
			}
		}
		return offsets
	}
}

// csharpImports takes as the workspace's own all that shares the first name of
// one of its namespaces.
func csharpImports(s *index.Snapshot) func([]byte) []int {
	roots := matches(s, ".cs", regexp.MustCompile(`(?m)^namespace (\w+)`))
	roots = slices.DeleteFunc(roots, func(root string) bool { return root == "System" || root == "Microsoft" })
	return dottedImports(regexp.MustCompile(`(?m)^\s*(?:global )?using (?:static |\w+ = )?([\w.]+);`), roots)
}

// rustImports takes each "mod x;", and each leaf of a "use" that starts with
// crate, self, super or a package of the workspace.
func rustImports(s *index.Snapshot) func([]byte) []int {
	crates := matches(s, "Cargo.toml", regexp.MustCompile(`(?m)^\[package\]\s+name = "([\w-]+)"`))
	roots := strings.ReplaceAll(strings.Join(append(crates, "crate", "self", "super"), "|"), "-", "_")
	statement := regexp.MustCompile(`(?m)^\s*(?:pub(?:\([\w :]+\))? )?(?:mod \w+;|use (?:` + roots + `)::[^;]*;)`)
	leaf := regexp.MustCompile(`(\w+)(?: as \w+|::\*)?\s*[,;}]`)
	return func(text []byte) (offsets []int) {
		for _, m := range statement.FindAllIndex(text, -1) {
			for _, name := range leaf.FindAllSubmatchIndex(text[m[0]:m[1]], -1) {
				offsets = append(offsets, m[0]+name[2])
			}
		}
		return offsets
	}
}
