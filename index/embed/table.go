package embed

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/go-json-experiment/json"
)

// A table holds the vectors of a model, in the bytes of its safetensors file.
type table struct {
	vectors tensor
	weights *tensor // optional: a factor per token
	mapping *tensor // optional: a row per token, where tokens share rows
	tokens  int
	dim     int
}

// A tensor is one entry of a safetensors header, with its little-endian data.
type tensor struct {
	Type    string `json:"dtype"`
	Shape   []int  `json:"shape"`
	Offsets []int  `json:"data_offsets"`
	data    []byte
}

var elementSize = map[string]int{"I8": 1, "F16": 2, "F32": 4, "I32": 4, "F64": 8, "I64": 8}

func parseTable(file []byte) (*table, error) {
	if bytes.HasPrefix(file, []byte("version https://git-lfs")) {
		return nil, errors.New("it is a Git LFS pointer; run `git lfs pull` in its folder")
	}
	const prefix = 8 // the length of the header
	if len(file) < prefix || binary.LittleEndian.Uint64(file) > uint64(len(file)-prefix) {
		return nil, errors.New("not a safetensors file, or cut short")
	}
	end := prefix + int(binary.LittleEndian.Uint64(file))
	var header struct {
		Embeddings *tensor `json:"embeddings"`
		Embedding  *tensor `json:"embedding.weight"` // as sentence-transformers saves it
		Weights    *tensor `json:"weights"`
		Mapping    *tensor `json:"mapping"`
	}
	if err := json.Unmarshal(file[prefix:end], &header); err != nil {
		return nil, fmt.Errorf("damaged header: %w", err)
	}
	vectors := header.Embeddings
	if vectors == nil {
		vectors = header.Embedding
	}
	if vectors == nil {
		return nil, errors.New(`no "embeddings" tensor: this is not a Model2Vec model`)
	}
	data := file[end:]
	if err := errors.Join(
		vectors.attach("embeddings", 2, data),
		header.Weights.attach("weights", 1, data),
		header.Mapping.attach("mapping", 1, data),
	); err != nil {
		return nil, err
	}

	t := &table{*vectors, header.Weights, header.Mapping, vectors.Shape[0], vectors.Shape[1]}
	if t.mapping != nil {
		t.tokens = t.mapping.Shape[0]
		for id := range t.tokens {
			if row := t.mapping.at(id); !(0 <= row && row < float64(vectors.Shape[0])) {
				return nil, fmt.Errorf("token %d maps to row %v of %d", id, row, vectors.Shape[0])
			}
		}
	}
	if t.weights != nil && t.weights.Shape[0] != t.tokens {
		return nil, fmt.Errorf("%d weights for %d tokens", t.weights.Shape[0], t.tokens)
	}
	return t, nil
}

// attach checks an entry of the header, if it is there, and finds its data.
func (t *tensor) attach(name string, rank int, data []byte) error {
	if t == nil {
		return nil
	}
	size, ok := elementSize[t.Type]
	if !ok {
		return fmt.Errorf("tensor %q has the unsupported type %q", name, t.Type)
	}
	if len(t.Shape) != rank || len(t.Offsets) != 2 || t.Offsets[0] < 0 || t.Offsets[0] > t.Offsets[1] {
		return fmt.Errorf("tensor %q has shape %v at bytes %v", name, t.Shape, t.Offsets)
	}
	if t.Offsets[1] > len(data) {
		return fmt.Errorf("tensor %q is cut short by %d bytes", name, t.Offsets[1]-len(data))
	}
	t.data = data[t.Offsets[0]:t.Offsets[1]]
	for _, n := range t.Shape {
		if n <= 0 || n > len(t.data)/size { // also keeps the product from overflowing
			size = -1
			break
		}
		size *= n
	}
	if size != len(t.data) {
		return fmt.Errorf("tensor %q has %d bytes for shape %v", name, len(t.data), t.Shape)
	}
	return nil
}

// at returns the i'th element.
func (t *tensor) at(i int) float64 {
	le := binary.LittleEndian
	switch t.Type {
	case "I8":
		return float64(int8(t.data[i]))
	case "F16":
		return float64(halves()[le.Uint16(t.data[2*i:])])
	case "F32":
		return float64(math.Float32frombits(le.Uint32(t.data[4*i:])))
	case "I32":
		return float64(int32(le.Uint32(t.data[4*i:])))
	case "F64":
		return math.Float64frombits(le.Uint64(t.data[8*i:]))
	}
	return float64(int64(le.Uint64(t.data[8*i:])))
}

// add adds a token's vector, times scale, to sum. Indexing with a model spends
// its time here, hence a loop for each common type.
func (t *table) add(sum []float32, id int, scale float32) {
	if t.weights != nil {
		scale *= float32(t.weights.at(id))
	}
	if t.mapping != nil {
		id = int(t.mapping.at(id))
	}
	first, le := id*t.dim, binary.LittleEndian
	switch data := t.vectors.data; t.vectors.Type {
	case "I8":
		for i, b := range data[first:][:len(sum)] {
			sum[i] += scale * float32(int8(b))
		}
	case "F16":
		row, halves := data[2*first:], halves()
		for i := range sum {
			sum[i] += scale * halves[le.Uint16(row[2*i:2*i+2])]
		}
	case "F32":
		row := data[4*first:]
		for i := range sum {
			sum[i] += scale * math.Float32frombits(le.Uint32(row[4*i:4*i+4]))
		}
	default:
		for i := range sum {
			sum[i] += scale * float32(t.vectors.at(first+i))
		}
	}
}

// halves gives the value of every IEEE 754 half-precision number.
var halves = sync.OnceValue(func() *[1 << 16]float32 {
	const sign = 1 << 15
	values := new([1 << 16]float32)
	for bits := range uint32(sign) {
		var value float32
		switch exponent, fraction := bits>>10, bits&0x3ff; exponent {
		case 0:
			value = float32(fraction) * 0x1p-24
		case 0x1f: // infinity or NaN
			value = math.Float32frombits(0xff<<23 | fraction<<13)
		default:
			value = math.Float32frombits((exponent-15+127)<<23 | fraction<<13)
		}
		values[bits], values[bits|sign] = value, -value
	}
	return values
})
