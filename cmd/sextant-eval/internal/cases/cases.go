// Package cases reads accuracy cases, and indexes the commit of each.
package cases

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"sextant/engine/config"
	"sextant/engine/eval"
	"sextant/engine/session"
	"sextant/index"
	"sextant/index/files"
)

// A Case is a goal with a known answer: a line of a case file.
type Case struct {
	ID   string `json:"id"`
	Repo string `json:"repo"`
	// Commit is the tree before the change.
	Commit string `json:"commit"`
	Goal   string `json:"goal"`
	// Files is empty for a goal that is not about the repository.
	Files []string `json:"files"`
	// Lines holds the changed lines of each file, if they are known.
	Lines map[string][]int `json:"lines,omitempty"`
	// Like holds the precedents to give with the goal, if there are any.
	Like []string `json:"like,omitempty"`

	// Set is the name of the case file, without its extension.
	Set string `json:"-"`
}

// Request returns the case as the engine takes it.
func (c Case) Request() eval.Request {
	req := eval.Request{Goal: c.Goal}
	for _, precedent := range c.Like {
		req.Wishes.Like = append(req.Wishes.Like, eval.Entry{Shown: precedent, Text: precedent})
	}
	return req
}

// Read returns the cases of the given files, in order. A line may also be an
// instance of SWE-bench.
func Read(names ...string) ([]Case, error) {
	var all []Case
	for _, name := range names {
		lines, err := readLines(name)
		if err != nil {
			return nil, err
		}
		before := len(all)
		for i, line := range lines {
			if line == "" {
				continue
			}
			c := Case{Set: strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))}
			err := json.Unmarshal([]byte(line), &c)
			if err == nil && c.Commit == "" {
				err = c.readSWEBench(line)
			}
			if err == nil && (c.Repo == "" || c.Commit == "") {
				err = errors.New(`a case needs "repo" and "commit"`)
			}
			if err := cmp.Or(err, session.CheckGoal(c.Goal)); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", name, i+1, err)
			}
			all = append(all, c)
		}
		if len(all) == before {
			return nil, fmt.Errorf("%s has no cases", name)
		}
	}
	return all, nil
}

func readLines(name string) ([]string, error) {
	raw, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	text, err := files.Decode(raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var lines []string
	for line := range bytes.Lines(text.Bytes) {
		lines = append(lines, string(bytes.TrimSpace(line)))
	}
	return lines, nil
}

// OffTopic returns, for each goal in a file of one goal a line, a case with no
// answer in each repository of among.
func OffTopic(name string, among []Case) ([]Case, error) {
	goals, err := readLines(name)
	if err != nil {
		return nil, err
	}
	var all []Case
	seen := map[string]bool{}
	for _, host := range among {
		if seen[host.Repo] {
			continue
		}
		seen[host.Repo] = true
		for i, text := range goals {
			if text != "" && text[0] != '#' {
				set := strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
				all = append(all, Case{ID: fmt.Sprintf("%s:%d", set, i+1), Repo: host.Repo, Commit: host.Commit, Goal: text, Set: set})
			}
		}
	}
	return all, nil
}

// A Walker visits cases.
type Walker struct {
	// Repos holds a clone of each repository, named like its last path segment.
	Repos  string
	Config config.Config
	// Progress is told of each repository.
	Progress io.Writer
}

// Walk calls visit with the index of each case and a snapshot of its commit.
// It takes a repository's commits by date, so that each differs little from the last.
func (w Walker) Walk(ctx context.Context, all []Case, visit func(i int, s *index.Snapshot) error) error {
	byRepo := map[string]map[string][]int{}
	for i, c := range all {
		if byRepo[c.Repo] == nil {
			byRepo[c.Repo] = map[string][]int{}
		}
		byRepo[c.Repo][c.Commit] = append(byRepo[c.Repo][c.Commit], i)
	}
	for n, repo := range slices.Sorted(maps.Keys(byRepo)) {
		_, _ = fmt.Fprintf(w.Progress, "[%d/%d] %s\n", n+1, len(byRepo), repo)
		if err := w.walkRepo(ctx, repo, byRepo[repo], visit); err != nil {
			return fmt.Errorf("%s: %w", repo, err)
		}
	}
	return nil
}

func (w Walker) walkRepo(ctx context.Context, repo string, byCommit map[string][]int, visit func(int, *index.Snapshot) error) (err error) {
	root, err := files.FindRoot(filepath.Join(w.Repos, path.Base(repo)))
	if err != nil {
		return err
	}
	if !root.Git {
		return fmt.Errorf("%s is not a git clone", root.Dir)
	}
	opts, warnings := eval.IndexOptions(w.Config)
	if len(warnings) > 0 {
		return errors.New(warnings[0]) // measuring without the model would mislead
	}
	commits, err := byDate(ctx, root.Dir, slices.Sorted(maps.Keys(byCommit)))
	if err != nil {
		return err
	}
	timeline := index.OpenTimeline(root, opts)
	defer func() { err = errors.Join(err, timeline.Close()) }()
	for _, commit := range commits {
		err := timeline.View(ctx, commit, func(s *index.Snapshot) error {
			for _, i := range byCommit[commit] {
				if err := visit(i, s); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("commit %s: %w", commit, err)
		}
	}
	return nil
}

// byDate sorts commits, and fails if the clone lacks one.
func byDate(ctx context.Context, dir string, commits []string) ([]string, error) {
	dates := map[string]int{}
	for _, commit := range commits {
		out, err := index.Git(ctx, dir, "log", "-1", "--format=%ct", "--end-of-options", commit, "--")
		if err != nil {
			return nil, fmt.Errorf("commit %s: %w", commit, err)
		}
		dates[commit], _ = strconv.Atoi(strings.TrimSpace(string(out))) // the order only saves time
	}
	slices.SortStableFunc(commits, func(a, b string) int { return cmp.Compare(dates[a], dates[b]) })
	return commits, nil
}
