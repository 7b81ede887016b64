package lsp

import (
	"slices"

	"go.lsp.dev/uri"

	"sextant/engine/answer"
)

// A goalResult is a ranking whose files each have a URI.
type goalResult struct {
	*answer.Ranking
	Files     []rankedFile  `json:"files"`
	RunnersUp []rankedFile  `json:"runners_up"`
	Related   []relatedFile `json:"related"`
}

type rankedFile struct {
	answer.RankedFile
	URI uri.URI `json:"uri"`
}

type relatedFile struct {
	answer.RelatedFile
	URI uri.URI `json:"uri"`
}

func (c call) goalResult(ranking *answer.Ranking) *goalResult {
	return &goalResult{
		Ranking:   ranking,
		Files:     c.rankedFiles(ranking.Files),
		RunnersUp: c.rankedFiles(ranking.RunnersUp),
		Related:   convert(ranking.Related, func(f answer.RelatedFile) relatedFile { return relatedFile{f, c.uriOf(f.Folder, f.Path)} }),
	}
}

func (c call) rankedFiles(files []answer.RankedFile) []rankedFile {
	return convert(files, func(f answer.RankedFile) rankedFile { return rankedFile{f, c.uriOf(f.Folder, f.Path)} })
}

// ranked returns the files and the runners-up, best first.
func (r *goalResult) ranked() []rankedFile { return slices.Concat(r.Files, r.RunnersUp) }

// A planResult is a plan whose files each have a URI.
type planResult struct {
	*answer.Plan
	withURIs func([]answer.RankedFile) []rankedFile
}

// MarshalJSON leaves the writing to the plan, which keeps a JSON plan's own keys.
func (r *planResult) MarshalJSON() ([]byte, error) {
	return r.MarshalWith(func(files []answer.RankedFile) any { return r.withURIs(files) })
}
