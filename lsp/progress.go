package lsp

import (
	"fmt"
	"sync"
	"time"

	"go.lsp.dev/protocol"
)

const progressInterval = 100 * time.Millisecond

// A progress shows the course of some work, from its first report until end.
// It never makes the work wait for the client, and is safe for concurrent use.
type progress struct {
	client *client

	mu      sync.Mutex
	done    chan struct{} // nil while nothing is shown
	message string
	percent uint32
}

func (p *progress) report(message string, done, total int64) {
	if !p.client.canShowProgress {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.done == nil {
		p.done, p.percent = make(chan struct{}), 0
		go p.show(message, p.done)
	}
	p.message = message
	if total > 0 {
		p.percent = max(p.percent, uint32(min(100, 100*done/total)))
	}
}

func (p *progress) end() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.done != nil {
		close(p.done)
		p.done = nil
	}
}

func (p *progress) show(message string, done <-chan struct{}) {
	c := p.client
	token := protocol.String(fmt.Sprint("sextant/", c.tokens.Add(1)))
	if err := c.rpc.WorkDoneProgressCreate(c.ctx, &protocol.WorkDoneProgressCreateParams{Token: token}); err != nil {
		c.logError("starting to show progress", err)
		return
	}
	send := func(step any) {
		raw, err := protocol.Marshal(step)
		if err == nil {
			err = c.rpc.Progress(c.ctx, &protocol.ProgressParams{Token: token, Value: raw})
		}
		c.logError("showing progress", err)
	}

	send(&protocol.WorkDoneProgressBegin{Kind: "begin", Title: "Sextant", Message: &message, Percentage: new(uint32(0))})
	defer send(&protocol.WorkDoneProgressEnd{Kind: "end"})
	tick := time.NewTicker(progressInterval)
	defer tick.Stop()
	for {
		select {
		case <-done:
			return
		case <-tick.C:
		}
		p.mu.Lock()
		latest, percent := p.message, p.percent
		p.mu.Unlock()
		if latest != message {
			message = latest
			send(&protocol.WorkDoneProgressReport{Kind: "report", Message: &latest, Percentage: &percent})
		}
	}
}
