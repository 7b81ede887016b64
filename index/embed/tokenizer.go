package embed

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// noToken stands where there is no id.
const noToken int32 = -1

// A tokenizer splits text as BERT's WordPiece tokenizer does, adding no special
// tokens and dropping the unknown one.
type tokenizer struct {
	normalizer normalizer
	vocabulary vocabulary
	// Added tokens are cut out whole, some before normalising and some after.
	rawAdded, normalAdded addedTokens

	size         int    // one more than the highest id
	unknown      int32  // the id of [UNK], or noToken
	continuation string // what starts a token that goes on with a word, usually "##"
	maxWordRunes int    // a longer word is unknown
	maxTokens    int
	maxRunes     int // where Model2Vec cuts a text: maxTokens times the median length of a token
}

// tokenizerSpec is the part of tokenizer.json that decides the ids.
type tokenizerSpec struct {
	AddedTokens  []addedToken    `json:"added_tokens"`
	Normalizer   *normalizerSpec `json:"normalizer"`
	PreTokenizer preTokenizer    `json:"pre_tokenizer"`
	Model        struct {
		Type         string     `json:"type"`
		Unknown      string     `json:"unk_token"`
		Continuation string     `json:"continuing_subword_prefix"`
		MaxWordRunes int        `json:"max_input_chars_per_word"`
		Vocabulary   vocabulary `json:"vocab"`
	} `json:"model"`
}

type preTokenizer struct {
	Type  string         `json:"type"`
	Steps []preTokenizer `json:"pretokenizers"`
}

func (p preTokenizer) isBERT() bool {
	return p.Type == "BertPreTokenizer" || len(p.Steps) == 1 && p.Steps[0].isBERT()
}

type vocabulary map[string]int32

// UnmarshalJSONFrom decodes the vocabulary by hand. Every command that ranks with a model
// waits for this, and the reflective decoder takes twice as long.
func (v vocabulary) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() != '{' || v == nil {
		return dec.SkipValue() // another kind of tokenizer, refused by its type
	}
	if _, err := dec.ReadToken(); err != nil {
		return err
	}
	for {
		key, err := dec.ReadToken()
		if err != nil || key.Kind() == '}' {
			return err
		}
		text := key.String()
		value, err := dec.ReadValue()
		if err != nil {
			return err
		}
		id, err := strconv.ParseInt(string(value), 10, 32)
		if err != nil || id < 0 {
			return fmt.Errorf("token %q has a bad id", text)
		}
		v[text] = int32(id)
	}
}

func parseTokenizer(data []byte, maxTokens int) (*tokenizer, error) {
	const bytesPerToken = 16 // in a typical file
	var spec tokenizerSpec
	model := &spec.Model
	model.Vocabulary = make(vocabulary, len(data)/bytesPerToken)
	model.Continuation, model.MaxWordRunes = "##", 100 // the defaults of WordPiece
	if err := json.Unmarshal(data, &spec, jsontext.AllowDuplicateNames(true)); err != nil {
		return nil, err
	}
	switch {
	case model.Type != "WordPiece" && model.Type != "": // old files name no type
		return nil, fmt.Errorf("the tokenizer is %q, and only WordPiece is supported", model.Type)
	case len(model.Vocabulary) == 0:
		return nil, errors.New("no vocabulary")
	case !spec.PreTokenizer.isBERT():
		return nil, fmt.Errorf("the pre-tokenizer is %q, and only BertPreTokenizer is supported", spec.PreTokenizer.Type)
	}
	normalizer, err := spec.Normalizer.compile()
	if err != nil {
		return nil, err
	}
	t := &tokenizer{
		normalizer:   normalizer,
		vocabulary:   model.Vocabulary,
		unknown:      noToken,
		continuation: model.Continuation,
		maxWordRunes: model.MaxWordRunes,
		maxTokens:    maxTokens,
	}
	if id, ok := t.vocabulary[model.Unknown]; ok {
		t.unknown = id
	}

	var lengths histogram
	for text, id := range t.vocabulary {
		t.size = max(t.size, int(id)+1)
		lengths.add(utf8.RuneCountInString(text))
	}
	for _, added := range spec.AddedTokens {
		if id, ok := t.vocabulary[added.Text]; ok {
			added.ID = id
		} else if added.ID < 0 {
			return nil, fmt.Errorf("token %q has a bad id", added.Text)
		} else {
			t.size = max(t.size, int(added.ID)+1)
			lengths.add(utf8.RuneCountInString(added.Text))
		}
		if added.Normalized {
			added.Text = t.normalizer.apply(added.Text)
			t.normalAdded.add(added)
		} else {
			t.rawAdded.add(added)
		}
	}
	t.rawAdded.sort()
	t.normalAdded.sort()
	t.maxRunes = int(min(int64(maxTokens)*int64(lengths.median()), math.MaxInt32))
	return t, nil
}

