package session

import (
	"context"
	"reflect"
	"slices"

	"sextant/engine/config"
	"sextant/engine/internal/sparse"
)

// Settings returns the settings in force, once any Reload has been applied. The
// caller must not change the lists and maps in them.
func (s *Session) Settings(ctx context.Context) (config.Config, error) {
	return s.first().settings(ctx)
}

func (f *folder) settings(ctx context.Context) (config.Config, error) {
	f.mu.Lock()
	reloaded := f.reloaded
	f.mu.Unlock()
	select {
	case <-reloaded:
	case <-f.ctx.Done():
	case <-ctx.Done():
	}

	f.mu.Lock()
	defer f.mu.Unlock()
	if f.ctx.Err() != nil {
		return f.cfg, ErrClosed
	}
	return f.cfg, ctx.Err()
}

// Reload reads .sextant.toml and calls [Options.Settings] again. It returns at
// once, and later questions wait for it. Bad settings give a warning, and the
// last good ones stay.
func (s *Session) Reload() {
	for _, m := range s.members {
		m.reload()
	}
}

func (f *folder) reload() {
	f.enqueue(func() {
		f.fetchOverrides()
		f.applySettings(false)
	})
}

// ReloadModel looks for the embedding model again, for when another session or
// process has installed one. It returns at once, and later questions wait for it.
func (s *Session) ReloadModel() {
	for _, m := range s.members {
		m.enqueue(func() { m.applySettings(true) })
	}
}

// enqueue runs reload in the background, after any earlier one.
func (f *folder) enqueue(reload func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.ctx.Err() != nil {
		return
	}
	earlier, done := f.reloaded, make(chan struct{})
	f.reloaded = done
	f.background.Go(func() {
		defer close(done)
		if earlier != nil {
			<-earlier
		}
		reload()
	})
}

func (f *folder) fetchOverrides() {
	if f.opts.Settings == nil {
		return
	}
	overrides := f.opts.Settings(f.ctx)
	f.applying.Lock()
	defer f.applying.Unlock()
	f.overrides = overrides
}

// applySettings reads the settings file again. It starts a new indexer if what is
// indexed has changed, if git has come or gone, or if restart is set.
func (f *folder) applySettings(restart bool) {
	f.applying.Lock()
	defer f.applying.Unlock()
	if f.ctx.Err() != nil {
		return
	}
	old, cfg := f.cfg, f.loadSettings()
	first := f.indexer == nil
	if f.gitHasChanged() {
		f.inGit.Store(!f.inGit.Load())
		restart = true
	}
	restart = restart || first || cfg.Model != old.Model || !reflect.DeepEqual(cfg.Files, old.Files)
	if !restart && reflect.DeepEqual(cfg, old) {
		return
	}

	// A program that asks a few questions and ends opens no index until one of them needs
	// it.
	if restart && (f.opts.keepsRunning() || !first) {
		f.replaceIndexer(cfg)
	} else {
		f.mu.Lock()
		f.cfg, f.searcher = cfg, sparse.New(f.disk(), cfg)
		f.mu.Unlock()
	}
	if !first {
		f.opts.Listener.Changed()
	}
}

// loadSettings returns the latest good settings, and warns once of each fault.
func (f *folder) loadSettings() config.Config {
	cfg, problems := f.loader.Load(f.dir, f.overrides)
	for _, problem := range problems {
		if !slices.Contains(f.problems, problem) {
			f.opts.Listener.Warn(problem.Message)
		}
	}
	if !slices.Equal(problems, f.problems) {
		f.problems = problems
		f.opts.Listener.Problems(problems)
	}
	return cfg
}

// replaceIndexer puts cfg in force with a new indexer, and stops the one before
// it. The caller holds f.applying.
func (f *folder) replaceIndexer(cfg config.Config) {
	next := newIndexer(f, cfg) // loads the model, which is too slow to do under mu

	f.mu.Lock()
	defer f.mu.Unlock()
	if f.ctx.Err() != nil {
		next.release()
		return
	}
	for path, text := range f.buffers {
		next.ws.SetBuffer(path, text)
	}
	if f.indexer != nil {
		f.indexer.stop()
	}
	f.indexer, f.cfg, f.searcher = next, cfg, sparse.New(f.disk(), cfg)
	f.background.Go(next.run)
}

// override replaces a setting with a request's value, if the request has one.
func override[T any](setting, value *T) {
	if value != nil {
		*setting = *value
	}
}
