package cache

import (
	"encoding/binary"
	"errors"
	"os"

	"github.com/zeebo/xxh3"

	"sextant/index/internal/private"
	"sextant/index/internal/store"
)

// writeSealed replaces a file of the cache, all at once, with data and its checksum.
func (c *Cache) writeSealed(name string, data []byte) error {
	if err := private.MkdirAll(c.dir); err != nil {
		return err
	}
	temp, err := os.CreateTemp(c.dir, "*"+store.TempSuffix)
	if err != nil {
		return err
	}
	_, err = temp.Write(binary.LittleEndian.AppendUint64(data, xxh3.Hash(data)))
	if err = errors.Join(err, temp.Close()); err == nil {
		err = os.Rename(temp.Name(), name)
	}
	if err != nil {
		c.remove(temp.Name())
	}
	return err
}

// readSealed reports false for a file that is gone or damaged.
func readSealed(name string) (data []byte, ok bool) {
	data, err := os.ReadFile(name)
	end := len(data) - 8
	if err != nil || end < 0 || xxh3.Hash(data[:end]) != binary.LittleEndian.Uint64(data[end:]) {
		return nil, false
	}
	return data[:end], true
}
