package cases

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sextant/index"
	"sextant/index/files"
)

// A Miner makes cases from commits.
type Miner struct {
	Dir, Repo    string
	Limit, Every int
	// Body makes the whole message the goal, and passes over short ones.
	Body bool
}

const (
	maxAnswer   = 6
	minWords    = 3
	minBodySize = 200
	// readPerCase bounds the commits that are read, for a history where few will do.
	readPerCase = 30
)

var (
	chore       = regexp.MustCompile(`(?i)^(\S+: )?(merge|revert|bump|release|prepare|version|translated using|v?\d+\.\d+)\b`)
	robot       = regexp.MustCompile(`(?i)\bbot\b`)
	pullRequest = regexp.MustCompile(`\s*\(#\d+\)`)
	trailer     = regexp.MustCompile(`(?m)^[A-Z][\w-]*(-[Bb]y|-URL|-Id): .*$`)
)

// Mine returns the cases, newest first.
func (m Miner) Mine(ctx context.Context) ([]Case, error) {
	out, err := index.Git(ctx, m.Dir, "log", "--no-merges", "--no-renames", "--name-status", "-z",
		"--max-count="+strconv.Itoa(m.Limit*m.Every*readPerCase), "--format=%x01%h %P%x02%s%x02%b%x02%an%x02")
	if err != nil {
		return nil, err
	}
	var mined []Case
	usable := 0
	for record := range strings.SplitSeq(string(out), "\x01") {
		c, ok := m.caseOf(record)
		if !ok {
			continue
		}
		if usable++; (usable-1)%m.Every != 0 {
			continue
		}
		if c.Lines, err = m.changedLines(ctx, c); err != nil {
			return nil, err
		}
		// A picture, or a file whose mode changed, has no lines to find.
		if c.Files = slices.DeleteFunc(c.Files, func(name string) bool { return c.Lines[name] == nil }); len(c.Files) == 0 {
			continue
		}
		c.ID = path.Base(m.Repo) + "-" + c.ID
		if mined = append(mined, c); len(mined) == m.Limit {
			break
		}
	}
	return mined, nil
}

func (m Miner) caseOf(record string) (Case, bool) {
	fields := strings.Split(record, "\x02")
	if len(fields) != 5 || robot.MatchString(fields[3]) {
		return Case{}, false
	}
	id, parent, _ := strings.Cut(fields[0], " ")
	c := Case{ID: id, Repo: m.Repo, Commit: parent, Goal: pullRequest.ReplaceAllString(fields[1], "")}
	if parent == "" || chore.MatchString(c.Goal) || len(strings.Fields(c.Goal)) < minWords {
		return Case{}, false
	}
	if m.Body {
		body := strings.TrimSpace(trailer.ReplaceAllString(fields[2], ""))
		if len(body) < minBodySize || strings.HasPrefix(body, "* ") { // a list of squashed commits
			return Case{}, false
		}
		c.Goal += "\n" + body
	}
	c.Files = answer(strings.Split(strings.Trim(fields[4], "\x00\n"), "\x00"))
	return c, len(c.Files) > 0 && len(c.Files) <= maxAnswer
}

// answer picks the files to find, of any type, from alternating statuses and paths.
// A change that adds or deletes such a file has none: no ranking could have shown it.
func answer(changes []string) []string {
	modified, other := map[files.Role][]string{}, map[files.Role]bool{}
	for i := 0; i+1 < len(changes); i += 2 {
		status, name := changes[i], changes[i+1]
		if role := files.RoleOf(name, false); status == "M" {
			modified[role] = append(modified[role], name)
		} else {
			other[role] = true
		}
	}
	for _, role := range []files.Role{files.Source, files.Example, files.Test, files.Doc} {
		if other[role] || role == files.Example && len(modified[role]) > 0 && len(modified[files.Source]) == 0 {
			return nil
		}
		if len(modified[role]) > 0 {
			return modified[role]
		}
	}
	return nil
}

func (m Miner) changedLines(ctx context.Context, c Case) (map[string][]int, error) {
	args := []string{"diff", "--unified=0", "--src-prefix=a/", "--dst-prefix=b/", c.Commit, c.ID, "--"}
	for _, name := range c.Files {
		args = append(args, ":(literal)"+name)
	}
	diff, err := index.Git(ctx, m.Dir, args...)
	if err != nil {
		return nil, fmt.Errorf("commit %s: %w", c.ID, err)
	}
	return linesChangedBy(string(diff))
}
