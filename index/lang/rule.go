package lang

import (
	"iter"
	"math"
	"path"
	"strings"
)

// A File is a file of a Workspace.
type File int32

// NoFile stands for no file.
const NoFile File = -1

// A Workspace is what a Rule may ask about other files. Lists are by path.
type Workspace interface {
	Lookup(path string) (File, bool)
	Path(File) string
	IsTest(File) bool
	Header(File) *Header
	// InDir lists the files directly in a folder; "" is the root.
	InDir(dir string) []File
	// Named lists the files with a last path segment, with or without extension.
	Named(base string) []File
	WithKey(key string) []File
	HasKey(key string) bool
	// HasDir reports whether any file is under a folder.
	HasDir(dir string) bool
	// Defining lists the files that may define a name, among those whose path
	// keep accepts.
	Defining(name string, keep func(path string) bool) []File
	// TopLevel finds a name at the top level of a file's namespace.
	TopLevel(f File, space, name string) (kind Kind, private, ok bool)
	// TopLevelNames lists all such names, in any namespace.
	TopLevelNames(f File) []string
	// Memo returns the value kept under key, building it the first time.
	Memo(key any, build func() any) any
}

// A Module is something that holds names: a file, a folder or a namespace.
type Module struct {
	File  File
	Dir   string
	Space string
	// Name is what the module calls itself, where an import does not say.
	Name string
}

func fileModule(f File) Module       { return Module{File: f} }
func spaceModule(name string) Module { return Module{File: NoFile, Space: name} }

// A Rule is one language's way from names to files.
type Rule interface {
	// Locate finds the module that imp.Module names.
	Locate(w Workspace, from File, imp Import) (Module, bool)
	// Child finds a module inside another.
	Child(w Workspace, m Module, name string) (Module, bool)
	// Holders lists the files that may define a member of m, as seen from a
	// file. With no name, it lists those that importing m depends on.
	Holders(w Workspace, from File, m Module, name string) []File
	// Around lists the modules whose members need no import, innermost first.
	Around(w Workspace, from File, space string) []Module
	// Root finds a module that any code can name, such as a crate.
	Root(w Workspace, from File, space, name string) (Module, bool)
	// Preludes lists the files whose Global imports hold in a file.
	Preludes(w Workspace, from File) []File
	// Importers lists every file that may import f, in any order.
	Importers(w Workspace, f File) []File
	// Find locates a module by a full name written outside any file.
	Find(w Workspace, names []string) (Module, bool)
}

// Scoping is how a language looks up names.
type Scoping struct {
	// Family is shared by the languages that can refer to each other.
	Family string
	// ImplicitThis is set if a method sees its type's members unqualified.
	ImplicitThis bool
	// Overloads is set if functions are told apart by their parameters.
	Overloads bool
	// ClosedSpaces is set if a Space does not see the names around it.
	ClosedSpaces bool
	// ChainedImports is set if an import may start with an imported name.
	ChainedImports bool
	// FolderPackages is set if a type's methods may be in any file of its
	// folder and nowhere else.
	FolderPackages bool
	// NoConstructors is set if only a Class can be called to make a value.
	NoConstructors bool
	// ExtensionMethods is set if a static method can pass for a member of its
	// first parameter, where its class is in scope.
	ExtensionMethods bool
	// ReExports is set if an import also depends on the file that really
	// defines a re-exported name.
	ReExports bool
	// Includes is set if importing a file shows its private names too.
	Includes bool
	// Builtins are the names that the language itself provides.
	Builtins map[string]bool
}

// baseRule is the Rule of a language whose modules are single files.
type baseRule struct{}

func (baseRule) Locate(Workspace, File, Import) (Module, bool)       { return Module{}, false }
func (baseRule) Child(Workspace, Module, string) (Module, bool)      { return Module{}, false }
func (baseRule) Around(Workspace, File, string) []Module             { return nil }
func (baseRule) Root(Workspace, File, string, string) (Module, bool) { return Module{}, false }
func (baseRule) Preludes(Workspace, File) []File                     { return nil }
func (baseRule) Find(Workspace, []string) (Module, bool)             { return Module{}, false }

func (baseRule) Holders(_ Workspace, _ File, m Module, _ string) []File {
	if m.File == NoFile {
		return nil
	}
	return []File{m.File}
}

