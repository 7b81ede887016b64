package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"sextant/engine"
	"sextant/index"
	"sextant/index/embed"
)

func (c call) status(ctx context.Context, args *arguments) (answer, error) {
	scope, err := c.scope(args.Scope)
	if err != nil {
		return answer{}, err
	}
	return c.whenReady(ctx, func(v *view, s *index.Snapshot) (answer, error) {
		status := engine.StatusOf(v.indexer.ws, s, scope)
		summary := fmt.Sprintf("%d files indexed, %d skipped; model: %s", status.Files, len(status.Skipped), cmp.Or(status.Model, "none"))
		return answer{status, menu{empty: summary}}, nil
	})
}

func (c call) reindex(ctx context.Context, args *arguments) (answer, error) {
	v, err := c.folder.enter(ctx, true)
	if err != nil {
		return answer{}, err
	}
	defer v.leave()
	x := v.indexer
	x.progress.report(x.activity(), 0, 0)
	err = x.scan(ctx, x.ws.Rebuild)
	x.progress.end()
	if err != nil {
		return answer{}, err
	}
	return c.status(ctx, args)
}

func (c call) pullModel(ctx context.Context, args *arguments) (answer, error) {
	v, err := c.folder.enter(ctx, false)
	if err != nil {
		return answer{}, err
	}
	name := cmp.Or(args.Name, v.cfg.Model.Name)
	v.leave()

	cacheDir, err := index.DefaultCacheDir()
	if err != nil {
		return answer{}, err
	}
	p := progress{client: c.client}
	_, err = embed.NewStore(cacheDir).Pull(ctx, name, func(file string, done, total int64) {
		// Only the table is large enough to be worth a percentage.
		if total < 4<<20 {
			total = 0
		}
		p.report(fmt.Sprintf("Downloading %s: %s, %d MB", name, file, done>>20), done, total)
	})
	p.end()
	if errors.Is(err, embed.ErrBadName) {
		return answer{}, badParams(err)
	} else if err != nil {
		return answer{}, err
	}
	for _, f := range c.folders {
		f.reload(true) // a new indexer finds the model
	}
	return c.status(ctx, args)
}
