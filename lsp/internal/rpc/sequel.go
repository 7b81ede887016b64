package rpc

import (
	"context"
	"runtime/debug"

	"go.lsp.dev/jsonrpc2"
)

type sequelKey struct{}

// AfterReply has sequel run once the request's result is written, on a goroutine
// of its own. It is for a [Work] to call, with its context. A client that waits
// for the result gives up on it if the server asks the user something first.
func AfterReply(ctx context.Context, sequel func()) {
	*ctx.Value(sequelKey{}).(*func()) = sequel
}

func (c *Conn) guardSequel(method string, sequel func()) func() {
	return func() {
		defer func() {
			if r := recover(); r != nil {
				c.log.Printf("after %s: panic: %v\n%s", method, r, debug.Stack())
			}
		}()
		sequel()
	}
}

// startSequel starts what waits for a response. The caller holds s.mu until the
// response is written, so nothing that the sequel sends can overtake it.
func (s *stream) startSequel(id jsonrpc2.ID) {
	if sequel, ok := s.sequels.LoadAndDelete(id); ok {
		go sequel.(func())()
	}
}
