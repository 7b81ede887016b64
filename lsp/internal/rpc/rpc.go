// Package rpc carries JSON-RPC messages for a language server. It takes
// messages strictly in order, answers requests concurrently, and survives any
// message that it can frame.
package rpc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// A Handler receives messages one at a time, in the order they were sent. Its
// methods must not wait for the peer, nor keep params.
type Handler interface {
	// Notify applies a notification. An error is logged.
	Notify(method string, params []byte) error
	// Accept takes from the server's state what a request needs, and returns
	// the rest of the work, which overlaps with later messages.
	Accept(method string, params []byte) (Work, error)
}

// Work computes the result of a request.
type Work func(ctx context.Context) (any, error)

// A Conn is a connection to a client.
type Conn struct {
	conn   jsonrpc2.Conn
	stream *stream
	log    *log.Logger
}

// NewConn returns a connection that reads from in and writes to out.
func NewConn(in io.Reader, out io.Writer, log *log.Logger) *Conn {
	s := newStream(in, out, log)
	return &Conn{conn: jsonrpc2.NewConn(s, jsonrpc2.WithCodec(codec{})), stream: s, log: log}
}

// Client returns the means to call the peer.
func (c *Conn) Client() protocol.Client { return protocol.ClientDispatcher(c.conn) }

// Notify sends the peer a notification.
func (c *Conn) Notify(ctx context.Context, method string, params any) error {
	return c.conn.Notify(ctx, method, params)
}

// Run passes messages to h until the input ends or Stop is called. It returns
// early, with no error, if ctx is done.
func (c *Conn) Run(ctx context.Context, h Handler) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	dispatch := protocol.CancelHandler(func(ctx context.Context, req *jsonrpc2.Request) (any, error) {
		method := strings.Clone(req.Method())
		if !req.IsCall() {
			return nil, h.Notify(method, req.Params())
		}
		id := req.ID()
		work, err := accept(ctx, h, method, req.Params())
		if err != nil {
			return nil, err
		}
		var sequel func()
		result, err := work(context.WithValue(ctx, sequelKey{}, &sequel))
		if sequel != nil && err == nil {
			c.stream.sequels.Store(id, c.guardSequel(method, sequel))
		}
		if err != nil && ctx.Err() != nil {
			return nil, protocol.ErrRequestCancelled
		}
		return result, err
	})
	c.conn.Go(ctx, c.guard(dispatch))

	select {
	case <-c.stream.ended:
		return c.stream.err
	case <-c.conn.Done():
		return c.conn.Err()
	case <-ctx.Done():
		return nil
	}
}

// accept lets the next message be read once h has accepted this one. It does so
// even on failure: jsonrpc2 recycles the context of a request that stays
// inline, which is unsafe once another has been derived from it.
func accept(ctx context.Context, h Handler, method string, params []byte) (Work, error) {
	defer jsonrpc2.Async(ctx)
	return h.Accept(method, params)
}

// Stop makes the current message the last. It is for a Handler to call.
func (c *Conn) Stop() { c.stream.stopped = true }

// guard handles panics, and the errors of notifications. If jsonrpc2 saw either, it
// would close the connection.
func (c *Conn) guard(next jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, req *jsonrpc2.Request) (result any, err error) {
		method, isCall := strings.Clone(req.Method()), req.IsCall()
		defer func() {
			if r := recover(); r != nil {
				c.log.Printf("%s: panic: %v\n%s", method, r, debug.Stack())
				result, err = nil, fmt.Errorf("%s failed: %v", method, r)
			}
			var coded *jsonrpc2.Error
			switch {
			case err == nil:
			case !isCall:
				c.log.Printf("%s: %v", method, err)
				err = nil
			case !errors.As(err, &coded):
				err = jsonrpc2.NewError(jsonrpc2.InternalError, err.Error())
			}
		}()
		return next(ctx, req)
	}
}

// codec encodes the protocol's union types.
type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }
