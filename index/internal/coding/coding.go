// Package coding writes and reads the numbers and strings that everything in the
// cache is made of. It knows nothing of files, or of what the values mean.
package coding

import "encoding/binary"

// Damage is the panic of a read that finds bytes which cannot be right. Returning
// an error from every read would burden each query for an event that none of them
// can handle.
type Damage string

// An Encoder appends values in the form that a Decoder reads: the varints and
// little-endian words of encoding/binary.
type Encoder []byte

// Int appends a number, in few bytes if it is small and not negative.
func (e *Encoder) Int(n int) { *e = binary.AppendUvarint(*e, uint64(n)) }

// Signed appends a number, in few bytes if it is near zero.
func (e *Encoder) Signed(n int) { *e = binary.AppendVarint(*e, int64(n)) }

// Uint64 appends n in eight bytes, which suits hashes.
func (e *Encoder) Uint64(n uint64) { *e = binary.LittleEndian.AppendUint64(*e, n) }

// Bytes appends b with its length.
func (e *Encoder) Bytes(b []byte) {
	e.Int(len(b))
	*e = append(*e, b...)
}

// String appends s with its length.
func (e *Encoder) String(s string) {
	e.Int(len(s))
	*e = append(*e, s...)
}

// A Decoder is the bytes that are still to be read. Running out of them panics
// with [Damage].
type Decoder []byte

// Int reads what Encoder.Int wrote.
func (d *Decoder) Int() int {
	if b := *d; len(b) > 0 && b[0] < 0x80 { // most numbers take one byte
		*d = b[1:]
		return int(b[0])
	}
	n, size := binary.Uvarint(*d)
	if size <= 0 {
		panic(Damage("bad number"))
	}
	*d = (*d)[size:]
	return int(n)
}

// Signed reads what Encoder.Signed wrote.
func (d *Decoder) Signed() int {
	n, size := binary.Varint(*d)
	if size <= 0 {
		panic(Damage("bad number"))
	}
	*d = (*d)[size:]
	return int(n)
}

// Take reads n bytes, without copying them.
func (d *Decoder) Take(n int) []byte {
	if n < 0 || n > len(*d) {
		panic(Damage("short record"))
	}
	b := (*d)[:n:n]
	*d = (*d)[n:]
	return b
}

// Uint64 reads what Encoder.Uint64 wrote.
func (d *Decoder) Uint64() uint64 { return binary.LittleEndian.Uint64(d.Take(8)) }

// Bytes reads what Encoder.Bytes wrote, without copying it.
func (d *Decoder) Bytes() []byte { return d.Take(d.Int()) }

// String reads what Encoder.String wrote.
func (d *Decoder) String() string { return string(d.Bytes()) }
