package index

import (
	"context"
	"errors"
	"fmt"

	"sextant/index/internal/history"
)

// refreshHistory fails only when it is cancelled: ranking can do without.
func (r *refresher) refreshHistory(ctx context.Context) error {
	if !r.root.Git {
		return nil
	}
	tip, err := history.Resolve(ctx, r.root.Dir, r.source.revision())
	if err == nil {
		r.next.past, err = r.historyAt(ctx, tip)
	}
	if err != nil && !errors.Is(err, history.ErrNoCommit) && ctx.Err() == nil {
		r.warn(fmt.Sprintf("ranking without git history: %v", err))
	}
	return ctx.Err()
}

func (r *refresher) historyAt(ctx context.Context, tip history.Tip) (*past, error) {
	base := r.old.past
	if base != nil && !r.trusts(base.mapping) {
		base = nil
	}
	if base != nil && base.tip == tip {
		return base, nil
	}
	name, others := historyName(tip), r.cache.names(historySuffix)
	if p := r.openHistory(name, tip); p != nil {
		return p, nil
	}
	for i := 0; base == nil && i < len(others); i++ {
		base = r.openHistory(others[i], history.Tip{})
	}
	var old *history.History
	if base != nil {
		old = base.History
	}
	image, read, err := history.Update(ctx, r.root.Dir, tip, old)
	if err != nil {
		return nil, err
	}
	r.stats.Commits = read
	m := r.save(name, image)
	for _, other := range others {
		if other != name && !r.cache.keepAll {
			r.cache.remove(other)
		}
	}
	h, err := history.Open(m.file)
	if err != nil {
		return nil, err
	}
	return &past{m, h, tip}, nil
}

func (r *refresher) openHistory(name string, tip history.Tip) *past {
	m := r.open(name)
	if m == nil {
		return nil
	}
	h, err := history.Open(m.file)
	if err != nil {
		r.cache.remove(name)
		return nil
	}
	return &past{m, h, tip}
}
