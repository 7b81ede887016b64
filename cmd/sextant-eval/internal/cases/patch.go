package cases

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// readSWEBench fills in a case from a line in SWE-bench's own format, if it is one.
// The answer is the existing files that the fix changes.
func (c *Case) readSWEBench(line string) (err error) {
	var instance struct {
		ID        string `json:"instance_id"`
		Commit    string `json:"base_commit"`
		Statement string `json:"problem_statement"`
		Patch     string `json:"patch"`
	}
	if err := json.Unmarshal([]byte(line), &instance); err != nil || instance.Commit == "" {
		return err
	}
	c.ID, c.Commit, c.Goal = instance.ID, instance.Commit, instance.Statement
	if c.Lines, err = linesChangedBy(instance.Patch); err != nil {
		return fmt.Errorf("patch: %w", err)
	}
	if c.Files = slices.Sorted(maps.Keys(c.Lines)); len(c.Files) == 0 {
		return errors.New("the patch changes no existing file") // it would pass for an off-topic goal
	}
	return nil
}

// linesChangedBy returns, for each file that was there before a diff, the lines that
// the diff replaces or inserts after.
func linesChangedBy(diff string) (map[string][]int, error) {
	changed, _, err := gitdiff.Parse(strings.NewReader(diff))
	lines := map[string][]int{}
	for _, file := range changed {
		if file.IsNew {
			continue
		}
		for _, fragment := range file.TextFragments {
			last := int(fragment.OldPosition) // the old line that was read last
			if fragment.OldLines > 0 {
				last--
			}
			for _, line := range fragment.Lines {
				if line.Old() {
					last++
				}
				if line.Op != gitdiff.OpContext {
					lines[file.OldName] = slices.Compact(append(lines[file.OldName], max(last, 1)))
				}
			}
		}
	}
	return lines, err
}
