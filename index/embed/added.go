package embed

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An addedToken is matched in the text before the text is split into words.
// Models for code have many, such as "get_user".
type addedToken struct {
	ID         int32  `json:"id"`
	Text       string `json:"content"`
	Normalized bool   `json:"normalized"`
	SingleWord bool   `json:"single_word"`
}

// addedTokens holds, for each first byte, tokens in the order of their text.
type addedTokens [256][]addedToken

func (a *addedTokens) add(t addedToken) {
	if t.Text != "" {
		a[t.Text[0]] = append(a[t.Text[0]], t)
	}
}

func (a *addedTokens) sort() {
	for _, tokens := range a {
		slices.SortStableFunc(tokens, func(x, y addedToken) int { return strings.Compare(x.Text, y.Text) })
	}
}

// split yields each stretch of ordinary text with the id of the added token
// that follows it. The last stretch comes with noToken.
func (a *addedTokens) split(text string) iter.Seq2[string, int32] {
	return func(yield func(string, int32) bool) {
		start := 0
		for i := 0; i < len(text); {
			if a[text[i]] == nil {
				i++
				continue
			}
			token, ok := longestPrefix(a[text[i]], text[i:])
			end := i + max(len(token.Text), 1)
			if ok && (!token.SingleWord || standsAlone(text, i, end)) {
				if !yield(text[start:i], token.ID) {
					return
				}
				start = end
			}
			i = end
		}
		yield(text[start:], noToken)
	}
}

// longestPrefix finds the longest of the sorted tokens that starts text.
func longestPrefix(tokens []addedToken, text string) (addedToken, bool) {
	for {
		i, found := slices.BinarySearchFunc(tokens, text, func(t addedToken, text string) int {
			return strings.Compare(t.Text, text)
		})
		if found {
			return tokens[i], true
		}
		if i == 0 {
			return addedToken{}, false
		}
		// Any prefix of text is also a prefix of the token that sorts just before it.
		before, shared := tokens[i-1].Text, 0
		for shared < len(before) && before[shared] == text[shared] {
			shared++
		}
		tokens, text = tokens[:i], text[:shared]
	}
}

func standsAlone(text string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, _ := utf8.DecodeRuneInString(text[end:])
	inWord := func(r rune) bool { return unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Pc) }
	return !inWord(before) && !inWord(after)
}
