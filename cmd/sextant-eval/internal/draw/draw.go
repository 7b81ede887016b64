// Package draw makes cases whose goals have a string from a running application: a text on its
// screens, a URL, or an environment variable. The right file comes from a plain search of a
// commit's text, with none of Sextant's own reading of code or catalogs. Only a string that the
// search finds in exactly one source file makes a case.
package draw

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"sextant/cmd/sextant-eval/internal/cases"
	"sextant/index"
	"sextant/index/files"
)

// A Tree is the text of a commit.
type Tree struct {
	repo, commit string
	// sources are the files that may be the answer, and catalogs those that hold messages.
	sources, catalogs []file
	random            *rand.Rand
}

type file struct{ path, text string }

var (
	code    = regexp.MustCompile(`\.(?:py|rb|erb|haml|php|twig|[jt]sx?|vue|svelte|html|go|java|kt|scala|swift|dart|cs|cshtml|exs?|heex|rs|cpp|xml)$`)
	catalog = regexp.MustCompile(`\.(?:json|arb|ya?ml|php|po|xml)$`)
)

// Read reads the commit that is checked out in a clone. The same commit gives the same cases.
func Read(ctx context.Context, dir, repo string) (*Tree, error) {
	commit, err := index.Git(ctx, dir, "rev-parse", "HEAD")
	if err != nil {
		return nil, err
	}
	listing, err := index.Git(ctx, dir, "ls-tree", "-r", "-z", "HEAD")
	if err != nil {
		return nil, err
	}
	t := &Tree{repo: repo, commit: strings.TrimSpace(string(commit)), random: rand.New(rand.NewPCG(1, 1))}
	blobs := index.NewBlobs(dir)
	defer func() { _ = blobs.Close() }() // nothing is written
	for entry := range strings.SplitSeq(string(listing), "\x00") {
		head, path, _ := strings.Cut(entry, "\t")
		list := &t.sources
		if catalog.MatchString(path) && (files.HoldsMessages(path) || strings.HasSuffix(path, "/strings.xml")) {
			list = &t.catalogs
		} else if !code.MatchString(path) || files.RoleOf(path, false) != files.Source {
			continue
		}
		// A partial clone lacks some files, and Sextant cannot read those either.
		if text, err := blobs.Read(ctx, head[strings.LastIndexByte(head, ' ')+1:]); err == nil {
			*list = append(*list, file{path, string(text)})
		}
	}
	return t, ctx.Err()
}

// onlyFileWith returns the one source file that has any of some spellings, or "".
func (t *Tree) onlyFileWith(spellings ...string) (path string) {
	for _, f := range t.sources {
		if slices.ContainsFunc(spellings, func(s string) bool { return strings.Contains(f.text, s) }) {
			if path != "" {
				return ""
			}
			path = f.path
		}
	}
	return path
}

func (t *Tree) pick(choices ...string) string { return choices[t.random.IntN(len(choices))] }

// sample tries items in a random order, until limit of them have given a goal and its file.
func sample[T any](t *Tree, kind string, items []T, limit int, try func(T) (goal, path string)) (drawn []cases.Case) {
	for _, i := range t.random.Perm(len(items)) {
		if len(drawn) == limit {
			break
		}
		if goal, path := try(items[i]); path != "" {
			id := fmt.Sprintf("%s-%d", kind, len(drawn)+1)
			drawn = append(drawn, cases.Case{ID: id, Repo: t.repo, Commit: t.commit, Goal: goal, Files: []string{path}})
		}
	}
	return drawn
}

var variableRead = regexp.MustCompile(`(?i:env|environ|getenv|env\.fetch|environ\.get)(?:[(\[]["']|\.)([A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+)\b`)

// Variables returns cases that name an environment variable, whose answer is the file that reads it.
func (t *Tree) Variables(limit int) []cases.Case {
	var names []string
	for _, f := range t.sources {
		for _, match := range variableRead.FindAllStringSubmatch(f.text, -1) {
			names = append(names, match[1])
		}
	}
	slices.Sort(names)
	return sample(t, "variable", slices.Compact(names), limit, func(name string) (string, string) {
		return fmt.Sprintf(t.pick("%s has no effect", "Setting %s is ignored after a restart", "Crash when %s is empty"), name), t.onlyFileWith(name)
	})
}
