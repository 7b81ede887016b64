package lsp

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"go.lsp.dev/uri"

	"sextant/engine/config"
	"sextant/engine/rank"
	"sextant/engine/session"
)

// A goalResult is the answer of one or more folders to a goal.
type goalResult struct {
	*rank.Result
	Files     []rankedFile  `json:"files"`
	RunnersUp []rankedFile  `json:"runners_up"`
	Related   []relatedFile `json:"related"`
}

// A link says where the file with some path is.
type link struct {
	URI uri.URI `json:"uri"`
	// Folder names where the path starts, if that differs between the workspace folders.
	Folder string `json:"folder,omitempty"`
}

func (c call) link(path string) link { return link{c.folder.uriOf(path), c.folderName()} }

// label returns a place in the file as the user is shown it.
func (l link) label(path string, line int) string {
	return fmt.Sprintf("%s:%d", inFolder(l.Folder, path), line)
}

type rankedFile struct {
	rank.File
	link
}

type relatedFile struct {
	rank.Related
	link
}

func (c call) goalResult(result *rank.Result) *goalResult {
	ranked := func(f rank.File) rankedFile { return rankedFile{f, c.link(f.Path)} }
	return &goalResult{
		Result:    result,
		Files:     convert(result.Files, ranked),
		RunnersUp: convert(result.RunnersUp, ranked),
		Related:   convert(result.Related, func(r rank.Related) relatedFile { return relatedFile{r, c.link(r.Path)} }),
	}
}

// ranked returns the files and the runners-up, best first.
func (r *goalResult) ranked() []rankedFile { return slices.Concat(r.Files, r.RunnersUp) }

// A cutoff is the limit and the threshold that hold in every folder of a request.
type cutoff config.Resolve

// cutoff returns what the request asks for, or else the settings of its own folder.
func (c call) cutoff(ctx context.Context, args cutoffArgs) (cutoff, error) {
	cfg, err := c.folder.Settings(ctx)
	cut := cutoff(cfg.Resolve)
	if args.Limit != nil {
		cut.MaxFiles = *args.Limit
	}
	if args.MinConfidence != nil {
		cut.MinConfidence = *args.MinConfidence
	}
	return cut, err
}

func (cut cutoff) request() session.Cutoff {
	return session.Cutoff{Limit: &cut.MaxFiles, MinConfidence: &cut.MinConfidence}
}

// apply makes an answer of ranked files, to the goal that like answers.
func (cut cutoff) apply(like *goalResult, files []rankedFile) *rank.Result {
	plain := convert(files, func(f rankedFile) rank.File { return f.File })
	return rank.NewResult(rank.Request{Goal: like.Goal}, like.ChangeType, plain, config.Resolve(cut))
}

// merge makes one answer of those of several folders. The first wins a tie.
func (cut cutoff) merge(answers []*goalResult) *goalResult {
	if len(answers) == 1 {
		return answers[0]
	}
	var files []rankedFile
	for _, answer := range answers {
		files = append(files, answer.ranked()...)
	}
	slices.SortStableFunc(files, func(a, b rankedFile) int { return cmp.Compare(b.Confidence, a.Confidence) })
	files = distinctBy(files, func(f rankedFile) uri.URI { return f.URI })

	result := cut.apply(answers[0], files)
	kept, listed := len(result.Files), len(result.Files)+len(result.RunnersUp)
	files = append([]rankedFile{}, files[:listed]...)
	merged := &goalResult{Result: result, Files: files[:kept], RunnersUp: files[kept:], Related: []relatedFile{}}
	result.Weights, result.Candidates = answers[0].Weights, rank.Candidates{}
	for _, answer := range answers {
		result.Candidates.Text += answer.Candidates.Text
		result.Candidates.Structural += answer.Candidates.Structural
		result.Candidates.Passed += answer.Candidates.Passed
		// That one folder has no confident file says nothing of them all.
		ofCutoff := cut.apply(answer, answer.ranked()).Warnings
		for _, warning := range answer.Warnings {
			if !slices.Contains(ofCutoff, warning) && !slices.Contains(result.Warnings, warning) {
				result.Warnings = append(result.Warnings, warning)
			}
		}
		if len(answer.Files) > 0 && holdsFile(merged.Files, answer.Files[0].URI) {
			merged.Related = append(merged.Related, answer.Related...)
		}
	}
	merged.Related = slices.DeleteFunc(distinctBy(merged.Related, func(r relatedFile) uri.URI { return r.URI }),
		func(r relatedFile) bool { return holdsFile(merged.Files, r.URI) })
	return merged
}

func holdsFile(files []rankedFile, u uri.URI) bool {
	return slices.ContainsFunc(files, func(f rankedFile) bool { return f.URI == u })
}
