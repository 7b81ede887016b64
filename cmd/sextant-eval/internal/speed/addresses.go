package speed

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"slices"
)

// goalsWithURL times reports about the paths that the workspace's own code spells, as its tests
// and its clients do.
func (b *bench) goalsWithURL() error {
	const name = "The same, one line with a URL"
	quotedPath := regexp.MustCompile("[\"'`](/[a-z][\\w-]*(?:[/.][\\w-]+)+/?)[\"'`]")
	paths := b.corpus.draw(200, func(random *rand.Rand, _ string, text []byte) string {
		if all := quotedPath.FindAllSubmatch(text, -1); len(all) > 0 {
			return string(all[random.IntN(len(all))][1])
		}
		return ""
	})
	var distinct []string // so that no answer can be a remembered one
	for _, path := range paths {
		if !slices.Contains(distinct, path) {
			distinct = append(distinct, path)
		}
	}
	s, err := b.warmServer()
	if err != nil {
		return err
	}
	followed := false
	times, err := timeEach(len(distinct), func(i int) error {
		reply, err := s.reply("resolveGoal", object{"goal": "Opening http://localhost:8000" + distinct[i] + " fails with status 500"})
		followed = followed || bytes.Contains(reply, []byte("URL matches"))
		return err
	})
	if err != nil {
		return err
	}
	if !followed {
		return b.printUnknown(name) // the workspace has no routes
	}
	return b.printAgainstScan(name, percentile(times, 95), b.goalLimit())
}
