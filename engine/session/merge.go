package session

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/affinity"
	"sextant/engine/internal/goal"
	"sextant/engine/internal/rank"
	"sextant/engine/internal/sparse"
	"sextant/engine/internal/steer"
	"sextant/index"
)

// This file is the one place where the answers of several folders become one. Each
// function leaves the answer of a single folder as it is. Sorts are stable, so the
// earlier folder wins a tie.

// A contender is one folder's ranking, and what it takes to compare it with another's.
type contender struct {
	*answer.Ranking
	// words is nil for an early answer, and if there is no other folder.
	words []affinity.Word
	// holdsGoal says that the goal is written in one of the folder's files.
	holdsGoal bool
}

func newContender(snapshot *index.Snapshot, ranking *answer.Ranking, req rank.Request, willMerge bool) contender {
	c := contender{Ranking: ranking, holdsGoal: req.Origin != nil}
	if willMerge {
		withoutNegations := goal.Directions(ranking.Goal, func(d goal.Direction) bool { return d.Kind == answer.SteerNot })
		c.words = affinity.Words(snapshot, withoutNegations)
	}
	return c
}

// mergeRankings also adds the warnings that depend on which files made the cut. The
// shortlist is as in [rank.Request].
func (s *Session) mergeRankings(parts []part[contender], cfg config.Resolve, shortlist int) *answer.Ranking {
	merged := parts[0].result.Ranking
	if len(parts) > 1 {
		files := distinct(bestFiles(parts, cfg), func(f answer.RankedFile) string { return s.fileKey(f.Folder, f.Path) })
		merged = rank.NewResult(rank.Request{Goal: merged.Goal, Shortlist: shortlist}, merged.ChangeType, files, cfg)
		merged.Warnings = mergeWarnings(parts, func(c contender) []string { return c.Warnings })
		merged.Steering = steer.Merge(concat(parts, func(c contender) []answer.Steer { return c.Steering }))
		merged.Related = s.relatedTo(merged.Files, parts)
		merged.Candidates = answer.Candidates{}
		for _, p := range parts {
			addCounts(merged, p.result.Ranking)
		}
	}
	merged.Warnings = append(rank.CutoffWarnings(merged), merged.Warnings...)
	return merged
}

