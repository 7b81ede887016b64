package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"sextant/engine/config"
	"sextant/engine/sparse"
	"sextant/index"
)

// A question is one call's hold on a session. Its settings and its index stay the
// same for it, even if the session moves on to others.
type question struct {
	ctx      context.Context // ends with the caller's, and at Close
	cfg      config.Config   // a copy, for the request to override
	searcher *sparse.Searcher
	indexer  *indexer
	// stats are those of the scan that the question began with, if there was one.
	stats index.Stats
}

// A need is how complete an index a question needs.
type need int

const (
	// wholeIndex waits until every file is indexed.
	wholeIndex need = iota
	// indexSoFar does not wait for a first index that is being built in the
	// background. Until that is ready, a snapshot holds only the buffers.
	indexSoFar
	// ownScan is for a question that scans the disk itself.
	ownScan
)

// ask runs answer with a question whose index is as complete as it needs.
func ask[T any](ctx context.Context, s *Session, n need, answer func(*question) (T, error)) (T, error) {
	return untilClosed(ctx, s, func(ctx context.Context) (none T, _ error) {
		q, err := s.begin(ctx, n)
		if err != nil {
			return none, err
		}
		defer q.end()
		return answer(q)
	})
}

// untilClosed runs work with a context that also ends when the session is closed.
func untilClosed[T any](ctx context.Context, s *Session, work func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.ctx, cancel)()
	result, err := work(ctx)
	if errors.Is(err, context.Canceled) && s.ctx.Err() != nil {
		err = ErrClosed
	}
	return result, err
}

// read returns what compute makes of the latest snapshot. If the cache proves to
// be damaged, compute is called again, so it must have no other effect.
func read[T any](q *question, compute func(*index.Snapshot) (T, error)) (result T, err error) {
	err = q.indexer.ws.View(q.ctx, func(snapshot *index.Snapshot) (err error) {
		result, err = compute(snapshot)
		return err
	})
	return result, err
}

// begin returns a question, which the caller must end.
func (s *Session) begin(ctx context.Context, n need) (*question, error) {
	for {
		q, err := s.hold(ctx)
		if err != nil {
			return nil, err
		}
		switch {
		case s.opts.Resident:
			err = q.lookAgain(n)
		case !s.opts.Watch && n != ownScan:
			q.stats, err = q.indexer.scan(ctx, q.indexer.ws.Refresh)
		case s.opts.Watch && n != indexSoFar:
			err = q.awaitFirstScan()
		}
		if err == nil {
			return q, nil
		}
		q.end()
		if err != errReplaced {
			return nil, err
		}
	}
}

// hold returns a question on the current indexer, and starts one if there is none.
func (s *Session) hold(ctx context.Context) (*question, error) {
	if _, err := s.Settings(ctx); err != nil {
		return nil, err
	}
	// No event tells of a folder above the workspace that is renamed.
	if _, err := os.Stat(s.dir); s.dir != "" && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the workspace %s has been moved or deleted", s.dir)
	}
	if s.opts.Resident || s.gitHasChanged() {
		s.applySettings(false)
	}
	if !s.opts.keepsRunning() {
		s.applying.Lock()
		if s.indexer == nil {
			s.replaceIndexer(s.cfg)
		}
		s.applying.Unlock()
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ctx.Err() != nil {
		return nil, ErrClosed
	}
	s.indexer.users.Add(1)
	return &question{ctx: ctx, cfg: s.cfg, searcher: s.searcher, indexer: s.indexer}, nil
}

func (q *question) end() {
	q.indexer.worked()
	q.indexer.users.Done()
}

var errReplaced = errors.New("the indexer was replaced")

func (q *question) awaitFirstScan() error {
	select {
	case <-q.indexer.scanned:
		if q.indexed() {
			return nil // a later scan may have made up for a failed first one
		}
		return q.indexer.firstErr
	case <-q.indexer.ctx.Done():
		return errReplaced
	case <-q.ctx.Done():
		return q.ctx.Err()
	}
}

// lookAgain brings a resident session's index up to date, as far as n calls for.
func (q *question) lookAgain(n need) (err error) {
	if n == indexSoFar && !isClosed(q.indexer.scanned) {
		return nil
	}
	// A first scan that failed is made up for by this one.
	if err := q.awaitFirstScan(); err == errReplaced || q.ctx.Err() != nil {
		return cmp.Or(q.ctx.Err(), err)
	}
	if n != ownScan {
		q.stats, err = q.indexer.scan(q.ctx, q.indexer.ws.Refresh)
	}
	return err
}

// indexed reports whether snapshots hold the files on disk.
func (q *question) indexed() bool { return isClosed(q.indexer.ws.Ready()) }
