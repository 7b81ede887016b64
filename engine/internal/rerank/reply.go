package rerank

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode"

	"sextant/engine/answer"
)

// maxReason is the most characters that are kept of a reason.
const maxReason = 200

var (
	errNotJSON  = errors.New(`the model's reply is not JSON of the form {"files": [{"path", "reason"}]}`)
	errNoChoice = errors.New("the model chose none of the files that it was offered")
)

type choice struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Apply puts the choices of a reply first in the ranking that the request was made of. The
// other files keep their order. If the reply is of no use, the ranking stays as it is.
func (r *Request) Apply(ranking *answer.Ranking, reply string) error {
	choices, err := parse(reply)
	if err != nil {
		return err
	}
	ranked := slices.Concat(ranking.Files, ranking.RunnersUp)
	for i := range ranked {
		ranked[i].LocalRank = i + 1
	}
	var chosen []answer.RankedFile
	for _, c := range choices {
		i := slices.Index(r.offered, strings.TrimPrefix(strings.TrimSpace(c.Path), "./"))
		if i >= 0 && ranked[i].ModelChoice == nil {
			ranked[i].ModelChoice = &answer.ModelChoice{Rank: len(chosen) + 1, Reason: clip(r.gate.Message(oneLine(c.Reason)), maxReason)}
			chosen = append(chosen, ranked[i])
		}
	}
	if len(chosen) == 0 {
		return errNoChoice
	}
	isChosen := func(f answer.RankedFile) bool { return f.ModelChoice != nil }
	passed, rest := ranked[:len(ranking.Files)], ranked[len(ranking.Files):]
	ranking.Files, ranking.RunnersUp = append(chosen, slices.DeleteFunc(passed, isChosen)...), slices.DeleteFunc(rest, isChosen)
	return nil
}

// parse returns the choices of the first object in a reply that has the form that was asked
// for. Models put it in a code fence, or after a sentence or their thinking.
func parse(reply string) ([]choice, error) {
	const maxTries = 50 // bounds the work on a reply that is nothing but braces
	if _, after, ok := strings.Cut(reply, "</think>"); ok {
		reply = after
	}
	for range maxTries {
		start := strings.IndexByte(reply, '{')
		if start < 0 {
			break
		}
		var parsed struct {
			Files []choice `json:"files"`
		}
		if json.NewDecoder(strings.NewReader(reply[start:])).Decode(&parsed) == nil && parsed.Files != nil {
			return parsed.Files, nil
		}
		reply = reply[start+1:]
	}
	return nil, errNotJSON
}

// oneLine turns line breaks, and the characters that a terminal would obey, into spaces.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
}

// Cut shortens a ranking that was made long enough for a shortlist to a number of files.
func Cut(ranking *answer.Ranking, limit int) {
	ranking.Files = ranking.Files[:min(len(ranking.Files), limit)]
	ranking.RunnersUp = ranking.RunnersUp[:min(len(ranking.RunnersUp), limit-len(ranking.Files))]
	ranking.Related = slices.DeleteFunc(ranking.Related, func(related answer.RelatedFile) bool {
		return slices.ContainsFunc(ranking.Files, func(f answer.RankedFile) bool { return f.Folder == related.Folder && f.Path == related.Path })
	})
}