// bestFiles orders the files of all folders. Those that reach the threshold in the
// folder where the goal is written come first. If no file of any folder does, that
// folder's guesses come first, as far as they have a definition that matches.
//
// The rest go by confidence, which is lowered in the folders that have fewer of the goal's
// words. A file that the goal names keeps its confidence.
// A precedent counts for more than the goal's words and its place.
func bestFiles(parts []part[contender], cfg config.Resolve) []answer.RankedFile {
	var files []answer.RankedFile
	home, anyPassed := map[string]bool{}, false
	shares, why := precedentShares(parts, func(c contender) []answer.Steer { return c.Steering }), "another folder has the precedent"
	byWords := shares == nil
	if byWords {
		shares, why = sharesOf(parts, func(c contender) []affinity.Word { return c.words }), "another folder has more of the goal's words"
	}
	for i, share := range shares {
		c, passed := parts[i].result, 0
		home[parts[i].folder] = c.holdsGoal && byWords
		lowered := share < 1 && !home[parts[i].folder]
		for _, f := range slices.Concat(c.Files, c.RunnersUp) {
			if lowered && !f.Mentioned {
				rank.Lower(&f, share, why, cfg.Weights)
			}
			if f.Confidence >= cfg.MinConfidence {
				passed, anyPassed = passed+1, true
			}
			files = append(files, f)
		}
		if lowered {
			c.Candidates.Passed = passed // the files beyond the limit can no longer be counted
		}
	}
	group := func(f answer.RankedFile) int {
		if home[f.Folder] && (f.Confidence >= cfg.MinConfidence || !anyPassed && len(f.Symbols) > 0) {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(files, func(a, b answer.RankedFile) int {
		return cmp.Or(group(a)-group(b), cmp.Compare(b.Confidence, a.Confidence))
	})
	return files
}

// sharesOf returns what to multiply each folder's scores by, to the two places that
// evidence shows.
func sharesOf[T any](parts []part[T], wordsOf func(T) []affinity.Word) []float64 {
	shares := affinity.Shares(concat(parts, func(result T) [][]affinity.Word { return [][]affinity.Word{wordsOf(result)} }))
	for i, share := range shares {
		shares[i] = math.Round(share*100) / 100
	}
	return shares
}

// precedentShares is sharesOf for a goal with a precedent, and nil for any other. In a folder
// that has the precedent, the files that are not tied to it have been lowered already.
func precedentShares[T any](parts []part[T], steeringOf func(T) []answer.Steer) (shares []float64) {
	if !steer.HasPrecedent(concat(parts, steeringOf)) {
		return nil
	}
	for _, p := range parts {
		if steer.HasPrecedent(steeringOf(p.result)) {
			shares = append(shares, 1)
		} else {
			shares = append(shares, 1-steer.PrecedentWeight)
		}
	}
	return shares
}

func addCounts(sum, r *answer.Ranking) {
	sum.Candidates.Text += r.Candidates.Text
	sum.Candidates.Structural += r.Candidates.Structural
	sum.Candidates.Passed += r.Candidates.Passed
	sum.Index.Files += r.Index.Files
	sum.Index.Parsed += r.Index.Parsed
	sum.Index.Reused += r.Index.Reused
	sum.Index.Commits += r.Index.Commits
}

// relatedTo returns the related files of each folder whose best file was kept.
func (s *Session) relatedTo(kept []answer.RankedFile, parts []part[contender]) []answer.RelatedFile {
	isKept := map[string]bool{}
	for _, f := range kept {
		isKept[s.fileKey(f.Folder, f.Path)] = true
	}
	related := concat(parts, func(r contender) []answer.RelatedFile {
		if len(r.Files) == 0 || !isKept[s.fileKey(r.Files[0].Folder, r.Files[0].Path)] {
			return nil
		}
		return r.Related
	})
	key := func(f answer.RelatedFile) string { return s.fileKey(f.Folder, f.Path) }
	return slices.DeleteFunc(distinct(related, key), func(f answer.RelatedFile) bool { return isKept[key(f)] })
}

// A rankedPlan is one folder's answer to a plan.
type rankedPlan struct {
	*answer.Plan
	steps []contender // parallel to Subgoals
}

// mergePlans merges the rankings of each step. The folders all read the same plan.
// The steering that came with the request is the same for each step, so the plan has it once.
func (s *Session) mergePlans(parts []part[rankedPlan], cfg config.Resolve, shortlist int) *answer.Plan {
	merged := parts[0].result.Plan
	for i := range merged.Subgoals {
		var step []part[contender]
		for _, p := range parts {
			step = append(step, part[contender]{p.folder, p.result.steps[i]})
		}
		ranking := s.mergeRankings(step, cfg, shortlist)
		merged.Steering = slices.DeleteFunc(slices.Clone(ranking.Steering), func(s answer.Steer) bool { return s.FromGoal })
		ranking.Steering = slices.DeleteFunc(ranking.Steering, func(s answer.Steer) bool { return !s.FromGoal })
		merged.Subgoals[i].Ranking = ranking
	}
	return merged
}

// mergeSearches lowers the scores in the folders that have fewer of the goal's words,
// since the best file of each folder comes with a score of 1.
func (s *Session) mergeSearches(parts []part[*sparse.Result], limit int) *answer.Search {
	if len(parts) == 1 {
		return parts[0].result.Search
	}
	steeringOf := func(r *sparse.Result) []answer.Steer { return r.Steering }
	shares := precedentShares(parts, steeringOf)
	if shares == nil {
		shares = sharesOf(parts, func(r *sparse.Result) []affinity.Word { return r.Words })
	}
	for i, share := range shares {
		for j := range parts[i].result.Files {
			hit := &parts[i].result.Files[j]
			hit.Score = math.Round(hit.Score*share*1000) / 1000
		}
	}
	hits := concat(parts, func(r *sparse.Result) []answer.SearchHit { return r.Files })
	slices.SortStableFunc(hits, func(a, b answer.SearchHit) int { return cmp.Compare(b.Score, a.Score) })
	hits = distinct(hits, func(h answer.SearchHit) string { return s.fileKey(h.Folder, h.Path) })
	return &answer.Search{
		Files:    hits[:min(len(hits), limit)],
		Warnings: mergeWarnings(parts, func(r *sparse.Result) []string { return r.Warnings }),
		Steering: steer.Merge(concat(parts, steeringOf)),
	}
}

// mergeLookups leaves out the source of the node, which is read once it is known
// which folder has it. It lists at most limit alternatives.
func (s *Session) mergeLookups(parts []part[*answer.Lookup], limit int) *answer.Lookup {
	first := parts[0].result
	merged := &answer.Lookup{
		Reference: first.Reference, Strategy: first.Strategy,
		Alternatives: s.bestNodes(concat(parts, (*answer.Lookup).Matches)),
		Warnings:     mergeWarnings(parts, func(l *answer.Lookup) []string { return l.Warnings }),
	}
	merged.Total = len(merged.Alternatives)
	for _, p := range parts {
		merged.Total += p.result.Total - len(p.result.Matches()) // those that it did not list
	}
	if !slices.ContainsFunc(merged.Alternatives, answer.Node.IsExact) {
		merged.Occurrences = s.mergeOccurrences(parts)
	}
	if merged.Total == 0 {
		merged.Suggestions = distinct(concat(parts, func(l *answer.Lookup) []string { return l.Suggestions }), itself)
		return merged
	}

	// A folder lists its own choice first, so that stays ahead of its equals.
	chosen := merged.Alternatives[0]
	merged.Ambiguous = len(merged.Candidates()) > 1
	if merged.Strategy == answer.FirstMatch {
		i := slices.IndexFunc(parts, func(p part[*answer.Lookup]) bool { return p.result.Node != nil && p.result.Node.Match == chosen.Match })
		if i >= 0 {
			chosen = *parts[i].result.Node
		}
	}
	if merged.Strategy != answer.Strict || !merged.Ambiguous {
		merged.Node, merged.Alternatives = &chosen, slices.DeleteFunc(merged.Alternatives, chosen.Is)
	}
	merged.Alternatives = merged.Alternatives[:min(len(merged.Alternatives), limit)]
	return merged
}

// mergeOccurrences returns nil if none were asked for. A folder that has only the last
// name of a qualified reference gives way to one that has all of it.
func (s *Session) mergeOccurrences(parts []part[*answer.Lookup]) (merged *answer.Occurrences) {
	for _, p := range parts {
		switch found := p.result.Occurrences; {
		case found == nil:
		case merged == nil, len(found.Lines) > 0 && (len(merged.Lines) == 0 || len(found.Text) > len(merged.Text)):
			merged = found
		case found.Text == merged.Text:
			merged.Lines = append(merged.Lines, found.Lines...)
			merged.MoreFiles += found.MoreFiles
		}
	}
	if merged != nil {
		merged.Lines = distinct(merged.Lines, func(o answer.Occurrence) string { return fmt.Sprint(s.fileKey(o.Folder, o.Path), ":", o.Line) })
	}
	return merged
}

// mergeNodes merges lists of matches, and keeps at most limit.
func (s *Session) mergeNodes(parts []part[[]answer.Node], limit int) []answer.Node {
	if len(parts) == 1 {
		return parts[0].result
	}
	nodes := s.bestNodes(concat(parts, itself))
	return nodes[:min(len(nodes), limit)]
}

// bestNodes sorts matches by score, and drops those that folders have in common.
func (s *Session) bestNodes(nodes []answer.Node) []answer.Node {
	slices.SortStableFunc(nodes, answer.Node.Compare)
	return distinct(nodes, func(n answer.Node) string {
		return strings.Replace(n.ID, ":"+n.Path, ":"+s.fileKey(n.Folder, n.Path), 1)
	})
}

// mergeImpacts lists the changes and the dependents folder by folder, and the
// companions and tests by confidence. It drops none, since each folder's change needs
// its own tests whatever the others need.
func (s *Session) mergeImpacts(parts []part[*answer.Impact]) *answer.Impact {
	if len(parts) == 1 {
		return parts[0].result
	}
	likeliest := func(list func(*answer.Impact) []answer.NeededFile) []answer.NeededFile {
		files := concat(parts, list)
		slices.SortStableFunc(files, func(a, b answer.NeededFile) int { return cmp.Compare(b.Confidence, a.Confidence) })
		return distinct(files, func(f answer.NeededFile) string { return s.fileKey(f.Folder, f.Path) })
	}
	return &answer.Impact{
		Changed:    concat(parts, func(r *answer.Impact) []answer.ChangedFile { return r.Changed }),
		Companions: likeliest(func(r *answer.Impact) []answer.NeededFile { return r.Companions }),
		Tests:      likeliest(func(r *answer.Impact) []answer.NeededFile { return r.Tests }),
		Dependents: gravestFirst(concat(parts, func(r *answer.Impact) []answer.Dependent { return r.Dependents })),
		Warnings:   mergeWarnings(parts, func(r *answer.Impact) []string { return r.Warnings }),
	}
}

func gravestFirst(all []answer.Dependent) []answer.Dependent {
	slices.SortStableFunc(all, func(a, b answer.Dependent) int { return cmp.Compare(b.Verdict(), a.Verdict()) })
	return all
}

// mergeWarnings keeps every warning. One that all folders give is listed once, and any
// other after the name of its folder.
func mergeWarnings[T any](parts []part[T], warningsOf func(T) []string) []string {
	merged := []string{}
	for _, p := range parts {
		for _, warning := range warningsOf(p.result) {
			if slices.ContainsFunc(parts, func(other part[T]) bool { return !slices.Contains(warningsOf(other.result), warning) }) {
				warning = p.folder + ": " + warning
			}
			merged = append(merged, warning)
		}
	}
	return distinct(merged, itself)
}

// concat joins one list of each folder's answer. It never returns nil, which JSON would
// give as null.
func concat[T, E any](parts []part[T], list func(T) []E) []E {
	all := []E{}
	for _, p := range parts {
		all = append(all, list(p.result)...)
	}
	return all
}

// distinct drops, in place, the elements whose key an earlier one has.
func distinct[T any, K comparable](list []T, key func(T) K) []T {
	seen, kept := map[K]bool{}, list[:0]
	for _, element := range list {
		if k := key(element); !seen[k] {
			seen[k], kept = true, append(kept, element)
		}
	}
	return kept
}

func itself[T any](value T) T { return value }
