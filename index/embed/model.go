// Package embed turns text into vectors with a Model2Vec model, and downloads
// and keeps such models.
//
// A Model2Vec model is a WordPiece vocabulary and a table with one vector per
// token. The vector of a text is the mean of its tokens' vectors, so there is
// no neural network to run and a whole repository is embedded in seconds.
package embed

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/edsrzf/mmap-go"
	"github.com/go-json-experiment/json"
	"github.com/zeebo/xxh3"
)

// The files of a model. Only the configuration is optional.
const (
	configFile    = "config.json"
	tokenizerFile = "tokenizer.json"
	tableFile     = "model.safetensors"
)

var modelFiles = []string{configFile, tokenizerFile, tableFile}

// defaultMaxTokens is how many tokens of a text count, unless the model says
// otherwise. It is the default of the model2vec package.
const defaultMaxTokens = 512

// A Model embeds text. It is safe for concurrent use.
type Model struct {
	name, id  string
	table     *table                     // points into a mapping that lives as long as the Model
	tokenizer func() (*tokenizer, error) // parses the vocabulary on its first call
}

// ErrBadFolder is wrapped by the errors of [Load].
var ErrBadFolder = errors.New("no usable model")

// Load opens the model in the folder dir, as saved by the model2vec package.
func Load(dir string) (*Model, error) {
	m, err := load(dir)
	if err != nil {
		return nil, fmt.Errorf("%w in %s: %w", ErrBadFolder, dir, err)
	}
	return m, nil
}

func load(dir string) (*Model, error) {
	m, err := open(dir, dir, stamp(dir))
	if err != nil {
		return nil, err
	}
	if _, err := m.tokenizer(); err != nil {
		return nil, err
	}
	return m, nil
}

// open maps the table, and leaves the vocabulary to be parsed on first use.
func open(dir, name, id string) (*Model, error) {
	maxTokens, err := readMaxTokens(dir)
	if err != nil {
		return nil, err
	}
	// Read now: a later pull may remove the folder.
	spec, err := readFile(dir, tokenizerFile)
	if err != nil {
		return nil, err
	}
	mapped, err := mapFile(dir, tableFile)
	if err != nil {
		return nil, err
	}
	table, err := parseTable(mapped)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", tableFile, err), mapped.Unmap())
	}
	m := newModel(table, spec, maxTokens)
	m.name, m.id = name, id
	runtime.AddCleanup(m, func(mapped mmap.MMap) { _ = mapped.Unmap() }, mapped)
	return m, nil
}

func newModel(table *table, spec []byte, maxTokens int) *Model {
	return &Model{table: table, tokenizer: sync.OnceValues(func() (*tokenizer, error) {
		t, err := parseTokenizer(spec, maxTokens)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", tokenizerFile, err)
		}
		if t.size != table.tokens {
			return nil, fmt.Errorf("%s has %d tokens, but %s has %d", tokenizerFile, t.size, tableFile, table.tokens)
		}
		return t, nil
	})}
}

// Name returns the name under which the model was pulled, or its folder.
func (m *Model) Name() string { return m.name }

// ID changes whenever the model's vectors might.
func (m *Model) ID() string { return m.id }

// Dim returns the length of the model's vectors.
func (m *Model) Dim() int { return m.table.dim }

// Tokens returns the ids of the tokens that make up the vector of text: its
// first few hundred, without those that the vocabulary lacks.
func (m *Model) Tokens(text string) []int32 {
	t, err := m.tokenizer()
	if err != nil {
		return nil // ruled out by Load, or by the pull that installed the model
	}
	return t.encode(text)
}

// Embed returns the vector of text, at unit length, or nil if the model knows
// none of its tokens.
func (m *Model) Embed(text string) (vector []float32) {
	// Reading a mapped file that someone has truncated faults.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if r := recover(); r != nil {
			if _, fault := r.(interface{ Addr() uintptr }); !fault {
				panic(r)
			}
			vector = nil
		}
	}()
	defer runtime.KeepAlive(m) // the table is unmapped once m is collected

	// Code repeats itself, so add each distinct token once, times its count.
	ids := m.Tokens(text)
	slices.Sort(ids)
	sum := make([]float32, m.table.dim)
	for len(ids) > 0 {
		n := 1
		for n < len(ids) && ids[n] == ids[0] {
			n++
		}
		m.table.add(sum, int(ids[0]), float32(n))
		ids = ids[n:]
	}
	return toUnitLength(sum)
}

// toUnitLength scales v to length 1. It returns nil if v has no direction.
func toUnitLength(v []float32) []float32 {
	var squares float64
	for _, x := range v {
		squares += float64(x) * float64(x)
	}
	if squares == 0 || math.IsNaN(squares) || math.IsInf(squares, 0) {
		return nil
	}
	length := math.Sqrt(squares)
	for i, x := range v {
		v[i] = float32(float64(x) / length)
	}
	return v
}

func readMaxTokens(dir string) (int, error) {
	config := struct {
		MaxLength int `json:"max_length"`
	}{defaultMaxTokens}
	data, err := readFile(dir, configFile)
	if errors.Is(err, fs.ErrNotExist) {
		return defaultMaxTokens, nil
	} else if err != nil {
		return 0, err
	}
	if err := json.Unmarshal(data, &config); err != nil {
		return 0, fmt.Errorf("%s: %w", configFile, err)
	}
	if config.MaxLength <= 0 { // null: no limit
		return math.MaxInt32, nil
	}
	return min(config.MaxLength, math.MaxInt32), nil
}

// regularFile returns the path of one of a model's files, provided that
// opening it will not block, as opening a FIFO would.
func regularFile(dir, name string) (string, error) {
	path := filepath.Join(dir, name)
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is not a regular file", name)
	case info.Size() == 0:
		return "", fmt.Errorf("%s is empty", name)
	}
	return path, nil
}

func readFile(dir, name string) ([]byte, error) {
	path, err := regularFile(dir, name)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func mapFile(dir, name string) (mmap.MMap, error) {
	path, err := regularFile(dir, name)
	if err != nil {
		return nil, err
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	return mmap.Map(f, mmap.RDONLY, 0)
}

// stamp summarises the sizes and times of a model's files.
func stamp(dir string) string {
	var summary []byte
	for _, name := range modelFiles {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil {
			summary = fmt.Appendln(summary, name, info.Size(), info.ModTime().UnixNano())
		}
	}
	return fmt.Sprintf("%016x", xxh3.Hash(summary))
}
