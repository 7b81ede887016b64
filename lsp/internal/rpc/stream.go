package rpc

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"strconv"
	"strings"
	"sync"
	"time"

	"go.lsp.dev/jsonrpc2"
)

// MaxMessageSize is the size in bytes of the largest message that is read.
const MaxMessageSize = 32 << 20

// drainTimeout is how long replies may still take once the input has ended.
const drainTimeout = 3 * time.Second

// stream frames messages. Unlike jsonrpc2's own, it refuses a malformed or
// oversized message and reads on, and it holds back the end of the input until
// the replies in flight are written.
type stream struct {
	in      *bufio.Reader
	log     *log.Logger
	stopped bool          // touched by the reader alone
	ended   chan struct{} // closed when nothing more will be read or answered
	err     error         // why, if the input was at fault
	sequels sync.Map      // by a request's id, what to run after its reply

	mu         sync.Mutex
	out        io.Writer
	unanswered int
	answered   chan struct{} // signalled when unanswered falls to zero
}

func newStream(in io.Reader, out io.Writer, log *log.Logger) *stream {
	return &stream{
		in:       bufio.NewReader(in),
		out:      out,
		log:      log,
		ended:    make(chan struct{}),
		answered: make(chan struct{}, 1),
	}
}

func (s *stream) Read(context.Context) (jsonrpc2.Message, int64, error) {
	msg, err := s.next()
	if err != nil {
		if err != io.EOF {
			s.err = fmt.Errorf("cannot read the client's messages: %w", err)
		}
		s.drain()
		close(s.ended)
		return nil, 0, err
	}
	if _, ok := msg.(*jsonrpc2.Call); ok {
		s.mu.Lock()
		s.unanswered++
		s.mu.Unlock()
	}
	return msg, 0, nil
}

// next returns the next message that can be decoded.
func (s *stream) next() (jsonrpc2.Message, error) {
	for !s.stopped {
		size, err := s.header()
		if err != nil {
			return nil, err
		}
		body := make([]byte, min(size, MaxMessageSize))
		if _, err = io.ReadFull(s.in, body); err == nil {
			_, err = s.in.Discard(size - len(body))
		}
		if err != nil {
			return nil, fmt.Errorf("the input ends inside a message of %d bytes", size)
		}
		var msg jsonrpc2.Message
		if size > MaxMessageSize {
			msg = s.refuse(body, jsonrpc2.InvalidRequest, fmt.Sprintf("a message of %d bytes is over the limit of %d MiB", size, MaxMessageSize>>20))
		} else {
			msg = s.decode(body)
		}
		if msg != nil {
			return msg, nil
		}
	}
	return nil, io.EOF
}

// header reads a message's header and returns its Content-Length.
func (s *stream) header() (int, error) {
	size := -1
	for first := true; ; first = false {
		raw, err := s.in.ReadSlice('\n')
		line := strings.TrimSpace(string(raw))
		switch {
		case err == io.EOF && first && line == "":
			return 0, io.EOF
		case err == io.EOF || errors.Is(err, bufio.ErrBufferFull):
			return 0, fmt.Errorf("expected a Content-Length header, found %.60q", line)
		case err != nil:
			return 0, err
		case line == "" && size < 0:
			return 0, errors.New("a message has no Content-Length header")
		case line == "":
			return size, nil
		}
		name, value, ok := strings.Cut(line, ":")
		if !ok || strings.ContainsAny(name, `{"`) {
			return 0, fmt.Errorf("expected a Content-Length header, found %.60q", line)
		}
		if strings.EqualFold(name, "Content-Length") {
			if size, err = strconv.Atoi(strings.TrimSpace(value)); err != nil || size < 0 {
				return 0, fmt.Errorf("%.60q does not give a length", line)
			}
		}
	}
}

