package lsp

import (
	"path/filepath"
	"sync"

	"go.lsp.dev/uri"

	"sextant/engine/config"
)

const methodChanged = "sextant/changed"

// news notifies the client when a folder's files or settings change, so that it can
// refresh the results that it shows.
type news struct {
	client *client
	folder uri.URI

	mu       sync.Mutex
	problems []problem

	sending sync.Mutex // so that the last notification has the latest problems
}

// A problem is a fault in the settings.
type problem struct {
	Message string `json:"message"`
	// URI is that of the settings file. It is zero for the editor's settings.
	URI  uri.URI `json:"uri,omitzero"`
	Line int     `json:"line,omitzero"`
}

func (n *news) setProblems(problems []config.Problem) {
	n.mu.Lock()
	n.problems = convert(problems, func(p config.Problem) problem {
		if p.File == "" {
			return problem{Message: p.Message}
		}
		return problem{p.Message, uri.File(filepath.Clean(p.File)), p.Line}
	})
	n.mu.Unlock()
	n.changed()
}

func (n *news) currentProblems() []problem {
	n.mu.Lock()
	defer n.mu.Unlock()
	return append([]problem{}, n.problems...)
}

func (n *news) changed() {
	c := n.client
	c.refreshLenses()
	if !c.takesChanges {
		return
	}
	go func() {
		n.sending.Lock()
		defer n.sending.Unlock()
		c.logError("telling of a change", c.notify(c.ctx, methodChanged, struct {
			Folder   uri.URI   `json:"folder,omitzero"`
			Problems []problem `json:"problems"`
		}{n.folder, n.currentProblems()}))
	}()
}
