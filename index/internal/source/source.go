// Package source says where a workspace's files come from: the disk, or a commit.
package source

import (
	"context"

	"sextant/index/files"
)

// A Source lists and reads files. Its methods are safe for concurrent use.
type Source interface {
	List(ctx context.Context) (files.Listing, error)
	// Relist is List for a caller that lists again and again. It also returns a survey for
	// the next call, or nil. Earlier may be nil too. The caller must not change the listing.
	Relist(ctx context.Context, earlier *files.Survey) (files.Listing, *files.Survey, error)
	Stat(path string) (files.Info, files.Reason)
	Read(path string) ([]byte, files.Reason)
	// NewReader returns a faster way for one goroutine to read many files in a row.
	NewReader() Reader
	// Revision names the commit that the history ends in.
	Revision() string
	// IsDisk reports whether the files are those on disk, beside which there may be others.
	IsDisk() bool
}

// A Reader returns bytes that are valid until its next call.
type Reader interface {
	Read(path string) ([]byte, files.Reason)
	Close()
}

// A ReadFunc is a [Reader] that keeps nothing between calls.
type ReadFunc func(path string) ([]byte, files.Reason)

// Read calls the function.
func (read ReadFunc) Read(path string) ([]byte, files.Reason) { return read(path) }

// Close does nothing.
func (ReadFunc) Close() {}

// Limits say which files a source leaves out.
type Limits struct {
	Exclude     []string // globs, as files.MatchAny reads them
	MaxFileSize int64    // in bytes
}
