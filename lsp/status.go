package lsp

import (
	"context"
	"fmt"

	"go.lsp.dev/uri"

	"sextant/engine/answer"
	"sextant/engine/session"
)

type statusArgs struct {
	commonArgs
	Scope string `json:"scope,omitzero"`
}

type statusResult struct {
	answer.Status
	Skipped  []skippedFile `json:"skipped"`
	Problems []problem     `json:"problems"`
	// Trunk is the base to offer for the impact of a branch.
	Trunk string `json:"trunk,omitempty"`
}

type skippedFile struct {
	answer.SkippedFile
	URI uri.URI `json:"uri"`
}

func (c call) status(ctx context.Context, args statusArgs) (*statusResult, error) {
	status, err := c.folder.Status(ctx, session.StatusRequest{Scope: scopeOf(args.Scope)})
	if err != nil {
		return nil, err
	}
	trunk, err := c.folder.Trunk(ctx)
	if err != nil {
		return nil, err
	}
	return &statusResult{status, convert(status.Skipped, func(skip answer.SkippedFile) skippedFile {
		return skippedFile{skip, c.folder.uriOf(skip.Path)}
	}), c.folder.news.currentProblems(), trunk}, nil
}

func (c call) reindex(ctx context.Context, args statusArgs) (*statusResult, error) {
	if _, err := c.folder.Index(ctx, session.IndexRequest{Rebuild: true}); err != nil {
		return nil, err
	}
	return c.status(ctx, args)
}

type pullModelArgs struct {
	statusArgs
	Name string `json:"name,omitzero"`
}

// largeDownload is the size from which a download shows a percentage. Only one file of a
// model is that large, which matters because the protocol's percentage must never go
// down.
const largeDownload = 4 << 20

func (c call) pullModel(ctx context.Context, args pullModelArgs) (*statusResult, error) {
	shown := progress{client: c.client}
	model, err := c.folder.PullModel(ctx, session.PullModelRequest{
		Name: args.Name,
		Progress: func(name, file string, done, total int64) {
			if total < largeDownload {
				total = 0
			}
			shown.report(fmt.Sprintf("Downloading %s: %s, %d MB", name, file, done>>20), done, total)
		},
	})
	shown.end()
	if err != nil {
		return nil, err
	}
	for _, warning := range model.Warnings {
		c.client.warn(warning)
	}
	for _, f := range c.folders {
		if f != c.folder {
			f.ReloadModel()
		}
	}
	return c.status(ctx, args.statusArgs)
}