// A histogram counts token lengths.
type histogram struct {
	counts [64]int
	total  int
}

func (h *histogram) add(length int) {
	h.counts[min(length, len(h.counts)-1)]++
	h.total++
}

func (h *histogram) median() int {
	nth := func(n int) (length int) {
		for ; n >= h.counts[length]; length++ {
			n -= h.counts[length]
		}
		return length
	}
	return (nth((h.total-1)/2) + nth(h.total/2)) / 2
}

func (t *tokenizer) encode(text string) []int32 {
	text = firstRunes(text, t.maxRunes)
	ids := make([]int32, 0, len(text)/3)
	for raw, id := range t.rawAdded.split(text) {
		for normal, id := range t.normalAdded.split(t.normalizer.apply(raw)) {
			ids = appendAdded(t.appendWords(ids, normal), id)
		}
		ids = appendAdded(ids, id)
	}
	// Unknown tokens count towards the limit.
	return slices.DeleteFunc(ids[:min(len(ids), t.maxTokens)], func(id int32) bool { return id == t.unknown })
}

func appendAdded(ids []int32, id int32) []int32 {
	if id == noToken {
		return ids
	}
	return append(ids, id)
}

// appendWords splits text at spaces, and around each punctuation mark.
func (t *tokenizer) appendWords(ids []int32, text string) []int32 {
	for text != "" && len(ids) < t.maxTokens {
		end := strings.IndexFunc(text, endsWord)
		if end < 0 {
			end = len(text)
		} else if end == 0 {
			var r rune
			if r, end = utf8.DecodeRuneInString(text); unicode.IsSpace(r) {
				text = text[end:]
				continue
			}
		}
		ids = t.appendPieces(ids, text[:end])
		text = text[end:]
	}
	return ids
}

func endsWord(r rune) bool {
	if r < utf8.RuneSelf {
		isAlphanumeric := 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
		return !isAlphanumeric && (' ' <= r && r <= '~' || unicode.IsSpace(r))
	}
	return unicode.IsSpace(r) || unicode.IsPunct(r)
}

// appendPieces covers word with the longest tokens that fit, from the left.
// A word that cannot be covered is unknown as a whole.
func (t *tokenizer) appendPieces(ids []int32, word string) []int32 {
	if len(firstRunes(word, t.maxWordRunes)) < len(word) {
		return append(ids, t.unknown)
	}
	var buffer [128]byte
	before, prefix := len(ids), ""
	for word != "" {
		piece := append(append(buffer[:0], prefix...), word...)
		id, ok := t.vocabulary[string(piece)]
		for !ok {
			_, last := utf8.DecodeLastRune(piece)
			if piece = piece[:len(piece)-last]; len(piece) <= len(prefix) {
				return append(ids[:before], t.unknown)
			}
			id, ok = t.vocabulary[string(piece)]
		}
		ids = append(ids, id)
		word, prefix = word[len(piece)-len(prefix):], t.continuation
	}
	return ids
}

func firstRunes(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for i := range s {
		if n--; n < 0 {
			return s[:i]
		}
	}
	return s
}
