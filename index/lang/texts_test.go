package lang_test

import (
	"slices"
	"testing"

	"sextant/index/lang"
)

func TestTexts(t *testing.T) {
	for _, c := range []struct {
		file, text string
		want       []string
	}{
		{"a.py", "x = f'a{b}' + c  # 'd'\n", []string{"f'a{b}'", "# 'd'"}},
		{"a.go", "package a\nvar x, y = `a\nb`, z /* c */\n", []string{"`a\nb`", "/* c */"}},
		{"a.vue", "<template><p>a</p></template>\n<script>let x = 'b'</script>\n", []string{"'b'"}},
		{"a.sql", "select 'a';", nil},
		{"a.md", "'a'", nil},
	} {
		ranges, known := lang.Detect(c.file).Texts([]byte(c.text))
		var got []string
		for _, r := range ranges {
			got = append(got, c.text[r[0]:r[1]])
		}
		if !slices.Equal(got, c.want) || known != (c.want != nil) {
			t.Errorf("%s: got %q, %v; want %q", c.file, got, known, c.want)
		}
	}
}
