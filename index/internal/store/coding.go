package store

import "encoding/binary"

// An Encoder appends values in the form that a Decoder reads.
type Encoder []byte

// Int appends a number, in few bytes if it is small and not negative.
func (e *Encoder) Int(n int) { *e = binary.AppendUvarint(*e, uint64(n)) }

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

// A Decoder is the bytes that are still to be read. Use it under Guard, where
// running out of them counts as damage.
type Decoder []byte

// Int reads what Encoder.Int wrote.
func (d *Decoder) Int() int {
	if b := *d; len(b) > 0 && b[0] < 0x80 {
		*d = b[1:]
		return int(b[0])
	}
	return d.longInt()
}

func (d *Decoder) longInt() int {
	n, size := binary.Uvarint(*d)
	if size <= 0 {
		panic(damage("bad number"))
	}
	*d = (*d)[size:]
	return int(n)
}

// IntAt reads the number at offset i, and returns the offset after it. It is Int
// for long runs, in which numbers of one and two bytes are too well mixed for a
// branch between them to be predicted.
func (d Decoder) IntAt(i int) (n, next int) {
	if i+1 < len(d) {
		if a, b := int(d[i]), int(d[i+1]); a&b < 0x80 {
			long := a >> 7
			return a&0x7f | b<<7&-long, i + 1 + long
		}
	}
	return d.longIntAt(i)
}

func (d Decoder) longIntAt(i int) (n, next int) {
	rest := d[min(i, len(d)):]
	n = rest.longInt()
	return n, len(d) - len(rest)
}

// Take reads n bytes, without copying them.
func (d *Decoder) Take(n int) []byte {
	if n < 0 || n > len(*d) {
		panic(damage("short record"))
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
