package rank

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/score"
	"sextant/engine/internal/steer"
	"sextant/index/files"
)

// FactorsOf returns the factors for a file's signals, to three places.
func FactorsOf(w *score.Weights, signals *score.Signals, typeRelevance float64) answer.Factors {
	return answer.Factors{
		Semantic:      round(w.Factor(score.Semantic, signals)),
		Structural:    round(w.Factor(score.Structural, signals)),
		Recency:       round(w.Factor(score.Recency, signals)),
		TypeRelevance: typeRelevance,
	}
}

// Steered returns what steering makes of a file's fitted factors.
func Steered(f answer.Factors, e steer.Effect) answer.Factors {
	f.Semantic, f.Structural, f.Recency = round(e.On(f.Semantic)), round(e.On(f.Structural)), round(e.On(f.Recency))
	return f
}

// Confidence returns the weighted sum of the factors, to three places. Scores
// are rounded before they are compared, so that what is shown is what was used.
func Confidence(f answer.Factors, w config.Weights) float64 {
	return round(w.Semantic*f.Semantic + w.Structural*f.Structural + w.Recency*f.Recency + w.TypeRelevance*f.TypeRelevance)
}

// Lower multiplies the fitted factors of a file, and the scores of its symbols, by a
// share below 1. The confidence stays the weighted sum of the factors, and the evidence says why.
func Lower(f *answer.RankedFile, share float64, why string, w config.Weights) {
	recent := strings.Contains(f.Explanation, recentReason)
	chain := strings.TrimPrefix(f.Explanation, Explain(f.Factors, recent))
	f.Factors = scaled(f.Factors, share)
	for i := range f.Symbols {
		f.Symbols[i].Score = round(f.Symbols[i].Score * share)
	}
	f.Confidence = Confidence(f.Factors, w)
	f.Explanation = Explain(f.Factors, recent) + chain
	f.Evidence = append(f.Evidence, fmt.Sprintf("%s (× %.2f)", why, share))
}

// scaled multiplies the fitted factors by a share.
func scaled(f answer.Factors, share float64) answer.Factors {
	f.Semantic, f.Structural, f.Recency = round(f.Semantic*share), round(f.Structural*share), round(f.Recency*share)
	return f
}

const recentReason = "recently modified"

func round(x float64) float64 { return math.Round(x*1000) / 1000 }

// Explain puts the factors into words. Sextant's specification sets the cut-offs.
func Explain(f answer.Factors, recentlyModified bool) string {
	var reasons []string
	if f.Semantic > 0.7 {
		reasons = append(reasons, fmt.Sprintf("strong keyword match (%.2f)", f.Semantic))
	} else if f.Semantic > 0.4 {
		reasons = append(reasons, fmt.Sprintf("moderate keyword match (%.2f)", f.Semantic))
	}
	if f.Structural > 0.5 {
		reasons = append(reasons, fmt.Sprintf("structurally related (%.2f)", f.Structural))
	}
	if recentlyModified {
		reasons = append(reasons, recentReason)
	}
	if f.TypeRelevance < 0.5 {
		reasons = append(reasons, "lower type relevance")
	}
	if len(reasons) == 0 {
		return "general relevance"
	}
	return strings.Join(reasons, "; ")
}

// TypeRelevance is the fourth factor: how well a file suits a type of change.
// Its values are set by Sextant's specification, and are not fitted.
func TypeRelevance(change answer.ChangeType, file string, role files.Role) float64 {
	switch {
	case change == answer.BugFix && role == files.Test:
		return 0.5
	case change == answer.Test && role != files.Test:
		return 0.3
	case change == answer.Documentation && !slices.Contains([]string{".md", ".rst", ".txt"}, strings.ToLower(path.Ext(file))):
		return 0.2
	}
	return 1
}
