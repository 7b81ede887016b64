package embed

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

// Progress is told how many bytes of a file have arrived. The total is -1 if
// the server does not say.
type Progress func(file string, done, total int64)

// maxSilence is how long a server may send nothing. It was chosen by eye.
const maxSilence = time.Minute

// Pull downloads and installs the model called name, from Hugging Face or from
// the mirror in HF_ENDPOINT, with any HF_TOKEN and proxy of the environment. If
// it fails, whatever was installed before stays as it was. progress may be nil.
func (s Store) Pull(ctx context.Context, name string, progress Progress) (*Model, error) {
	endpoint, err := url.Parse(cmp.Or(strings.TrimSpace(os.Getenv("HF_ENDPOINT")), "https://huggingface.co"))
	if err != nil || endpoint.Host == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https" {
		return nil, errors.New("HF_ENDPOINT must be an http:// or https:// address")
	}
	d := download{base: endpoint.JoinPath(name, "resolve", "main"), token: strings.TrimSpace(os.Getenv("HF_TOKEN")), progress: progress, maxSilence: maxSilence}
	m, err := s.install(name, func(w io.Writer, file string) error { return d.fetch(ctx, w, file) })
	if err != nil && !errors.Is(err, ErrBadName) {
		err = fmt.Errorf("cannot pull %s from %s: %w", name, endpoint.Host, err)
	}
	return m, err
}

// A download fetches the files of one model.
type download struct {
	base       *url.URL
	token      string
	progress   Progress
	maxSilence time.Duration
	commit     string // the revision of the files so far
}

// fetch writes a file to w. It gives up when the server stays silent for too long.
func (d *download) fetch(ctx context.Context, w io.Writer, file string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(d.maxSilence, func() { cancel(fmt.Errorf("the server sent nothing for %v", d.maxSilence)) })
	defer watchdog.Stop()

	// A pause between two attempts does not count as silence.
	client := newClient()
	client.ResponseLogHook = func(_ retryablehttp.Logger, response *http.Response) {
		watchdog.Reset(d.maxSilence + pause(0, response))
	}
	err := d.get(ctx, client, w, file, func(done, total int64) {
		watchdog.Reset(d.maxSilence)
		if d.progress != nil {
			d.progress(file, done, total)
		}
	})
	if err != nil {
		return fmt.Errorf("%s: %w", file, cmp.Or(context.Cause(ctx), err))
	}
	return nil
}

func (d *download) get(ctx context.Context, client *retryablehttp.Client, w io.Writer, file string, report func(done, total int64)) error {
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, d.base.JoinPath(file).String(), nil)
	if err != nil {
		return err
	}
	if d.token != "" { // net/http drops it at a redirect to another domain
		request.Header.Set("Authorization", "Bearer "+d.token)
	}
	response, err := client.Do(request)
	if err != nil {
		return cmp.Or(errors.Unwrap(err), err) // without the address, which after a redirect is long and signed
	}
	defer func() { _ = response.Body.Close() }()
	switch status := response.StatusCode; status {
	case http.StatusOK:
	case http.StatusNotFound:
		return fmt.Errorf("%w (HTTP 404)", fs.ErrNotExist)
	case http.StatusUnauthorized, http.StatusForbidden:
		return fmt.Errorf("access was refused (HTTP %d): the model is private, blocked or misspelt", status)
	case http.StatusTooManyRequests:
		return fmt.Errorf("too many requests (HTTP 429): try again in %v, or set HF_TOKEN for a higher limit", pause(maxRetries, response).Round(time.Second))
	default:
		return fmt.Errorf("HTTP %d %s", status, http.StatusText(status))
	}
	if commit := hubHeader(response, "X-Repo-Commit"); commit != "" {
		if d.commit != "" && d.commit != commit {
			return errors.New("the model was updated during the download; try again")
		}
		d.commit = commit
	}

	sum := sha256.New()
	meter := &meter{total: response.ContentLength, report: report}
	if _, err := io.Copy(io.MultiWriter(w, sum, meter), response.Body); errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the download broke off after %d bytes", meter.done)
	} else if err != nil {
		return err
	}
	// The hub gives the SHA-256 of large files only.
	want, err := hex.DecodeString(strings.Trim(hubHeader(response, "X-Linked-Etag"), `W/"`))
	if err == nil && len(want) == sha256.Size && !bytes.Equal(want, sum.Sum(nil)) {
		return errors.New("the download does not match its SHA-256 checksum")
	}
	return nil
}

// hubHeader looks for a header in a response and in the redirects before it:
// the hub describes a file, then sends the client elsewhere for its bytes.
func hubHeader(response *http.Response, key string) string {
	for ; response != nil; response = response.Request.Response {
		if value := response.Header.Get(key); value != "" {
			return value
		}
	}
	return ""
}

// A meter reports how much has been written to it.
type meter struct {
	done, total int64
	report      func(done, total int64)
}

func (m *meter) Write(p []byte) (int, error) {
	m.done += int64(len(p))
	m.report(m.done, m.total)
	return len(p), nil
}
