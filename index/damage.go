package index

import (
	"errors"
	"fmt"
	"iter"

	"sextant/index/internal/store"
)

// blame returns err as it is, unless it claims damage while each of the files that
// were read passes its checksums. A bug can fault as a truncated file does, and a
// repair and another try would hide it.
func (w *Workspace) blame(err error, read iter.Seq[*store.File]) error {
	failed, ok := errors.AsType[*store.ReadError](err)
	if !ok {
		return err
	}
	for file := range read {
		if file.Verify() != nil {
			return err
		}
	}
	w.cache.log(fmt.Sprintf("a read of a sound cache failed: %v\n%s", failed.Cause, failed.Stack))
	return fmt.Errorf("internal error: a read failed, yet the cache passes its checksums (%v)", failed.Cause)
}

// discard removes a damaged file, and says so in the log.
func (c *cache) discard(name string, damage error) {
	c.log(fmt.Sprintf("replacing %s: %v", name, damage))
	c.remove(name)
}

// passes checks every block of an open file, and discards the file if one fails.
func (c *cache) passes(file *store.File) bool {
	err := file.Verify()
	if err != nil {
		c.discard(file.Path(), err)
	}
	return err == nil
}
