package rpc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
)

// counter counts "add" notifications, and answers "get" with the count.
type counter struct{ n int }

func (c *counter) Notify(method string, _ []byte) error {
	switch method {
	case "add":
		c.n++
		return nil
	case "panic":
		panic("boom")
	}
	return errors.New("unknown notification")
}

func (c *counter) Accept(method string, _ []byte) (Work, error) {
	if method == "panicEarly" {
		panic("boom")
	}
	n := c.n
	return func(ctx context.Context) (any, error) {
		switch method {
		case "panic":
			panic("boom")
		case "block":
			<-ctx.Done()
			return nil, ctx.Err()
		}
		return n, nil
	}, nil
}

func framed(bodies ...string) string {
	var b strings.Builder
	for _, body := range bodies {
		fmt.Fprintf(&b, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	return b.String()
}

func call(id int, method string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":%q}`, id, method)
}

func notice(method, params string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","method":%q,"params":%s}`, method, params)
}

// run feeds input to a connection and returns the replies.
func run(t *testing.T, input string) ([]string, error) {
	t.Helper()
	var out bytes.Buffer
	err := NewConn(strings.NewReader(input), &out, log.New(io.Discard, "", 0)).Run(t.Context(), &counter{})
	return regexp.MustCompile(`Content-Length: \d+\r\n\r\n`).Split(out.String(), -1)[1:], err
}

func TestRequestsSeeEarlierNotifications(t *testing.T) {
	const n = 500
	var input []string
	for i := 1; i <= n; i++ {
		input = append(input, notice("add", "{}"), call(i, "get"))
	}
	replies, err := run(t, framed(input...))
	if err != nil {
		t.Fatal(err)
	}
	for i := 1; i <= n; i++ {
		if want := fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"result":%d}`, i, i); !slices.Contains(replies, want) {
			t.Fatalf("no reply %s", want)
		}
	}
}

func TestBadMessagesDoNotEndTheConnection(t *testing.T) {
	huge := `{"jsonrpc":"2.0","id":7,"method":"get","params":["` + strings.Repeat("x", MaxMessageSize) + `"]}`
	for name, test := range map[string]struct {
		input []string
		want  string
	}{
		"invalid JSON":          {[]string{`{"jsonrpc":`}, `"id":null,"error":{"code":-32700`},
		"empty":                 {[]string{``}, `"code":-32700`},
		"not JSON-RPC":          {[]string{`{"id":"a"}`}, `"id":"a","error":{"code":-32600`},
		"batch":                 {[]string{`[]`}, `"code":-32600`},
		"oversized":             {[]string{huge}, `"id":7,"error":{"code":-32600`},
		"panic in a request":    {[]string{call(1, "panic")}, `"code":-32603`},
		"panic while accepting": {[]string{call(1, "panicEarly")}, `"code":-32603`},
		"cancelled":             {[]string{call(1, "block"), notice("$/cancelRequest", `{"id":1}`)}, `"code":-32800`},
		"panic in a notice":     {[]string{notice("panic", "{}")}, ""},
		"failed notice":         {[]string{notice("$/other", "{}")}, ""},
		"cancel without an id":  {[]string{notice("$/cancelRequest", `{"id":null}`)}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			replies, err := run(t, framed(append(test.input, call(99, "get"))...))
			all := strings.Join(replies, "\n")
			if err != nil || !strings.Contains(all, test.want) || !strings.Contains(all, `"id":99,"result":0`) {
				t.Errorf("got %v and\n%s\nwant %s, and a reply to the next request", err, all, test.want)
			}
		})
	}
}

func TestUnframedInputEndsWithItsCause(t *testing.T) {
	for input, want := range map[string]string{
		call(1, "get") + "\n":          "expected a Content-Length header",
		"hello":                        "expected a Content-Length header",
		strings.Repeat("x", 10000):     "expected a Content-Length header",
		"Content-Type: json\r\n\r\n{}": "no Content-Length",
		"Content-Length: -1\r\n\r\n":   "does not give a length",
		"Content-Length: 9\r\n\r\n{}":  "ends inside a message",
	} {
		if _, err := run(t, input); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", input, err, want)
		}
	}
}

func TestAMalformedResponseReachesItsCaller(t *testing.T) {
	for body, want := range map[string]string{
		`{"jsonrpc":"2.0","id":3,"result":[1],"error":null}`: `"id":3,"result":[1]`,
		`{"id":3,"error":"no"}`:                              `"id":3,"error":{"code":-32600`,
		`{"jsonrpc":"2.0","id":3,"result":[1`:                `"id":3,"error":{"code":-32700`,
	} {
		var out bytes.Buffer
		msg, err := newStream(strings.NewReader(framed(body)), &out, log.New(io.Discard, "", 0)).next()
		if err != nil || out.Len() > 0 || !strings.Contains(string(jsonrpc2.AppendMessage(nil, msg)), want) {
			t.Errorf("%s gave %v, %v and the reply %q", body, msg, err, &out)
		}
	}
}
