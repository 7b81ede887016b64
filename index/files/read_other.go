//go:build !linux

package files

// readPlain has no shorter way to offer here.
func (r *Reader) readPlain(string) (content []byte, ok bool) { return nil, false }
