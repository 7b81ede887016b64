package embed

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

// A request is made again at most maxRetries times. The pause starts at firstPause and
// doubles, unless the server names one. A server that asks for more than maxPause is not
// waited for. All three were chosen by eye.
const (
	maxRetries = 3
	firstPause = 200 * time.Millisecond
	maxPause   = time.Minute
)

// newClient returns a client that repeats a request after a rate limit, a server's error or
// a failed connection. When it gives up, it returns the last response or error as it is.
func newClient() *retryablehttp.Client {
	return &retryablehttp.Client{
		HTTPClient: http.DefaultClient,
		RetryMax:   maxRetries,
		CheckRetry: func(ctx context.Context, response *http.Response, err error) (bool, error) {
			if pause(0, response) > maxPause {
				return false, nil
			}
			return retryablehttp.DefaultRetryPolicy(ctx, response, err)
		},
		Backoff: func(_, _ time.Duration, attempt int, response *http.Response) time.Duration {
			return pause(attempt, response)
		},
		ErrorHandler: retryablehttp.PassthroughErrorHandler,
	}
}

// pause returns how long to wait after an attempt, which counts from 0. The response may be
// nil. The library reads Retry-After, but the hub sends `RateLimit: "api";r=0;t=SECONDS`.
func pause(attempt int, response *http.Response) time.Duration {
	if response != nil && response.StatusCode == http.StatusTooManyRequests {
		_, reset, _ := strings.Cut(response.Header.Get("RateLimit"), "t=")
		if seconds, err := strconv.ParseUint(reset, 10, 31); err == nil {
			return time.Duration(seconds) * time.Second
		}
	}
	return retryablehttp.DefaultBackoff(firstPause, maxPause, attempt, response)
}
