package rank

import (
	"fmt"

	"sextant/engine/config"
	"sextant/engine/internal/retrieve"
)

// Each file is scored against the best. So if the workspace has hardly any of a goal's own
// words, those of the goal around it still make some file look certain.
//
// Both numbers were chosen by eye. The second keeps any such file below the default threshold.
const (
	// minKnownShare is the share of a title that must be exceeded by the words that some file has.
	minKnownShare = 1.0 / 3
	contextShare  = 0.5
)

// restsOnContext reports whether a goal has a context, and little else that files match.
func restsOnContext(pool *retrieve.Pool, req Request) bool {
	if origin := pool.Query.Origin; req.Context == "" && (origin == nil || origin.Definition == "") {
		return false
	}
	var known, all float64
	for _, term := range pool.Text.Terms {
		if all += float64(term.TitlePart); term.Files+term.Paths > 0 {
			known += float64(term.TitlePart)
		}
	}
	return all > 0 && known <= minKnownShare*all
}

// doubt lowers the files that the goal neither names nor ties to a precedent, since only its context leads to them.
func (r *ranking) doubt(shares config.Weights) {
	for i := range r.files {
		if f := &r.files[i]; !f.Named() && f.Precedent == 0 {
			f.factors, f.fromContext = scaled(f.factors, contextShare), true
			f.confidence = Confidence(f.factors, shares)
		}
	}
	sortFiles(r.files)
}

func contextEvidence() string {
	return fmt.Sprintf("found mostly by what surrounds the goal, since few of its own words are in any file (× %.2f)", contextShare)
}
