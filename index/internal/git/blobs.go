package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"sync"
)

// A Blobs reads files out of a repository's objects. It is safe for concurrent use.
type Blobs struct {
	dir string

	// mu guards the one "git cat-file" process, which is started by the first read,
	// and keeps each request together with its reply.
	mu       sync.Mutex
	catFile  *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

// NewBlobs returns a reader of the repository at dir, which the caller must close.
func NewBlobs(dir string) *Blobs { return &Blobs{dir: dir} }

// Read returns the bytes of the blob with a full id.
func (b *Blobs) Read(ctx context.Context, id string) ([]byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	blob, err := b.request(id)
	if err != nil {
		// In a partial clone, git ends when it may not fetch an object. The next read
		// starts it again.
		_ = b.Close()
		err = fmt.Errorf("git cannot read the object %s", id)
	}
	return blob, errors.Join(ctx.Err(), err)
}

func (b *Blobs) request(id string) ([]byte, error) {
	if b.catFile == nil {
		if err := b.start(); err != nil {
			return nil, err
		}
	}
	if _, err := fmt.Fprintln(b.requests, id); err != nil {
		return nil, err
	}
	header, err := b.replies.ReadString('\n') // "ID blob SIZE", or "ID missing"
	if err != nil {
		return nil, err
	}
	size, err := strconv.Atoi(strings.TrimSpace(header[strings.LastIndexByte(header, ' ')+1:]))
	if err != nil {
		return nil, err
	}
	blob := make([]byte, size+1) // a newline follows
	_, err = io.ReadFull(b.replies, blob)
	return blob[:size], err
}

func (b *Blobs) start() error {
	// The process outlives the request that starts it, and Close ends it.
	cmd := Command(context.Background(), b.dir, "cat-file", "--batch")
	requests, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	replies, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	b.catFile, b.requests, b.replies = cmd, requests, bufio.NewReader(replies)
	return nil
}

// Close ends the process of git. No Read may be running.
func (b *Blobs) Close() error {
	if b.catFile == nil {
		return nil
	}
	catFile := b.catFile
	b.catFile = nil
	return errors.Join(b.requests.Close(), catFile.Wait())
}
