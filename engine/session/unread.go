package session

import (
	"context"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/gate"
	"sextant/engine/internal/node"
	"sextant/engine/internal/unread"
	"sextant/index"
	"sextant/index/files"
)

// This file adds to answers what they may lack because a file was not read, or not read well.

// warnOfGarbled adds a warning to an answer that holds a file which could not be decoded.
func warnOfGarbled(snapshot *index.Snapshot, result any) {
	gate.AddWarnings(result, unread.Garbled(snapshot.Formats(), snapshot.Garbled(), result)...)
}

// warnOfSkipped says which files are not indexed, but spell the name that was looked up or are
// the file that was.
func warnOfSkipped(ctx context.Context, snapshot *index.Snapshot, result *answer.Dependencies, scope string) {
	found, graph := result.Found, result.Graph
	search := unread.Search{Scope: scope, Quick: graph == nil}
	if n := found.Node; n != nil && n.IsExact() {
		f, _ := snapshot.Lookup(n.Path)
		search.Language, search.Quiet = snapshot.Language(f), graph == nil
		// Ignored files are slow to find, so they are sought only before saying that there is nothing.
		search.Ignored = graph != nil && graph.Reverse && len(graph.Edges) == 0
		switch {
		case graph != nil && !graph.Reverse:
		case !n.IsFile():
			search.Names = []string{n.Name}
		case graph != nil:
			search.Names = []string{unread.NameOfFile(n.Path)}
		}
	} else if named := unread.Named(ctx, snapshot, strings.TrimPrefix(found.Reference, "mod:")); len(named) > 0 {
		found.Warnings = append(found.Warnings, named...)
	} else {
		search.Names, search.Ignored = []string{node.LastName(found.Reference)}, found.Total == 0
	}
	skips, warnings := search.Run(ctx, snapshot)
	if found.Warnings = append(found.Warnings, warnings...); graph != nil && graph.Reverse {
		graph.Skipped = skippedFiles(skips)
	}
}

// skippedUsers returns a warning for each file that is not indexed, but spells the name of a target.
func skippedUsers(ctx context.Context, snapshot *index.Snapshot, targets []index.DefRef) []string {
	var search unread.Search
	for _, ref := range targets {
		if n := node.Of(snapshot, ref); !n.IsFile() && !slices.Contains(search.Names, n.Name) {
			search.Names, search.Language = append(search.Names, n.Name), snapshot.Language(ref.File)
		}
	}
	_, warnings := search.Run(ctx, snapshot)
	return warnings
}

func skippedFiles(skips []files.Skip) (list []answer.SkippedFile) {
	for _, skip := range skips {
		list = append(list, answer.SkippedFile{Path: skip.Path, Reason: string(skip.Reason)})
	}
	return list
}
