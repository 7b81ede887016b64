package pack

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/goal"
	"sextant/engine/internal/secret"
	"sextant/index"
	"sextant/index/graph"
)

type tier int

const (
	mentioned tier = iota
	keyword
	neighbors
	semantic
	numTiers
)

var (
	tierNames    = [numTiers]string{"mentioned", "keyword", "neighbors", "semantic"}
	tierHeadings = [numTiers]string{"Named in the goal", "Best matches", "Import neighbours", "Similar code"}
)

// A reason says why a file is in a pack. It may end in another file's path.
type reason struct{ text, path string }

func (r reason) String() string { return strings.TrimSpace(r.text + " " + r.path) }

// A candidate is a file that a tier would like to hold.
type candidate struct {
	answer.RankedFile // only the path, if the ranking did not find it
	id                index.FileID
	reason            reason
}

// chooseFiles gives each tier its files. A file goes to the first that wants it.
func (b *builder) chooseFiles(ctx context.Context, ranked []answer.RankedFile) error {
	var all []candidate
	for _, f := range ranked {
		if id, ok := b.snapshot.Lookup(f.Path); ok {
			all = append(all, candidate{RankedFile: f, id: id})
		}
	}
	if len(all) == 0 {
		return nil
	}
	for t := range numTiers {
		room := b.maxFiles(t)
		for _, c := range b.wantedBy(ctx, t, all) {
			if room <= 0 || ctx.Err() != nil {
				break
			}
			if b.admit(c, t, all[0].Confidence) {
				room--
			}
		}
	}
	return ctx.Err()
}

// wantedBy returns the files that a tier would hold, best first. It depends on what
// the earlier tiers took. If ctx ends, the list is incomplete.
func (b *builder) wantedBy(ctx context.Context, t tier, ranked []candidate) []candidate {
	switch t {
	case mentioned:
		return b.named(ranked)
	case keyword:
		return append(b.modelChoices(ranked), b.bestMatches(ranked)...)
	case neighbors:
		return b.neighbours(ctx, ranked)
	}
	return b.similar(ctx, ranked)
}

// maxFiles returns how many files a tier may hold. It grows with the root of the
// budget, so that a larger pack has both more files and more of each.
func (b *builder) maxFiles(t tier) int {
	files := b.shares[t] * math.Sqrt(float64(b.budget)) / filesDivisor
	if t == mentioned {
		files *= mentionedFactor
	}
	return int(math.Ceil(files))
}

// admit adds a file to a tier, unless it is in one already or must stay out.
func (b *builder) admit(c candidate, t tier, bestConfidence float64) bool {
	if b.seen[c.id] {
		return false
	}
	b.seen[c.id] = true
	text, err := b.snapshot.Text(c.id)
	switch {
	case err != nil:
		b.warnings = append(b.warnings, fmt.Sprintf("left out %s: %v", c.Path, err))
		return false
	case secret.Withheld(c.Path):
		if c.Mentioned {
			b.warnings = append(b.warnings, fmt.Sprintf("left out %s, which may hold secrets", c.Path))
		}
		return false
	}
	file := &packFile{candidate: c, tier: t, path: c.Path, language: b.snapshot.Language(c.id).Name}
	file.weight = math.Exp(steepness * max(c.Confidence-bestConfidence, -maxShortfall))
	if b.snapshot.Language(c.id).HoldsOutputs() {
		text = withoutBlanks(text)
	}
	file.cut(b.gate.Mask(c.Path, string(text)), b.snapshot.Defs(c.id), b.query, b.budget)
	if len(file.chunks) == 0 {
		return false
	}
	b.files = append(b.files, file)
	return true
}

// named returns the files that the goal names. Where a name such as "app.py"
// fits several, it takes the best.
func (b *builder) named(ranked []candidate) (list []candidate) {
	unmatched := slices.Clone(b.goal.Paths)
	for _, c := range ranked {
		before := len(unmatched)
		unmatched = slices.DeleteFunc(unmatched, func(p goal.Path) bool { return strings.HasSuffix("/"+c.Path, "/"+p.Text) })
		if c.Mentioned = c.Mentioned || len(unmatched) < before; c.Mentioned {
			c.reason = reason{text: "named in the goal"}
			list = append(list, c)
		}
	}
	return list
}

