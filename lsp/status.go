package lsp

import (
	"context"
	"fmt"

	"go.lsp.dev/uri"

	"sextant/engine"
	"sextant/engine/session"
	"sextant/index/files"
)

type statusArgs struct {
	commonArgs
	Scope string `json:"scope,omitzero"`
}

type statusResult struct {
	engine.Status
	Skipped  []skippedFile `json:"skipped"`
	Problems []problem     `json:"problems"`
}

type skippedFile struct {
	files.Skip
	URI uri.URI `json:"uri"`
}

func (c call) status(ctx context.Context, args statusArgs) (*statusResult, error) {
	status, err := c.folder.Status(ctx, session.StatusRequest{Scope: scopeOf(args.Scope)})
	if err != nil {
		return nil, err
	}
	return &statusResult{status, convert(status.Skipped, func(skip files.Skip) skippedFile {
		return skippedFile{skip, c.folder.uriOf(skip.Path)}
	}), c.folder.news.currentProblems()}, nil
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

// largeDownload is the size from which a file gets a percentage. Of a model's files
// only the table is as large, and a percentage cannot go back for the next file.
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
