package speed

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"time"
)

// newWorkTree measures the first index of a second work tree. It uses a clone, so that
// the workspace's repository is left as it was.
func (b *bench) newWorkTree() error {
	first, second, cache := filepath.Join(b.temp, "first"), filepath.Join(b.temp, "second"), filepath.Join(b.temp, "work-tree-cache")
	for _, args := range [][]string{
		{"clone", "--quiet", "--shared", "--", b.corpus.root.Dir, first},
		{"-C", first, "worktree", "add", "--quiet", "--detach", second},
	} {
		if err := b.git(args...); err != nil {
			return err
		}
	}
	var runs [2]struct {
		took   time.Duration
		Parsed int
		Cache  struct{ Bytes int64 }
	}
	for i, dir := range []string{first, second} {
		for _, command := range []string{"index", "status"} {
			started := time.Now()
			out, err := b.command(dir, cache, command, "--json").Output()
			if command == "index" {
				runs[i].took = time.Since(started)
			}
			if err != nil {
				return fmt.Errorf("sextant %s: %w", command, err)
			}
			if err := json.Unmarshal(out, &runs[i]); err != nil {
				return err
			}
		}
	}
	cold, added := runs[0], runs[1]
	if cold.Parsed == 0 {
		return fmt.Errorf("the last commit of %s has no file to index", b.corpus.root.Dir)
	}
	if err := b.print(line{"Files that a new worktree parses", fmt.Sprintf("%d of %d", added.Parsed, cold.Parsed), "", "0", verdict(added.Parsed == 0), float64(added.Parsed)}); err != nil {
		return err
	}
	if err := b.printRatio("Its first index", duration(added.took), added.took.Seconds()/cold.took.Seconds(), "the cold index", b.limit(0.1, 0.3)); err != nil {
		return err
	}
	grown := added.Cache.Bytes - cold.Cache.Bytes
	return b.printRatio("What it adds to the cache", fmt.Sprintf("%d kB", grown/1000), float64(grown)/float64(cold.Cache.Bytes), "the cache", 0.15)
}
