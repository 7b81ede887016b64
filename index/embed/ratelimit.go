package embed

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// A download waits maxWaits times for one file, and for at most maxWait each time.
// Both were chosen by eye.
const (
	maxWaits = 3
	maxWait  = time.Minute
)

// A rateLimit is a refusal that holds only for a time.
type rateLimit struct{ wait time.Duration }

func (r rateLimit) Error() string {
	return fmt.Sprintf("too many requests (HTTP 429): try again in %v, or set HF_TOKEN for a higher limit", r.wait)
}

// rateLimitOf reads the seconds of "Retry-After: 9", or of the hub's `RateLimit: "api";r=0;t=9`.
func rateLimitOf(header http.Header) rateLimit {
	_, reset, _ := strings.Cut(header.Get("RateLimit"), "t=")
	for _, text := range []string{reset, header.Get("Retry-After")} {
		if seconds, err := strconv.ParseUint(text, 10, 31); err == nil {
			return rateLimit{time.Duration(seconds) * time.Second}
		}
	}
	return rateLimit{5 * time.Second}
}

// fetchPatiently is fetch, made again when the server asks for a short wait.
func (d *download) fetchPatiently(ctx context.Context, w io.Writer, file string) error {
	for waits := 0; ; waits++ {
		err := d.fetch(ctx, w, file)
		limit, limited := errors.AsType[rateLimit](err)
		if !limited || waits == maxWaits || limit.wait > maxWait {
			return err
		}
		select {
		case <-time.After(limit.wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
