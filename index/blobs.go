package index

import (
	"context"
	"errors"
	"fmt"

	"sextant/index/files"
)

// A Blobs reads files out of git's objects. It is safe for concurrent use.
type Blobs struct{ tree commitTree }

// Blobs returns a reader of the workspace's repository, which the caller must close.
func (s *Snapshot) Blobs() *Blobs { return &Blobs{commitTree{dir: s.Root().Dir}} }

// Read returns the bytes of the blob with a full id.
func (b *Blobs) Read(ctx context.Context, id string) ([]byte, error) {
	b.tree.mu.Lock()
	defer b.tree.mu.Unlock()
	blob, err := b.tree.blob(id)
	if err != nil {
		err = fmt.Errorf("git cannot read the object %s", id)
	}
	return blob, errors.Join(ctx.Err(), err)
}

// Close ends the process of git.
func (b *Blobs) Close() error { return b.tree.close() }

// Saved returns the bytes that a file has on disk, whatever the editor has.
func (s *Snapshot) Saved(path string) ([]byte, files.Reason) {
	if s.Root().Dir == "" {
		return nil, files.Vanished
	}
	if _, reason := s.workspace.source.stat(path); reason != "" {
		return nil, reason
	}
	return s.workspace.source.read(path)
}
