package halves

import (
	"context"
	"slices"
	"strings"

	"sextant/cmd/sextant-eval/internal/cases"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// maxTests is the most tests that a commit may modify. One that modifies more is usually
// a mechanical change across the project.
const maxTests = 3

// Split returns the cases that a mined commit of the repository in dir gives: one of its
// source files in search of the others, and all of them in search of its tests.
func Split(ctx context.Context, dir string, mined cases.Case) ([]Case, error) {
	if files.RoleOf(mined.Files[0], false) != files.Source {
		return nil, nil
	}
	whole := Case{ID: mined.ID, Repo: mined.Repo, Commit: mined.Commit, Change: mined.ID[strings.LastIndexByte(mined.ID, '-')+1:]}
	var split []Case
	if len(mined.Files) > 1 {
		c, i := whole, int(whole.Change[0])%len(mined.Files) // at random, but the same each time
		c.Given, c.Files = mined.Files[i:i+1], slices.Delete(slices.Clone(mined.Files), i, i+1)
		split = append(split, c)
	}
	out, err := index.Git(ctx, dir, "diff-tree", "-r", "-z", "--name-only", "--diff-filter=M", "--end-of-options", whole.Commit, whole.Change, "--")
	if err != nil {
		return nil, err
	}
	tests := slices.DeleteFunc(strings.Split(string(out), "\x00"), func(name string) bool {
		return files.RoleOf(name, false) != files.Test || !lang.Detect(name).IsCode()
	})
	if len(tests) > 0 && len(tests) <= maxTests {
		whole.Given, whole.Files = mined.Files, tests
		split = append(split, whole)
	}
	return split, nil
}
