package main

import (
	"regexp"
	"slices"
	"strings"

	"sextant/index"
)

// This file finds the imports of Kotlin, Scala and Swift, for reportImports.

// jvmImports takes as the workspace's own each import of a package that a file opens,
// or of a name that such a file declares. That leaves out what the build generates into
// those packages, such as Android's R.
func jvmImports(s *index.Snapshot) func([]byte) []int {
	packages, declared := jvmDeclarations(s)
	statement := regexp.MustCompile(`(?m)^\s*import (\w+(?:\.\w+)*)(?:\.\{([^}]*)\})?`)
	selector := regexp.MustCompile(`(\w+)(?:\s*(?:=>|as)\s*\w+)?`)
	isOwn := func(path string) bool {
		for prefix := path; prefix != ""; prefix = prefix[:max(strings.LastIndexByte(prefix, '.'), 0)] {
			if declared[prefix] {
				return true
			}
		}
		return packages[path]
	}
	return func(text []byte) (offsets []int) {
		for _, m := range statement.FindAllSubmatchIndex(text, -1) {
			path := strings.TrimSuffix(string(text[m[2]:m[3]]), "._")
			if m[4] < 0 {
				if isOwn(path) {
					offsets = append(offsets, m[2]+len(path)-1)
				}
				continue
			}
			for _, name := range selector.FindAllSubmatchIndex(text[m[4]:m[5]], -1) {
				if last := string(text[m[4]+name[2] : m[4]+name[3]]); last != "_" && isOwn(path+"."+last) {
					offsets = append(offsets, m[4]+name[2])
				}
			}
		}
		return offsets
	}
}

// jvmDeclarations returns the workspace's packages, and the full names that it declares in them.
func jvmDeclarations(s *index.Snapshot) (packages, declared map[string]bool) {
	clause := regexp.MustCompile(`(?m)^package ([\w.]+);?\s*$`)
	declaration := regexp.MustCompile(`\b(?:class|interface|enum|record|object|trait|typealias|type|def|fun|val|var) +(?:<.*?> )?(?:class )?(?:[\w.]+(?:<.*?>)?\??\.)?(\w+)`)
	packages, declared = map[string]bool{}, map[string]bool{}
	for _, f := range filesOf(s, "java") {
		text, err := s.Text(f)
		if err != nil {
			continue // reportImports fails on it
		}
		var names []string
		for _, m := range clause.FindAllSubmatch(text, -1) {
			names = append(names, string(m[1]))
		}
		pkg := strings.Join(names, ".")
		packages[pkg] = true
		for _, m := range declaration.FindAllSubmatch(text, -1) {
			declared[pkg+"."+string(m[1])] = true
		}
	}
	return packages, declared
}

// swiftImports takes as the workspace's own each module that has a folder of its name
// under one named Sources, or at the root.
func swiftImports(s *index.Snapshot) func([]byte) []int {
	var modules []string
	for _, f := range filesOf(s, "swift") {
		folders := strings.Split(s.Path(f), "/")
		modules = append(modules, folders[slices.Index(folders, "Sources")+1])
	}
	slices.Sort(modules)
	return dottedImports(regexp.MustCompile(`(?m)^\s*(?:@\w+ |public |internal )*import (?:[a-z]+ )?([\w.]+)`), slices.Compact(modules))
}
