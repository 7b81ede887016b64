package session

import (
	"context"
	"time"

	"sextant/engine/answer"
	"sextant/engine/internal/rank"
)

// An answer from the index is better than one from a keyword search, so it is
// worth a short wait. These limits were chosen by eye.
const (
	// waitForNew is how long after its start any index is waited for. A small
	// workspace is indexed within it.
	waitForNew = 300 * time.Millisecond
	// waitForCached is the same for an index that is in the cache, and in which at
	// most fewFiles have changed.
	waitForCached = 10 * time.Second
	fewFiles      = 100
)

// earlyAnswer ranks files by a keyword search, while the first index is being
// built. It returns nil if the index gets ready first.
func (q *question) earlyAnswer(req rank.Request) (*answer.Ranking, error) {
	x, ready := q.indexer, q.indexer.ws.Ready()
	if x.hadCache { // checking the cache is quicker than any search
		select {
		case <-ready:
			return nil, nil
		case <-x.manyFiles:
		case <-x.scanned:
		case <-q.ctx.Done():
		case <-time.After(time.Until(x.started.Add(waitForCached))):
		}
	}

	untilReady, cancel := context.WithCancel(q.ctx)
	defer cancel()
	go func() {
		select {
		case <-ready:
			cancel()
		case <-untilReady.Done():
		}
	}()
	result, err := q.searcher.Early(untilReady, q.cfg, req)
	select {
	case <-untilReady.Done():
	case <-time.After(time.Until(x.started.Add(waitForNew))):
	}
	if q.indexed() {
		return nil, nil
	}
	return result, err
}
