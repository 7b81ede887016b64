package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"

	"sextant/engine/config"
	"sextant/engine/internal/gate"
	"sextant/engine/internal/sparse"
	"sextant/index"
)

// A question is one call's use of one folder. It keeps the settings and the index that
// it began with, even if the folder replaces them meanwhile.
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

// ask runs compute with a question to one folder, whose index is as complete as n
// says. It writes the folder's name into the result.
func ask[T any](ctx context.Context, m member, n need, compute func(*question) (T, error)) (T, error) {
	return untilClosed(ctx, m, func(ctx context.Context) (none T, _ error) {
		q, err := m.begin(ctx, n)
		if err != nil {
			return none, err
		}
		defer q.end()
		return compute(q)
	})
}

// untilClosed is ask for work that needs no index. Its context also ends when the
// folder is closed.
func untilClosed[T any](ctx context.Context, m member, work func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(m.ctx, cancel)()
	result, err := work(ctx)
	if errors.Is(err, context.Canceled) && m.ctx.Err() != nil {
		err = ErrClosed
	}
	if m.name != "" {
		nameFolder(reflect.ValueOf(&result), m.name)
	}
	return result, err
}

// read returns what compute makes of the latest snapshot. If the cache proves to
// be damaged, compute is called again, so it must have no other effect.
func read[T any](q *question, compute func(*index.Snapshot) (T, error)) (result T, err error) {
	err = q.indexer.ws.View(q.ctx, func(snapshot *index.Snapshot) (err error) {
		if result, err = compute(snapshot); err == nil {
			gate.Of(q.ctx).NoteFiles(snapshot, result)
			warnOfGarbled(snapshot, result)
		}
		return err
	})
	return result, err
}

// begin returns a question, which the caller must end.
func (f *folder) begin(ctx context.Context, n need) (*question, error) {
	for {
		q, err := f.hold(ctx)
		if err != nil {
			return nil, err
		}
		switch {
		case f.opts.Resident:
			err = q.lookAgain(n)
		case !f.opts.Watch && n != ownScan:
			q.stats, err = q.indexer.scan(ctx, q.indexer.ws.Refresh)
		case f.opts.Watch && n != indexSoFar:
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
func (f *folder) hold(ctx context.Context) (*question, error) {
	if _, err := f.settings(ctx); err != nil {
		return nil, err
	}
	// A watcher does not notice when a folder above the workspace is renamed.
	if _, err := os.Stat(f.dir); f.dir != "" && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the workspace %s has been moved or deleted", f.dir)
	}
	if f.opts.Resident || f.gitHasChanged() {
		f.applySettings(false)
	}
	if !f.opts.keepsRunning() {
		f.applying.Lock()
		if f.indexer == nil {
			f.replaceIndexer(f.cfg)
		}
		f.applying.Unlock()
	}

	f.mu.Lock()
	defer f.mu.Unlock()
	if f.ctx.Err() != nil {
		return nil, ErrClosed
	}
	f.indexer.users.Add(1)
	questionsBegun.Add(1)
	return &question{ctx: ctx, cfg: f.cfg, searcher: f.searcher, indexer: f.indexer}, nil
}

func (q *question) end() {
	questionsEnded.Add(1)
	q.indexer.worked()
	q.indexer.users.Done()
}

var errReplaced = errors.New("the indexer was replaced")

func (q *question) awaitFirstScan() error {
	select {
	case <-q.indexer.scanned:
		if q.indexed() {
			return nil // the first scan may have failed, but a later one has succeeded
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
	// If the first scan failed, the scan below tries again, so that error is ignored.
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