// memo is Workspace.Memo with types.
func memo[T any](w Workspace, key any, build func() T) T {
	return w.Memo(key, func() any { return build() }).(T)
}

// Dir returns the folder of a path, which is "" at the root.
func Dir(file string) string { return file[:max(strings.LastIndexByte(file, '/'), 0)] }

// join is path.Join with "" for the root.
func join(elements ...string) string {
	if joined := path.Join(elements...); joined != "." {
		return joined
	}
	return ""
}

// moduleStem returns the last name in a module's path.
func moduleStem(module string) string {
	if i := strings.LastIndexByte(module, '/'); i >= 0 {
		stem, _, _ := strings.Cut(module[i+1:], ".")
		return stem
	}
	return lastName(module)
}

// ancestors yields a folder and those above it, ending with the root.
func ancestors(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && dir != "" {
			dir = Dir(dir)
		}
	}
}

// isUnder reports whether a path is dir or lies below it.
func isUnder(file, dir string) bool {
	rest, ok := strings.CutPrefix(file, dir)
	return ok && (dir == "" || rest == "" || rest[0] == '/')
}

// under keeps the files below a folder.
func under(w Workspace, files []File, dir string) []File {
	return filter(files, func(f File) bool { return isUnder(w.Path(f), dir) })
}

// filter returns a new slice of the elements that keep accepts.
func filter[T any](all []T, keep func(T) bool) []T {
	var kept []T
	for _, v := range all {
		if keep(v) {
			kept = append(kept, v)
		}
	}
	return kept
}

// firstFile returns the first of the paths that is a file.
func firstFile(w Workspace, paths ...string) (Module, bool) {
	for _, p := range paths {
		if f, ok := w.Lookup(p); ok {
			return fileModule(f), true
		}
	}
	return Module{}, false
}

// Best returns the elements with the highest score.
func Best[T any](all []T, score func(T) int) []T {
	var best []T
	top := math.MinInt
	for _, v := range all {
		if s := score(v); s > top {
			best, top = append(best[:0], v), s
		} else if s == top {
			best = append(best, v)
		}
	}
	return best
}

// sharedDepth counts the leading folders that two paths have in common.
func sharedDepth(a, b string) int {
	depth := 0
	for i := 0; i < len(a) && i < len(b) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			depth++
		}
	}
	return depth
}

// pathOf is Workspace.Path, with "" for NoFile.
func pathOf(w Workspace, f File) string {
	if f == NoFile {
		return ""
	}
	return w.Path(f)
}

// visible drops the tests from files unless from is one: source never binds to
// a test by name alone.
func visible(w Workspace, from File, files []File) []File {
	if from != NoFile && w.IsTest(from) {
		return files
	}
	return filter(files, func(f File) bool { return !w.IsTest(f) })
}

// Aliases returns names, and every other name that imports and exports give
// them, directly or in a chain.
func Aliases(w Workspace, names ...string) []string {
	var all []string
	seen := make(map[string]bool, len(names))
	add := func(name string) {
		if !seen[name] {
			all, seen[name] = append(all, name), true
		}
	}
	for _, name := range names {
		add(name)
	}
	for i := 0; i < len(all); i++ {
		for _, f := range w.WithKey(renameKey(all[i])) {
			for _, imp := range w.Header(f).Imports {
				if imp.Alias == "" || imp.Original() != all[i] {
					continue
				}
				if add(imp.Alias); imp.Alias == DefaultName {
					add(moduleStem("/" + w.Path(f)))
					add(moduleStem("/" + Dir(w.Path(f))))
				}
			}
		}
	}
	return all
}

// importersOfNames lists the files that import or use any of the names.
func importersOfNames(w Workspace, names []string) []File {
	var files []File
	for _, name := range Aliases(w, names...) {
		files = append(files, w.WithKey(importKey(name))...)
	}
	return files
}

// pathKeys files a file under each name in the paths that it imports or uses.
func pathKeys(x *extractor, add func(string)) {
	for _, imports := range [][]Import{x.header.Imports, x.header.Uses} {
		for _, imp := range imports {
			for name := range strings.SplitSeq(imp.Path, ".") {
				add(importKey(name))
			}
		}
	}
}

// Families returns one language of each family, in a fixed order.
func Families() []*Language { return families }
