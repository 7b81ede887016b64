// Command graph checks Sextant's graph of a checkout against the answers of the
// language's own tools. docs/graph.md gives the method and the figures.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/files"
)

const usage = `usage: go run ./cmd/sextant-eval/graph [FLAG...] CHECK DIR [ARG...]

  go DIR                   imports, calls and definitions, against go list and go/types
  typescript DIR COMPILER  imports, against the typescript package in the folder COMPILER
  python DIR [ROOT...]     imports, against ast and importlib with DIR and each DIR/ROOT on the path
  java|csharp|rust DIR     the share of the workspace's own imports that resolve
  go-uses DIR              the files that use each of a sample of definitions, against go/types
  typescript-uses DIR COMPILER  the same, against findReferences
  python-uses DIR SERVER   the same, against the program pyright-langserver
  spelled DIR [LANGUAGE...]  of the files that spell a long name that is defined once, the share with an edge
                           to it, and the share with an edge or a possible place
  calls DIR                the shares of the bound calls and overrides that fit their definition, and that cannot.
                           In code that builds, none should be "cannot fit"
  coverage DIR [LIST...]   that share for each language, and the share of the classes, modules and functions
                           that are nodes, among those that Universal Ctags lists. Each LIST takes the place
                           of Ctags, with lines of a path, a line number, a kind and a name between tabs
`

var (
	show = flag.Int("show", 5, "how many disagreements of each kind to list")
	seed = flag.Uint64("seed", 1, "chooses the sample of identifiers or definitions")

	sampleOf    = flag.Int("definitions", 300, "how many definitions a check of uses asks about")
	ofFields    = flag.Bool("fields", false, "make a check of uses ask about fields, properties and enum members, and not the other definitions")
	answersFile = flag.String("answers", "", "a `file` that keeps one checkout's answers from findReferences or Pyright for the next run")
)

var checks = map[string]func(s *index.Snapshot, args []string) error{
	"calls":           checkCalls,
	"coverage":        checkCoverage,
	"spelled":         checkSpelled,
	"go":              checkGo,
	"go-uses":         checkUses(goOracle),
	"typescript-uses": checkUses(scriptOracle([]string{"javascript", "typescript", "tsx"}, "the folder of the typescript package", "node", "-e", findReferencesScript)),
	"python-uses":     checkUses(scriptOracle([]string{"python"}, "the program pyright-langserver", "python3", "-I", "-c", pyrightScript)),
	"typescript":      checkTypeScript,
	"python":          checkPython,
	"java":            checkShare("java", javaImports),
	"csharp":          checkShare("csharp", csharpImports),
	"rust":            checkShare("rust", rustImports),
}

func main() {
	flag.Usage = func() {
		fmt.Fprint(os.Stderr, usage)
		flag.PrintDefaults()
	}
	flag.Parse()
	check, ok := checks[flag.Arg(0)]
	if !ok || flag.NArg() < 2 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(check, flag.Arg(1), flag.Args()[2:]); err != nil {
		fmt.Fprintln(os.Stderr, "graph:", err)
		os.Exit(1)
	}
}

// run indexes from nothing, so that no earlier build's facts are measured.
func run(check func(*index.Snapshot, []string) error, dir string, args []string) (err error) {
	root, err := files.FindRoot(dir)
	if err != nil {
		return err
	}
	cache, err := os.MkdirTemp("", "sextant-graph")
	if err != nil {
		return err
	}
	w := index.Open(root, index.Options{CacheDir: cache})
	defer func() { err = errors.Join(err, w.Close(), os.RemoveAll(cache)) }()
	if _, err := w.Refresh(context.Background()); err != nil {
		return err
	}
	return w.View(context.Background(), func(s *index.Snapshot) error { return check(s, args) })
}

// filesOf lists the files of a language family, by path.
func filesOf(s *index.Snapshot, family string) []index.FileID {
	return slices.DeleteFunc(s.Under(""), func(f index.FileID) bool { return s.Language(f).Scoping.Family != family })
}

// An edgeSet holds edges as "from -> to".
type edgeSet map[string]bool

func (e edgeSet) add(from, to string) { e[from+" -> "+to] = true }

func (e edgeSet) without(other edgeSet) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(e)), func(edge string) bool { return other[edge] })
}

// compare prints the precision and recall of got.
func compare(what string, got, want edgeSet) {
	extra, missing := got.without(want), want.without(got)
	agreed := len(got) - len(extra)
	fmt.Printf("%s: precision %s, recall %s\n", what, share(agreed, len(got)), share(agreed, len(want)))
	list("extra", extra)
	list("missing", missing)
}

func share(part, whole int) string {
	if whole == 0 {
		return "none to count"
	}
	return fmt.Sprintf("%.2f%% (%d of %d)", 100*float64(part)/float64(whole), part, whole)
}

// list prints examples, spread evenly over all there are.
func list(label string, examples []string) {
	n := min(*show, len(examples))
	for i := range n {
		fmt.Printf("  %s: %s\n", label, strings.Join(strings.Fields(examples[i*len(examples)/n]), " "))
	}
}
