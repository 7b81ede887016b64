package change

import (
	"context"
	"strings"

	"sextant/index"
)

// trunks are the references that may name the main line of work, the likeliest first.
var trunks = []string{
	"refs/remotes/origin/HEAD", "refs/heads/main", "refs/heads/master", "refs/heads/trunk", "refs/heads/develop",
	"refs/remotes/origin/main", "refs/remotes/origin/master",
}

// Trunk returns the branch from which others most likely start in the repository at dir.
// It is "" if there is no such branch, or if git cannot tell.
func Trunk(ctx context.Context, dir string) string {
	const format = "--format=%(refname) %(if)%(symref)%(then)%(symref:short)%(else)%(refname:short)%(end)"
	out, _ := index.Git(ctx, dir, append([]string{"for-each-ref", format}, trunks...)...)
	names := map[string]string{}
	for line := range strings.SplitSeq(string(out), "\n") {
		ref, name, _ := strings.Cut(line, " ")
		names[ref] = name
	}
	for _, ref := range trunks {
		if names[ref] != "" {
			return names[ref]
		}
	}
	return ""
}
