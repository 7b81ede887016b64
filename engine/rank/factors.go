package rank

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"sextant/engine/config"
	"sextant/engine/goal"
	"sextant/engine/score"
	"sextant/index/files"
)

// Factors are the four parts of a confidence, or their weights.
type Factors struct {
	Semantic      float64 `json:"semantic"`
	Structural    float64 `json:"structural"`
	Recency       float64 `json:"recency"`
	TypeRelevance float64 `json:"type_relevance"`
}

// FactorsOf returns the factors for a file's signals, to three places.
func FactorsOf(w *score.Weights, signals *score.Signals, typeRelevance float64) Factors {
	return Factors{
		Semantic:      round(w.Factor(score.Semantic, signals)),
		Structural:    round(w.Factor(score.Structural, signals)),
		Recency:       round(w.Factor(score.Recency, signals)),
		TypeRelevance: typeRelevance,
	}
}

// Confidence returns the weighted sum of the factors, to three places. Scores
// are rounded before they are compared, so that what is shown is what was used.
func (f Factors) Confidence(w config.Weights) float64 {
	return round(w.Semantic*f.Semantic + w.Structural*f.Structural + w.Recency*f.Recency + w.TypeRelevance*f.TypeRelevance)
}

func round(x float64) float64 { return math.Round(x*1000) / 1000 }

// Explain puts the factors into words. Sextant's specification sets the cut-offs.
func (f Factors) Explain(recentlyModified bool) string {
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
		reasons = append(reasons, "recently modified")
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
func TypeRelevance(change goal.ChangeType, file string, role files.Role) float64 {
	switch {
	case change == goal.BugFix && role == files.Test:
		return 0.5
	case change == goal.Test && role != files.Test:
		return 0.3
	case change == goal.Documentation && !slices.Contains([]string{".md", ".rst", ".txt"}, strings.ToLower(path.Ext(file))):
		return 0.2
	}
	return 1
}
