package overview

import (
	"strings"
	"testing"
)

func FuzzFirstSentence(f *testing.F) {
	f.Add("# Shop\n\n[![CI](a.svg)](b)\n\n<p>A **small** [shop](c) for books. And more.</p>\n")
	f.Add("Shop\n====\n\n.. image:: a.png\n\n书店。`Books <b>`_ é\n")
	f.Fuzz(func(t *testing.T, text string) {
		if sentence, above := firstSentence(text); strings.Contains(sentence, "\n") || above < 0 || above > strings.Count(text, "\n") {
			t.Errorf("%q gives %q, below %d lines", text, sentence, above)
		}
	})
}
