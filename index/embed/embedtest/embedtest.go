// Package embedtest generates tiny Model2Vec models for tests.
package embedtest

import (
	"encoding/binary"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// Write saves a model to a new folder and returns the folder. The words of one
// group, which must be in lower case, are synonyms: they share a vector that is
// at right angles to those of the other groups. All other words are unknown.
func Write(t testing.TB, groups ...[]string) string {
	t.Helper()
	words, vectors := []string{"[UNK]"}, make([]float32, len(groups))
	for i, group := range groups {
		for _, word := range group {
			vector := make([]float32, len(groups))
			vector[i] = 1
			words, vectors = append(words, word), append(vectors, vector...)
		}
	}
	table := Table(t, Tensor{"embeddings", "F32", []int{len(words), len(groups)}, vectors})
	return Folder(t, Tokenizer(t, words), table)
}

// Folder saves the two files of a model to a new folder and returns the folder.
func Folder(t testing.TB, tokenizer, table []byte) string {
	t.Helper()
	dir := t.TempDir()
	for name, data := range map[string][]byte{"tokenizer.json": tokenizer, "model.safetensors": table} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

type object = map[string]any

// Tokenizer returns an uncased BERT tokenizer.json. Ids count through words,
// and then through the added tokens.
func Tokenizer(t testing.TB, words []string, added ...string) []byte {
	t.Helper()
	vocabulary := make(map[string]int)
	for id, word := range words {
		vocabulary[word] = id
	}
	var addedTokens []object
	for i, text := range added {
		addedTokens = append(addedTokens, object{"id": len(words) + i, "content": text, "normalized": text[0] != '['})
	}
	return marshal(t, object{
		"added_tokens":  addedTokens,
		"normalizer":    object{"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "lowercase": true},
		"pre_tokenizer": object{"type": "BertPreTokenizer"},
		"model":         object{"type": "WordPiece", "unk_token": "[UNK]", "vocab": vocabulary},
	})
}

// A Tensor is an entry of a safetensors file. Data is a slice of numbers.
type Tensor struct {
	Name, Type string
	Shape      []int
	Data       any
}

// Table returns a safetensors file.
func Table(t testing.TB, tensors ...Tensor) []byte {
	t.Helper()
	entries := object{"__metadata__": object{"format": "np"}}
	var data []byte
	for _, tensor := range tensors {
		longer, err := binary.Append(data, binary.LittleEndian, tensor.Data)
		if err != nil {
			t.Fatal(err)
		}
		entries[tensor.Name] = object{"dtype": tensor.Type, "shape": tensor.Shape, "data_offsets": []int{len(data), len(longer)}}
		data = longer
	}
	header := marshal(t, entries)
	return append(append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...), data...)
}

func marshal(t testing.TB, v any) []byte {
	t.Helper()
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
