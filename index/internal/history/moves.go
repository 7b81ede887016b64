package history

import (
	"context"
	"slices"
	"strconv"
	"strings"
)

// renameLimit is git's limit of that name: it compares contents in a commit that deletes and
// adds up to this many files each. Beyond that, only files that were moved without a change
// are followed. It was chosen by eye.
const renameLimit = 200

// findMoves notes where the deleted files of some commits went. Git compares contents
// for that, so only the few commits that both delete and add are asked about.
func findMoves(ctx context.Context, dir string, ids []string, commits map[string]commit) error {
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !commits[id].has('D') || !commits[id].has('A') })
	if len(ids) == 0 {
		return nil
	}
	fields, err := log(ctx, dir, ids, "%H", "--diff-filter=R", "--find-renames", "-l"+strconv.Itoa(renameLimit))
	if err != nil {
		// A partial clone lacks old contents. Equal ones can still be told by their ids.
		if fields, err = log(ctx, dir, ids, "%H", "--diff-filter=R", "--find-renames=100%"); err != nil {
			return err
		}
	}
	moves := map[string]map[string]string{}
	for i, id := 0, ""; i < len(fields); i++ {
		field := strings.TrimLeft(fields[i], "\n")
		if header, ok := strings.CutPrefix(field, "\x01"); ok {
			id, moves[header] = header, map[string]string{}
		} else if field != "" && i+2 < len(fields) { // a status, the old path and the new one
			moves[id][fields[i+1]] = fields[i+2]
			i += 2
		}
	}
	for id, to := range moves {
		for i, ch := range commits[id].changes {
			commits[id].changes[i].movedTo = to[ch.path]
		}
	}
	return nil
}

func (c commit) has(status byte) bool {
	return slices.ContainsFunc(c.changes, func(ch change) bool { return ch.status == status })
}

// followMoves returns the files that c added or edited, by the paths that they have now.
// Renamed maps old paths to those, and gains c's own moves, for the commits before it.
func (c commit) followMoves(renamed map[string]string) (present []string) {
	now := func(path string) string {
		if name, ok := renamed[path]; ok {
			return name
		}
		return path
	}
	moves := map[string]string{}
	for _, ch := range c.changes {
		if ch.status != 'D' {
			present = append(present, now(ch.path))
		} else if ch.movedTo != "" {
			moves[ch.path] = now(ch.movedTo)
		}
	}
	for from, to := range moves {
		renamed[from] = to
	}
	return present
}
