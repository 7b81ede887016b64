package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// A tag is a definition that another tool has found.
type tag struct {
	path, kind, name string
	line             int
}

// tagKinds are the words of Ctags for classes, modules and functions.
var tagKinds = strings.Fields(`class interface trait struct enum object protocol actor record annotation module
	function func method singletonMethod macro message service rpc`)

// checkCoverage prints, for each language, how many of the definitions that another
// tool lists are nodes, and how many of the workspace's own imports resolve.
func checkCoverage(s *index.Snapshot, lists []string) error {
	tags, err := readTags(s, lists)
	if err != nil {
		return err
	}
	byLanguage := map[string][]index.FileID{}
	for _, f := range s.Under("") {
		if name := s.Language(f).Name; isOwnCode(s, f) {
			byLanguage[name] = append(byLanguage[name], f)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byLanguage)) {
		fmt.Printf("\n%s, %d files\n", name, len(byLanguage[name]))
		reportTags(s, byLanguage[name], tags)
		if find, ok := importFinders[name]; !ok {
			fmt.Println("imports: not measured, for want of a pattern")
		} else if err := reportImports(s, byLanguage[name], find); err != nil {
			return err
		}
	}
	return nil
}

func isOwnCode(s *index.Snapshot, f index.FileID) bool {
	return s.Language(f).IsCode() && s.Role(f) != files.Vendored && s.Role(f) != files.Generated
}

func reportTags(s *index.Snapshot, ids []index.FileID, tags map[string][]tag) {
	var missed []string
	total := 0
	for _, f := range ids {
		defs := s.Defs(f)
		for _, t := range tags[s.Path(f)] {
			if total++; !slices.ContainsFunc(defs, t.matches) {
				missed = append(missed, fmt.Sprintf("%s:%d: %s %s", t.path, t.line, t.kind, t.name))
			}
		}
	}
	if total == 0 {
		fmt.Println("definitions: not measured, since the tool lists none")
		return
	}
	fmt.Printf("definitions that are nodes: %s\n", share(total-len(missed), total))
	list("missing", missed)
}

// matches reports whether d has the tag's name and holds its line. Tools differ
// in how much of a qualified name they give, and in which line they take.
func (t tag) matches(d lang.Def) bool {
	last := func(name string) string { return strings.Trim(name[strings.LastIndexAny(name, `.:\`)+1:], "`\"") }
	return d.StartLine <= t.line && t.line <= d.EndLine && last(d.Name) == last(t.name)
}

// readTags returns by path the tags in the files lists, or else those of Ctags.
func readTags(s *index.Snapshot, lists []string) (map[string][]tag, error) {
	var listing []byte
	for _, name := range lists {
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		listing = append(listing, text...)
	}
	if len(lists) == 0 {
		var err error
		if listing, err = runCtags(s); err != nil {
			return nil, fmt.Errorf("running Universal Ctags: %w", err)
		}
	}
	// Ctags makes up these names for what has none.
	nameless := regexp.MustCompile(`^(?:<lambda>|(?:__anon|[aA]nonymous(?:Function|Class|Object))[0-9a-f]+)$`)
	tags := map[string][]tag{}
	for line := range strings.Lines(string(listing)) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if len(fields) != 4 {
			return nil, fmt.Errorf("the tag %q is not a path, a line, a kind and a name with tabs between", line)
		}
		t := tag{path: fields[0], kind: fields[2], name: fields[3]}
		var err error
		if t.line, err = strconv.Atoi(fields[1]); err != nil {
			return nil, fmt.Errorf("the line of the tag %q: %w", line, err)
		}
		if slices.Contains(tagKinds, t.kind) && !nameless.MatchString(t.name) {
			tags[t.path] = append(tags[t.path], t)
		}
	}
	return tags, nil
}

func runCtags(s *index.Snapshot) ([]byte, error) {
	var paths bytes.Buffer
	for f := range s.Files() {
		if isOwnCode(s, f) {
			fmt.Fprintln(&paths, "./"+s.Path(f)) // a bare name could pass for an option
		}
	}
	// The first two options keep the checkout's own settings for Ctags out of it.
	cmd := exec.Command("ctags", "--quiet", "--options=NONE", "--sort=no", "-x", "--_xformat=%F\t%n\t%K\t%N", "-L", "-")
	cmd.Dir, cmd.Stdin, cmd.Stderr = s.Root().Dir, &paths, os.Stderr
	listing, err := cmd.Output()
	return regexp.MustCompile(`(?m)^\./`).ReplaceAll(listing, nil), err
}