// modelChoices returns the files that a language model has chosen, in its order. They get the
// room of files that rank near the best.
func (b *builder) modelChoices(ranked []candidate) (list []candidate) {
	for i, path := range b.chosen {
		if at := slices.IndexFunc(ranked, func(c candidate) bool { return c.Path == path }); at >= 0 {
			c := ranked[at]
			c.reason = reason{text: fmt.Sprintf("the model's choice %d, confidence %.2f", i+1, c.Confidence)}
			c.Confidence = ranked[min(i, at)].Confidence
			list = append(list, c)
		}
	}
	return list
}

// bestMatches returns the best-ranked files that share a word with the goal, or are tied to a precedent.
func (b *builder) bestMatches(ranked []candidate) (list []candidate) {
	for _, c := range ranked {
		// The gap is measured from the best file of this tier, because a file that the goal
		// names scores far above any other.
		isMatch := b.query.matches(c.id) || b.steering.Tie(c.Path) > 0
		if !b.seen[c.id] && isMatch && (len(list) < 2 || c.Confidence >= list[0].Confidence-maxConfidenceGap) {
			c.reason = reason{text: cmp.Or(b.reasons[c.Path], fmt.Sprintf("confidence %.2f", c.Confidence))}
			list = append(list, c)
		}
	}
	return list
}

// neighbours returns what the files so far import, and what imports them, in
// the order of the ranking.
func (b *builder) neighbours(ctx context.Context, ranked []candidate) (list []candidate) {
	byID := make(map[index.FileID]answer.RankedFile, len(ranked))
	for _, c := range ranked {
		byID[c.id] = c.RankedFile
	}
	add := func(id index.FileID, why reason) {
		f := byID[id]
		if f.Path = b.snapshot.Path(id); b.request.InScope(f.Path) && b.steering.Welcomes(f.Path) {
			list = append(list, candidate{f, id, why})
		}
	}

	g, seeds := graph.Of(b.snapshot).WithContext(ctx), slices.Clone(b.files)
	slices.SortStableFunc(seeds, func(x, y *packFile) int { return cmp.Compare(y.weight, x.weight) })
	for i, seed := range seeds {
		if ctx.Err() != nil {
			break
		}
		for _, id := range g.Imports(seed.id) {
			add(id, reason{"imported by", seed.path})
		}
		if i < importerSeeds && g.ImporterBound(seed.id) <= maxImporters {
			for id := range g.Importers(seed.id) {
				add(id, reason{"imports", seed.path})
			}
		}
	}
	slices.SortStableFunc(list, func(x, y candidate) int { return cmp.Compare(y.Confidence, x.Confidence) })
	return list
}

// similar orders the best of the files that are left by their likeness to the goal.
func (b *builder) similar(ctx context.Context, ranked []candidate) []candidate {
	method, cosine := "TF-IDF", b.query.cosine
	if embedder := b.snapshot.Embedder(); embedder != nil {
		if vector := embedder.Embed(b.steering.Goal); vector != nil {
			method, cosine = "embedding", func(f index.FileID) float64 {
				return float64(slices.Max(append(b.snapshot.Similar(vector, f), 0)))
			}
		}
	}
	var list []candidate
	likeness := make(map[index.FileID]float64)
	for _, c := range ranked {
		if len(list) >= similarPool*b.maxFiles(semantic) || ctx.Err() != nil {
			break
		} else if b.seen[c.id] {
			continue
		}
		if likeness[c.id] = cosine(c.id); likeness[c.id] > 0 {
			c.reason = reason{text: fmt.Sprintf("%s cosine %.2f", method, likeness[c.id])}
			list = append(list, c)
		}
	}
	slices.SortStableFunc(list, func(x, y candidate) int { return cmp.Compare(likeness[y.id], likeness[x.id]) })
	return list
}
