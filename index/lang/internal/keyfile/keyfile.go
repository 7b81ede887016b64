// Package keyfile reads the formats in which people keep lists of keys, and says where each key
// is written. It does not know what a key is for. Text that is broken gives what can be read of
// it, which may be nothing.
package keyfile

import (
	"path"
	"strings"

	"sextant/index/lang/internal/layer"
)

// An Entry is a key with its value.
type Entry struct {
	// Key is "" for an item of a list.
	Key string
	// At is where the key is written, without quotes, and Whole reaches to the end of the value.
	At, Whole layer.Span
	// Value is a string without its quotes and escapes, or else as it is written.
	Value string
	// Entries are those of a map or a list, which has no Value.
	Entries []Entry
}

// maxDepth bounds the nesting that is read, since each level repeats the keys above it. It was
// chosen by eye to lie far beyond what people write.
const maxDepth = 24

// Get returns the entry below e with a key, or the zero Entry.
func (e Entry) Get(key string) Entry {
	for _, inner := range e.Entries {
		if inner.Key == key {
			return inner
		}
	}
	return Entry{}
}

// Values returns the value of e, or all those below it.
func (e Entry) Values() (values []string) {
	if e.Value != "" {
		return []string{e.Value}
	}
	for _, inner := range e.Entries {
		values = append(values, inner.Values()...)
	}
	return values
}

// Walk visits entries and those below them, with their keys joined by dots after a prefix. It
// goes below an entry if visit returns true, and passes over the items of lists.
func Walk(prefix string, entries []Entry, visit func(key string, e Entry) bool) {
	for _, e := range entries {
		if key := prefix + e.Key; e.Key != "" && len(key) <= maxKey && visit(key, e) {
			Walk(key+".", e.Entries, visit)
		}
	}
}

// maxKey is the most bytes of a joined key. It keeps a long key with many entries below it from
// costing the square of a file's size, and was chosen by eye.
const maxKey = 2000

// Read reads a text in the format that the extension of a path names.
func Read(file string, text []byte) []Entry {
	switch strings.ToLower(path.Ext(file)) {
	case ".json", ".jsonc":
		return JSON(text)
	case ".yml", ".yaml":
		return YAML(text)
	case ".toml":
		return TOML(text)
	case ".properties":
		return Properties(text)
	case ".php", ".js", ".mjs", ".cjs", ".ts", ".json5":
		return Literal(text)
	}
	return nil
}
