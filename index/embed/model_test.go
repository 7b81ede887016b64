package embed

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"sextant/index/embed/embedtest"
)

type testTensor = embedtest.Tensor

func mustLoad(t testing.TB, dir string) *Model {
	t.Helper()
	m, err := Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func mustWrite(t testing.TB, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}

func TestTokens(t *testing.T) {
	words := strings.Fields("[UNK] log login ##in ##s ##g cafe ( ) _ $ 登 录 get user « a ##a")
	added := []string{"get_user", "get_user_id", "[PAD]"}
	all := slices.Concat(words, added)
	table := embedtest.Table(t, testTensor{Name: "embeddings", Type: "I8", Shape: []int{len(all), 1}, Data: make([]int8, len(all))})
	m := mustLoad(t, embedtest.Folder(t, embedtest.Tokenizer(t, words, added...), table))

	for text, want := range map[string]string{
		"":                                "",
		"Logins":                          "login ##s",
		"logging":                         "log ##g ##in ##g",
		"logout log":                      "log", // a word is unknown as a whole
		"CAFÉ cafe\u0301":                 "cafe cafe",
		"log($user)":                      "log ( $ user )",
		"«log":                            "« log",
		"登录log":                           "登 录 log",
		"lo\u200bg\x00\u00a0user":         "log user",
		"log\xffin 😀":                     "login",
		"GET_USER(get_user_id)":           "get_user ( get_user_id )",
		"get_user_i get_log":              "get_user _ get _ log",
		"log[PAD]log [pad]":               "log [PAD] log",
		strings.Repeat("? ", 512) + "log": "", // unknown words use up the limit
		strings.Repeat("a", 101):          "",
	} {
		var got []string
		for _, id := range m.Tokens(text) {
			got = append(got, all[id])
		}
		if got := strings.Join(got, " "); got != want {
			t.Errorf("Tokens(%q) = %q, want %q", text, got, want)
		}
	}
	if n := len(m.Tokens(strings.Repeat("(", 5000))); n != defaultMaxTokens {
		t.Errorf("a long text has %d tokens, want %d", n, defaultMaxTokens)
	}
}

func TestMaxLength(t *testing.T) {
	dir := embedtest.Write(t, []string{"up"}, []string{"down"})
	for config, want := range map[string]int{`{"max_length": 3}`: 3, `{"max_length": null}`: 600, `{}`: 512} {
		mustWrite(t, filepath.Join(dir, configFile), []byte(config))
		if got := len(mustLoad(t, dir).Tokens(strings.Repeat("up ", 600))); got != want {
			t.Errorf("with %s: %d tokens, want %d", config, got, want)
		}
	}
}

// Each table makes "x y y" point along (3, -4).
func TestEmbed(t *testing.T) {
	tensor := func(name, kind string, data any, shape ...int) testTensor {
		return testTensor{Name: name, Type: kind, Shape: shape, Data: data}
	}
	for name, tensors := range map[string][]testTensor{
		"F64":           {tensor("embeddings", "F64", []float64{9, 9, 3, 0, 0, -2}, 3, 2)},
		"F32":           {tensor("embedding.weight", "F32", []float32{9, 9, 3, 0, 0, -2}, 3, 2)},
		"F16":           {tensor("embeddings", "F16", []uint16{0, 0, 0x4200, 0, 0, 0xC000}, 3, 2)},
		"subnormal F16": {tensor("embeddings", "F16", []uint16{0, 0, 3, 0, 0, 0x8002}, 3, 2)},
		"I8":            {tensor("embeddings", "I8", []int8{9, 9, 30, 0, 0, -20}, 3, 2)},
		"mapping and weights": {
			tensor("embeddings", "F32", []float32{0, -1, 1, 0}, 2, 2),
			tensor("mapping", "I64", []int64{0, 1, 0}, 3),
			tensor("weights", "F64", []float64{9, 3, 2}, 3),
		},
	} {
		t.Run(name, func(t *testing.T) {
			m := mustLoad(t, embedtest.Folder(t, embedtest.Tokenizer(t, []string{"[UNK]", "x", "y"}), embedtest.Table(t, tensors...)))
			if diff := cmp.Diff([]float32{0.6, -0.8}, m.Embed("y x unknown Y"), cmpopts.EquateApprox(0, 1e-6)); diff != "" {
				t.Error(diff)
			}
			if got := m.Embed("unknown"); got != nil {
				t.Errorf("a text with no tokens has the vector %v", got)
			}
		})
	}
}

func TestLoadRefusesDamage(t *testing.T) {
	tokenizer := embedtest.Tokenizer(t, []string{"[UNK]", "x"})
	vectors := testTensor{Name: "embeddings", Type: "F32", Shape: []int{2, 1}, Data: []float32{1, 2}}
	table := embedtest.Table(t, vectors)
	with := func(name, kind string, data any, shape ...int) []byte {
		return embedtest.Table(t, vectors, testTensor{Name: name, Type: kind, Shape: shape, Data: data})
	}
	replace := func(data []byte, old, new string) []byte { return bytes.Replace(data, []byte(old), []byte(new), 1) }

	for _, test := range []struct {
		tokenizer, table []byte
		want             string
	}{
		{tokenizer, nil, "model.safetensors is empty"},
		{tokenizer, table[:len(table)-1], "cut short by 1 bytes"},
		{tokenizer, []byte("<html>Sign in to this network</html>"), "not a safetensors file"},
		{tokenizer, []byte("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"},
		{tokenizer, replace(table, "embeddings", "layer.norm"), "not a Model2Vec model"},
		{tokenizer, replace(table, "F32", "U32"), `unsupported type "U32"`},
		{tokenizer, with("embeddings", "I8", []int8{1}, 1<<32, 1<<32), "1 bytes for shape"},
		{tokenizer, with("mapping", "I32", []int32{0, 2}, 2), "token 1 maps to row 2 of 2"},
		{tokenizer, with("weights", "F32", []float32{1}, 1), "1 weights for 2 tokens"},
		{tokenizer[:40], table, "tokenizer.json: "},
		{replace(tokenizer, `"x":1`, `"x":7`), table, "has 8 tokens, but model.safetensors has 2"},
		{replace(tokenizer, `"x":1`, `"x":-1`), table, "bad id"},
		{[]byte(`{"model": {"type": "Unigram", "vocab": [["a", -1.5]]}}`), table, "only WordPiece"},
		{replace(tokenizer, "BertNormalizer", "Precompiled"), table, `"Precompiled" is not supported`},
		{replace(tokenizer, "BertPreTokenizer", "Metaspace"), table, "only BertPreTokenizer"},
	} {
		_, err := Load(embedtest.Folder(t, test.tokenizer, test.table))
		wantError(t, err, test.want)
	}
	_, err := Load(t.TempDir())
	wantError(t, err, "tokenizer.json: file does not exist")
}

func TestTruncatedWhileMapped(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file shrink")
	}
	dir := embedtest.Write(t, []string{"x"})
	m := mustLoad(t, dir)
	mustWrite(t, filepath.Join(dir, tableFile), nil)
	if got := m.Embed("x"); got != nil {
		t.Errorf("got %v from an empty table", got)
	}
}

// FuzzModel checks that any pair of files is refused or gives unit vectors.
func FuzzModel(f *testing.F) {
	tokenizer := embedtest.Tokenizer(f, []string{"[UNK]", "x", "##x"}, "x_y")
	f.Add(tokenizer, embedtest.Table(f, testTensor{Name: "embeddings", Type: "F16", Shape: []int{4, 1}, Data: []uint16{1, 2, 3, 0x7e00}}), "xx x_y")
	f.Add(tokenizer, embedtest.Table(f,
		testTensor{Name: "embeddings", Type: "I8", Shape: []int{1, 2}, Data: []int8{1, 2}},
		testTensor{Name: "mapping", Type: "I32", Shape: []int{4}, Data: make([]int32, 4)},
		testTensor{Name: "weights", Type: "F32", Shape: []int{4}, Data: []float32{1, 2, 3, 4}},
	), "X 登\u0301 x_y")
	f.Fuzz(func(t *testing.T, tokenizer, file []byte, text string) {
		table, err := parseTable(file)
		if err != nil {
			return
		}
		vector := newModel(table, tokenizer, defaultMaxTokens).Embed(text)
		var squares float64
		for _, x := range vector {
			squares += float64(x) * float64(x)
		}
		if vector != nil && !(math.Abs(squares-1) < 1e-3) {
			t.Errorf("%v is not of unit length", vector)
		}
	})
}

func TestCodeModelSplitsIdentifiers(t *testing.T) {
	m := CodeModel{mustLoad(t, embedtest.Write(t, []string{"user"}, []string{"java"}, []string{"javascript"}))}
	for text, want := range map[string][]float32{"getUserName()": {1, 0, 0}, "JavaScript": {0, 0, 1}, "登录 x.JAVA_HOME": {0, 1, 0}} {
		if got := m.Embed(text); !slices.Equal(got, want) {
			t.Errorf("Embed(%q) = %v, want %v", text, got, want)
		}
	}
}