// decode returns nil for a message that it has refused.
func (s *stream) decode(body []byte) jsonrpc2.Message {
	msg, err := jsonrpc2.DecodeMessage(body)
	if err == nil {
		return msg
	}
	if !json.Valid(body) {
		return s.refuse(body, jsonrpc2.ParseError, "the message is not valid JSON")
	}
	// Some clients write "error": null beside a result, as JSON-RPC 1.0 did.
	if e := envelopeOf(body); e.isResponse && e.result != nil && string(e.failure) == "null" {
		return jsonrpc2.NewResponse(e.id, jsonrpc2.RawMessage(e.result), nil)
	}
	return s.refuse(body, jsonrpc2.InvalidRequest, "the message is not a JSON-RPC 2.0 request, notification or response")
}

// refuse answers a message that cannot be passed on. A failed write is left for the
// next reply to find. A response is not answered, but replaced by an error for the
// call that waits for it.
func (s *stream) refuse(body []byte, code jsonrpc2.Code, why string) jsonrpc2.Message {
	s.log.Print(why)
	e, err := envelopeOf(body), jsonrpc2.NewError(code, why)
	if e.isResponse {
		return jsonrpc2.NewResponse(e.id, nil, err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = s.frame(jsonrpc2.AppendResponse(nil, e.id, nil, err))
	return nil
}

// An envelope is what can be read of a message that is malformed or cut short.
type envelope struct {
	id              jsonrpc2.ID // null if there is none
	isResponse      bool
	result, failure json.RawMessage
}

func envelopeOf(body []byte) (e envelope) {
	dec := json.NewDecoder(bytes.NewReader(body))
	open, err := dec.Token()
	for hasMethod := false; err == nil && open == json.Delim('{') && dec.More(); {
		var value json.RawMessage
		key, _ := dec.Token() // an error here makes Decode fail too
		err = dec.Decode(&value)
		switch key {
		case "id":
			e.id = idOf(value)
		case "method":
			hasMethod, e.isResponse = true, false
		case "result":
			e.result, e.isResponse = value, !hasMethod
		case "error":
			e.failure, e.isResponse = value, !hasMethod
		}
	}
	return e
}

func idOf(raw json.RawMessage) jsonrpc2.ID {
	var value any
	_ = json.Unmarshal(raw, &value) // if it is not JSON, the message is taken to have no id
	switch id := value.(type) {
	case float64:
		return jsonrpc2.NewNumberID(int64(id))
	case string:
		return jsonrpc2.NewStringID(id)
	}
	return jsonrpc2.ID{}
}

func (s *stream) Write(_ context.Context, msg jsonrpc2.Message) (int64, error) {
	body := jsonrpc2.AppendMessage(nil, msg)
	id, isResponse := respondsTo(body)
	s.mu.Lock()
	defer s.mu.Unlock()
	if isResponse {
		s.startSequel(id)
		if s.unanswered--; s.unanswered == 0 {
			select {
			case s.answered <- struct{}{}:
			default:
			}
		}
	}
	return int64(len(body)), s.frame(body)
}

// respondsTo returns the id of a response. It looks at the encoding, since jsonrpc2
// writes private types.
func respondsTo(body []byte) (id jsonrpc2.ID, isResponse bool) {
	view, err := jsonrpc2.ScanMessageView(body)
	id, _ = view.ID.ID()
	return id, err == nil && (view.Kind == jsonrpc2.MessageViewResponseResult || view.Kind == jsonrpc2.MessageViewResponseError)
}

func (s *stream) frame(body []byte) error {
	_, err := fmt.Fprintf(s.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	return err
}

// drain waits for the replies in flight.
func (s *stream) drain() {
	timeout := time.After(drainTimeout)
	for {
		s.mu.Lock()
		n := s.unanswered
		s.mu.Unlock()
		if n <= 0 {
			return
		}
		select {
		case <-s.answered:
		case <-timeout:
			return
		}
	}
}

// Close does nothing: the reader and the writer belong to the caller.
func (s *stream) Close() error { return nil }
