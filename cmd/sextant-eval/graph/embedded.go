package main

import (
	"regexp"

	"sextant/index"
)

// componentImports takes each name that is imported from a relative path, or from
// one that starts with an alias of Nuxt or SvelteKit. SvelteKit generates "./$types".
func componentImports(*index.Snapshot) func([]byte) []int {
	statement := regexp.MustCompile(`(?m)^\s*import ([\w\s$,{}*]+) from ['"](?:\.\.?/[^$]|~~?/|@@?/|#shared|\$lib)`)
	name := regexp.MustCompile(`([\w$]+)\s*(?:[,}]|$)`)
	return func(text []byte) (offsets []int) {
		for _, m := range statement.FindAllSubmatchIndex(text, -1) {
			for _, n := range name.FindAllSubmatchIndex(text[m[2]:m[3]], -1) {
				offsets = append(offsets, m[2]+n[2])
			}
		}
		return offsets
	}
}

// terraformImports takes each relative source that names a folder. The files of a
// module need no imports, so the addresses of variables, locals and modules count too.
func terraformImports(*index.Snapshot) func([]byte) []int {
	pattern := regexp.MustCompile(`(?m)^\s*source\s*= "\.[^"]*(\w)"|(?:^|[^\w.-])(?:var|local|module)\.(\w)`)
	return func(text []byte) (offsets []int) {
		for _, m := range pattern.FindAllSubmatchIndex(text, -1) {
			offsets = append(offsets, max(m[2], m[4]))
		}
		return offsets
	}
}
