package cache

import (
	"errors"
	"fmt"
	"iter"

	"sextant/index/internal/store"
)

// Diagnose tells a damaged cache from a bug, given an error and the files that were read.
// A bug can fault just as a truncated file does, and repairing the cache and trying again
// would hide it. So if err reports damage although every file passes its checksums, the
// result is an internal error. Otherwise it is err.
func (c *Cache) Diagnose(err error, read iter.Seq[*store.File]) error {
	failed, ok := errors.AsType[*store.ReadError](err)
	if !ok {
		return err
	}
	for file := range read {
		if file.Verify() != nil {
			return err
		}
	}
	c.log(fmt.Sprintf("a read of a sound cache failed: %v\n%s", failed.Cause, failed.Stack))
	return fmt.Errorf("internal error: a read failed, yet the cache passes its checksums (%v)", failed.Cause)
}

// Discard removes a damaged file, and says so in the log.
func (c *Cache) Discard(name string, damage error) {
	c.log(fmt.Sprintf("replacing %s: %v", name, damage))
	c.remove(name)
}

// Passes checks every block of an open file, and discards the file if one fails.
func (c *Cache) Passes(file *store.File) bool {
	err := file.Verify()
	if err != nil {
		c.Discard(file.Path(), err)
	}
	return err == nil
}
