package main

import (
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// A progressBar shows indexing on a terminal, and leaves no trace. Failing to
// draw it is no reason to stop, so its errors are dropped.
type progressBar struct {
	log *printer

	mu  sync.Mutex
	bar *progressbar.ProgressBar // nil until there is enough to wait for
}

func newProgressBar(log *printer) *progressBar { return &progressBar{log: log} }

func (p *progressBar) update(done, total int) {
	const fewestWorthShowing = 50
	if !p.log.terminal || total < fewestWorthShowing {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(p.log.file),
			progressbar.OptionSetDescription("Indexing"),
			progressbar.OptionSetWidth(24),
			progressbar.OptionShowCount(),
			progressbar.OptionThrottle(80*time.Millisecond),
			progressbar.OptionClearOnFinish(),
		)
	}
	if total != p.bar.GetMax() {
		p.bar.ChangeMax(total)
	}
	// The bar would vanish at the last file, while the index is still written.
	_ = p.bar.Set(min(done, total-1))
}

func (p *progressBar) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}
