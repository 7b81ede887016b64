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
		p.bar = newBar(p.log, "Indexing", int64(total))
	}
	if total != p.bar.GetMax() {
		p.bar.ChangeMax(total)
	}
	// The bar disappears when it is full, so keep it one short while the index is still
	// being written.
	_ = p.bar.Set(min(done, total-1))
}

func (p *progressBar) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_ = p.bar.Finish()
		p.bar = nil
	}
}

// A downloadBar shows each file of a download: as a bar on a terminal, and
// otherwise as a line.
type downloadBar struct {
	app  *app
	file string
	bar  *progressbar.ProgressBar // nil unless one is shown
}

func (d *downloadBar) update(_, file string, done, total int64) {
	switch {
	case file == d.file:
	case d.app.log.terminal:
		d.clear()
		d.bar = newBar(d.app.log, file, total, progressbar.OptionShowBytes(true))
	default:
		d.app.note(faint, "downloading", file)
	}
	if d.file = file; d.bar != nil {
		_ = d.bar.Set64(done)
	}
}

func (d *downloadBar) clear() {
	if d.bar != nil {
		_ = d.bar.Finish()
	}
}

func newBar(screen *printer, title string, total int64, more ...progressbar.Option) *progressbar.ProgressBar {
	return progressbar.NewOptions64(total, append(more,
		progressbar.OptionSetWriter(screen.file),
		progressbar.OptionSetDescription(title),
		progressbar.OptionSetWidth(24),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(80*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)...)
}
