package lsp

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/config"
	"sextant/engine/goal"
	"sextant/engine/pack"
	"sextant/engine/plan"
	"sextant/engine/rank"
	"sextant/index"
	"sextant/index/files"
	"sextant/lsp/internal/document"
)

const (
	// startGrace is how long after its start an index is worth waiting for, even
	// with an early answer in hand.
	startGrace = 300 * time.Millisecond
	// cachedGrace is the same for an index that is in the cache and nearly fresh.
	cachedGrace = 10 * time.Second
)

func (c call) resolveGoal(ctx context.Context, args *arguments) (answer, error) {
	result, err := c.rank(ctx, args)
	if err != nil {
		return answer{}, err
	}
	return answer{result, goalMenu(result)}, nil
}

// rank resolves a goal, from a sparse search if the index is not ready and the
// caller will not wait.
func (c call) rank(ctx context.Context, args *arguments) (*rank.Result, error) {
	req, err := c.request(args.Goal, args)
	if err != nil {
		return nil, err
	}
	v, err := c.folder.enter(ctx, args.Wait || c.folder.loose())
	if err != nil {
		return nil, err
	}
	defer v.leave()
	cfg := args.over(v.cfg)
	if !isClosed(v.indexer.ws.Ready()) {
		if result, err := v.early(ctx, cfg, req); result != nil || err != nil {
			return result, err
		}
	}
	return withSnapshot(ctx, v, func(s *index.Snapshot) (*rank.Result, error) {
		return rank.Resolve(ctx, s, cfg, req)
	})
}

// early answers from a sparse search. It returns nil if the index gets ready
// first, as a small or a warm one does.
func (v *view) early(ctx context.Context, cfg config.Config, req rank.Request) (*rank.Result, error) {
	ready := v.indexer.ws.Ready()
	if v.indexer.cached { // checking the cache is quicker than any search
		select {
		case <-ready:
			return nil, nil
		case <-v.indexer.busy:
		case <-v.indexer.tried:
		case <-ctx.Done():
		case <-time.After(time.Until(v.indexer.started.Add(cachedGrace))):
		}
	}
	searchCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		select {
		case <-ready:
			cancel()
		case <-searchCtx.Done():
		}
	}()
	result, err := v.searcher.Early(searchCtx, cfg, req)
	select {
	case <-searchCtx.Done():
	case <-time.After(time.Until(v.indexer.started.Add(startGrace))):
	}
	if isClosed(ready) {
		return nil, nil
	}
	return result, err
}

func (c call) resolvePlan(ctx context.Context, args *arguments) (answer, error) {
	text := args.Text
	if text == "" && !args.URI.IsZero() {
		whole, err := c.read(args.URI)
		if err != nil {
			return answer{}, badParams(err)
		}
		text = string(whole.Bytes())
		args.Origin = &protocol.Location{URI: args.URI, Range: whole.Range(0, len(text))}
	}
	req, err := c.request(text, args)
	if err != nil {
		return answer{}, err
	}
	p, err := plan.Parse(text)
	if err != nil {
		return answer{}, badParams(err)
	}
	return c.whenReady(ctx, func(v *view, s *index.Snapshot) (answer, error) {
		result, err := plan.Resolve(ctx, s, args.over(v.cfg), p, req)
		if err != nil {
			return answer{}, err
		}
		return answer{result, planMenu(result)}, nil
	})
}

func (c call) buildContext(ctx context.Context, args *arguments) (answer, error) {
	req, err := c.request(args.Goal, args)
	if err != nil {
		return answer{}, err
	}
	return c.whenReady(ctx, func(v *view, s *index.Snapshot) (answer, error) {
		p, err := pack.Build(ctx, s, args.over(v.cfg), req)
		if err != nil {
			return answer{}, err
		}
		return answer{struct {
			*pack.Pack
			Markdown string `json:"markdown"`
		}{p, p.Markdown()}, packMenu(p)}, nil
	})
}

// whenReady waits for the index, and answers from its latest snapshot.
func (c call) whenReady(ctx context.Context, read func(*view, *index.Snapshot) (answer, error)) (answer, error) {
	v, err := c.folder.enter(ctx, true)
	if err != nil {
		return answer{}, err
	}
	defer v.leave()
	return withSnapshot(ctx, v, func(s *index.Snapshot) (answer, error) { return read(v, s) })
}

// over lays the arguments over the settings.
func (args *arguments) over(cfg config.Config) config.Config {
	cfg.Resolve.MaxFiles = cmp.Or(value(args.Limit), cfg.Resolve.MaxFiles)
	cfg.Context.Budget = cmp.Or(value(args.Budget), cfg.Context.Budget)
	if args.MinConfidence != nil {
		cfg.Resolve.MinConfidence = *args.MinConfidence
	}
	return cfg
}

// request checks the arguments about a goal, before anything is waited for.
func (c call) request(text string, args *arguments) (req rank.Request, err error) {
	req = rank.Request{Goal: text, Context: args.Context, Origin: c.origin(args.Origin)}
	if err = goal.Check(text); err == nil && args.Type != "" {
		req.Type, err = goal.ParseChangeType(args.Type)
	}
	if err == nil && len(args.Context) > goal.MaxSize {
		err = fmt.Errorf("context: %w", goal.ErrTooLarge)
	}
	if err != nil {
		return req, badParams(err)
	}
	req.Scope, err = c.scope(args.Scope)
	return req, err
}

// scope returns the path of a folder that is given by path, name or URI.
func (c call) scope(scope string) (string, error) {
	if scope == "" {
		return "", nil
	}
	name := filepath.FromSlash(scope)
	if u, err := uri.Parse(scope); err == nil && strings.HasPrefix(scope, "file:") {
		name = u.FsPath()
	} else if !filepath.IsAbs(name) {
		name = filepath.Join(c.folder.base, name)
	}
	path, inside := relative(c.folder.base, name)
	if info, err := os.Stat(name); err != nil || !info.IsDir() || !inside {
		return "", badParams(fmt.Errorf("scope %s is not a folder of the workspace", scope))
	}
	if path == "." {
		return "", nil
	}
	return path, nil
}

// origin converts the place where a goal is written. A place outside the
// folder cannot affect its ranking, and gives nil.
func (c call) origin(at *protocol.Location) *rank.Origin {
	if at == nil {
		return nil
	}
	path, ok := c.folder.pathOf(at.URI)
	if !ok {
		return nil
	}
	text, err := c.read(at.URI)
	if err != nil {
		return nil
	}
	start, end := text.Offsets(at.Range)
	return &rank.Origin{Path: path, Start: start, End: end}
}

// read returns the text of a document, or else of the file that u names.
func (st state) read(u uri.URI) (*document.Text, error) {
	if d, ok := st.docs[u]; ok {
		return d.text, nil
	}
	if !u.IsFile() {
		return nil, fmt.Errorf("%s is not open", u)
	}
	dir, name := filepath.Split(physical(u.FsPath()))
	raw, reason := files.Read(files.Root{Dir: dir}, name, goal.MaxSize)
	if reason != "" {
		return nil, fmt.Errorf("cannot read %s: %s", u.FsPath(), reason)
	}
	text, err := files.Decode(raw)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", u.FsPath(), err)
	}
	return document.New(text, st.client.encoding), nil
}
