package retrieve

import (
	"context"

	"sextant/engine/internal/match"
	"sextant/index/files"
)

// How many files become candidates for their words or their embeddings.
const (
	wantedByText = 60 // of the role that the goal wants
	sourceByText = 30 // of source, if the goal wants another role
	otherByText  = 4  // of each other role
	byMeaning    = 10
)

// How many of the best matching tests and documents are followed to other files,
// through their names and their commits.
const (
	leadingTests = 5
	leadingDocs  = 3
)

// addByText adds the best matches of each role. It returns the tests and the
// documents that match best, which may lie outside the scope.
func addByText(found *set, text *match.Text) (tests, docs []scored) {
	var byRole [files.Vendored + 1]shortlist
	for role := range byRole {
		n := otherByText
		if found.query.Wants(files.Role(role)) {
			n = wantedByText
		} else if files.Role(role) == files.Source {
			n = sourceByText
		}
		byRole[role].limit = n
	}
	bestTests, bestDocs := shortlist{limit: leadingTests}, shortlist{limit: leadingDocs}
	for i := range text.Files {
		f := &text.Files[i]
		entry := scored{f.ID, text.Relevance(f.ID)}
		if found.allows(f.ID) {
			byRole[f.Role].offer(found.snapshot, entry)
		}
		if f.Role == files.Test {
			bestTests.offer(found.snapshot, entry)
		} else if f.Role == files.Doc && !found.query.Origin.In(f.ID) {
			bestDocs.offer(found.snapshot, entry)
		}
	}
	for _, best := range byRole {
		found.addAll(best)
	}
	return bestTests.entries, bestDocs.entries
}

// addByMeaning adds files that are about the title, whether or not they share
// its words. It needs a model.
func addByMeaning(ctx context.Context, found *set, vectors match.Vectors) {
	s := found.snapshot
	if s.Embedder() == nil {
		return
	}
	nearest := shortlist{limit: byMeaning}
	for f := range s.Files() {
		if ctx.Err() != nil {
			return
		}
		if found.isPlausible(f, s.Role(f)) {
			if x := vectors.TitleCosine(f); x >= match.MinCosine {
				nearest.offer(s, scored{f, x})
			}
		}
	}
	found.addAll(nearest)
}
