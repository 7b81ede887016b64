// Package sparse finds files by a goal's keywords, with no index and with one
// file in memory at a time. It serves `sextant search`, and answers goals while
// a first index is being built.
//
// A constant that names no source was chosen by eye.
package sparse

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/affinity"
	"sextant/engine/internal/goal"
	"sextant/engine/internal/indexing"
	"sextant/engine/internal/rank"
	"sextant/engine/internal/steer"
	"sextant/engine/internal/unread"
	"sextant/index/files"
)

// A Searcher searches one workspace. It is safe for concurrent use.
type Searcher struct {
	root    files.Root
	cfg     config.Config
	formats files.Formats
	program string              // ripgrep, or "" if it is not installed
	slots   *semaphore.Weighted // one for each batch that may be scanned at once
	cache   atomic.Pointer[cache]
}

// New returns a Searcher for root. It does no work yet.
func New(root files.Root, cfg config.Config) *Searcher {
	s := &Searcher{root: root, cfg: cfg, formats: indexing.Formats(cfg), slots: semaphore.NewWeighted(int64(cfg.Search.Parallelism))}
	if program, err := exec.LookPath("rg"); err == nil {
		s.program = program
	}
	s.Invalidate()
	return s
}

// A Result is the answer of one folder, and what it takes to compare it with another's.
type Result struct {
	*answer.Search
	Words []affinity.Word
}

// Search ranks the files that hold the goal's keywords. If the configured time
// runs out, it returns what it has, with a warning.
func (s *Searcher) Search(ctx context.Context, req rank.Request) (*Result, error) {
	found, err := s.find(ctx, req)
	if err != nil {
		return nil, err
	}
	result := &Result{Search: &answer.Search{Files: []answer.SearchHit{}, Warnings: found.warnings, Steering: found.steering.InForce}}
	for _, k := range found.keywords {
		result.Words = append(result.Words, affinity.Word{Weight: k.weight, Rate: float64(len(k.hits)) / float64(max(len(found.paths), 1))})
	}
	matches := s.steered(found, s.score(found, req, found.named()))
	for _, m := range matches[:min(len(matches), s.cfg.Search.MaxResults)] {
		result.Files = append(result.Files, answer.SearchHit{Path: m.path, Score: round(m.score), Keywords: spellings(found.keywordsIn(m))})
	}
	result.Warnings = append(result.Warnings, s.garbled(found, result.Search)...)
	return result, nil
}

// garbled returns the warnings for those of an answer's files that could not be decoded.
func (s *Searcher) garbled(found *findings, result any) []string {
	var paths []string
	for _, k := range found.keywords {
		for _, h := range k.hits {
			if h.garbled {
				paths = append(paths, found.paths[h.file])
			}
		}
	}
	slices.Sort(paths)
	return unread.Garbled(s.formats, slices.Compact(paths), result)
}

// skipped returns the warnings for the files that a goal names, but that are not searched.
func (s *Searcher) skipped(ctx context.Context, found *findings) []string {
	var unlisted []string
	for _, mention := range found.mentions() {
		unlisted = append(unlisted, slices.DeleteFunc(files.Endings(path.Clean(mention)), func(file string) bool {
			_, isListed := slices.BinarySearch(found.paths, file)
			return isListed
		})...)
	}
	slices.Sort(unlisted)
	skips := files.Unlisted(ctx, s.root, s.cfg.Files.Exclude, slices.Compact(unlisted))
	for _, file := range slices.Compact(slices.Sorted(slices.Values(found.named()))) {
		if reason := s.whySkipped(file); reason != "" {
			skips = append(skips, files.Skip{Path: file, Reason: reason})
		}
	}
	return unread.GoalWarnings(found.goal, skips)
}

// findings are the hits of a goal's keywords.
type findings struct {
	goal     *goal.Parsed
	steering *steer.Steering
	paths    []string // of the whole workspace, sorted
	keywords []keyword
	warnings []string
}

// find gets the hits of a goal's keywords, from the cache or from one scan.
func (s *Searcher) find(parent context.Context, req rank.Request) (*findings, error) {
	if err := goal.Check(req.Goal); err != nil {
		return nil, err
	}
	timeout := seconds(s.cfg.Search.TimeoutSeconds)
	ctx, cancel := context.WithTimeout(parent, timeout)
	defer cancel()

	found := &findings{warnings: []string{}}
	c, err := s.currentCache(ctx)
	if err == nil {
		found.paths = c.Paths
	}
	var steerErr error
	if found.steering, steerErr = req.Steering(parent, s.workspace(ctx, found.paths)); steerErr != nil {
		return nil, steerErr
	}
	found.goal = goal.Read(found.steering.Goal)
	found.goal.Type, found.keywords = cmp.Or(req.Type, found.goal.Type), keywordsOf(found.goal, found.steering.Context)
	if err == nil {
		found.warnings = append(found.warnings, c.Warnings...)
		s.lookUp(ctx, c, found)
		found.removeOrigin(req)
		found.warnings = append(found.warnings, s.skipped(ctx, found)...)
	}
	switch {
	case parent.Err() != nil:
		return nil, parent.Err()
	case ctx.Err() != nil:
		found.warnings = append(found.warnings, fmt.Sprintf("the search timed out after %v, so some files were not read", timeout))
	case err != nil:
		return nil, err
	}
	return found, nil
}

// lookUp gives each keyword its hits. Those of a scan that was cut short are not cached.
func (s *Searcher) lookUp(ctx context.Context, c *cache, found *findings) {
	var missing []*keyword
	var wanted []string
	for i := range found.keywords {
		k, cached := &found.keywords[i], false
		if k.hits, cached = c.hits.Get(k.needle); !cached {
			missing, wanted = append(missing, k), append(wanted, k.needle)
		}
	}
	if len(missing) == 0 {
		return
	}
	hits, warning := s.scan(ctx, c.Paths, wanted)
	if warning != "" {
		found.warnings = append(found.warnings, warning)
	}
	for i, k := range missing {
		if k.hits = hits[i]; ctx.Err() == nil {
			c.hits.Add(k.needle, k.hits)
		}
	}
}

// removeOrigin takes the goal's own words out of the file in which it is written.
func (f *findings) removeOrigin(req rank.Request) {
	if req.Origin == nil {
		return
	}
	file, ok := slices.BinarySearch(f.paths, req.Origin.Path)
	if !ok {
		return
	}
	own := newMatcher(needles(f.keywords)).count([]byte(req.Goal))
	for i := range f.keywords {
		k := &f.keywords[i]
		if at := slices.IndexFunc(k.hits, func(h hit) bool { return int(h.file) == file }); at >= 0 {
			k.hits = slices.Clone(k.hits) // they are the cache's
			if k.hits[at].count -= own[i]; k.hits[at].count <= 0 {
				k.hits = slices.Delete(k.hits, at, at+1)
			}
		}
	}
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
