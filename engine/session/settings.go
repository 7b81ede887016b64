package session

import (
	"context"
	"reflect"
	"slices"

	"sextant/engine/config"
	"sextant/engine/sparse"
)

// Settings returns the settings in force, once any Reload has been applied. The
// caller must not change the lists and maps in them.
func (s *Session) Settings(ctx context.Context) (config.Config, error) {
	s.mu.Lock()
	reloaded := s.reloaded
	s.mu.Unlock()
	select {
	case <-reloaded:
	case <-s.ctx.Done():
	case <-ctx.Done():
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ctx.Err() != nil {
		return s.cfg, ErrClosed
	}
	return s.cfg, ctx.Err()
}

// Reload reads .sextant.toml and calls [Options.Settings] again. It returns at
// once, and later questions wait for it. Bad settings give a warning, and the
// last good ones stay.
func (s *Session) Reload() {
	s.enqueue(func() {
		s.fetchOverrides()
		s.applySettings(false)
	})
}

// ReloadModel looks for the embedding model again, for when another session or
// process has installed one. It returns at once, and later questions wait for it.
func (s *Session) ReloadModel() {
	s.enqueue(func() { s.applySettings(true) })
}

// enqueue runs reload in the background, after any earlier one.
func (s *Session) enqueue(reload func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ctx.Err() != nil {
		return
	}
	earlier, done := s.reloaded, make(chan struct{})
	s.reloaded = done
	s.background.Go(func() {
		defer close(done)
		if earlier != nil {
			<-earlier
		}
		reload()
	})
}

func (s *Session) fetchOverrides() {
	if s.opts.Settings == nil {
		return
	}
	overrides := s.opts.Settings(s.ctx)
	s.applying.Lock()
	defer s.applying.Unlock()
	s.overrides = overrides
}

// applySettings reads the settings file again. It starts a new indexer if what is
// indexed has changed, if git has come or gone, or if restart is set.
func (s *Session) applySettings(restart bool) {
	s.applying.Lock()
	defer s.applying.Unlock()
	if s.ctx.Err() != nil {
		return
	}
	old, cfg := s.cfg, s.loadSettings()
	first := s.indexer == nil
	if s.gitHasChanged() {
		s.inGit.Store(!s.inGit.Load())
		restart = true
	}
	restart = restart || first || cfg.Model != old.Model || !reflect.DeepEqual(cfg.Files, old.Files)
	if !restart && reflect.DeepEqual(cfg, old) {
		return
	}

	// A short-lived program has no call for an index before a question needs one.
	if restart && (s.opts.keepsRunning() || !first) {
		s.replaceIndexer(cfg)
	} else {
		s.mu.Lock()
		s.cfg, s.searcher = cfg, sparse.New(s.disk(), cfg)
		s.mu.Unlock()
	}
	if !first {
		s.opts.Listener.Changed()
	}
}

// loadSettings returns the latest good settings, and warns once of each fault.
func (s *Session) loadSettings() config.Config {
	cfg, problems := s.loader.Load(s.dir, s.overrides)
	for _, problem := range problems {
		if !slices.Contains(s.problems, problem) {
			s.opts.Listener.Warn(problem.Message)
		}
	}
	if !slices.Equal(problems, s.problems) {
		s.problems = problems
		s.opts.Listener.Problems(problems)
	}
	return cfg
}

// replaceIndexer puts cfg in force with a new indexer, and stops the one before
// it. The caller holds s.applying.
func (s *Session) replaceIndexer(cfg config.Config) {
	next := newIndexer(s, cfg) // loads the model, which is too slow to do under mu

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ctx.Err() != nil {
		next.release()
		return
	}
	for path, text := range s.buffers {
		next.ws.SetBuffer(path, text)
	}
	if s.indexer != nil {
		s.indexer.stop()
	}
	s.indexer, s.cfg, s.searcher = next, cfg, sparse.New(s.disk(), cfg)
	s.background.Go(next.run)
}

// override replaces a setting with a request's value, if the request has one.
func override[T any](setting, value *T) {
	if value != nil {
		*setting = *value
	}
}
