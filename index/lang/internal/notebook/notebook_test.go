package notebook_test

import (
	"bytes"
	"strings"
	"testing"

	"sextant/index/lang"
	"sextant/index/lang/internal/langtest"
	"sextant/index/lang/internal/notebook"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, notebook.Languages(), langtest.Cases{
		Tests:  "tests/a.ipynb test_plots.ipynb",
		Source: "analysis.ipynb",
		Comments: map[string]string{"a.ipynb": `{"cells": [{"cell_type": "markdown", "source": ["# a"]},
			{"cell_type": "code", "source": ["b = \"# c\" «# d»\n", "f = 'it\\'s # g' «# h»\n", "«# e»"]}]}`},
	})
}

func TestOnlyWhatWasWrittenIsKept(t *testing.T) {
	for name, text := range map[string]string{
		"sound": `{"cells": [{"cell_type": "code", "metadata": {"id": "HIDDEN"}, "outputs": [{"text": ["]} HIDDEN\"\n"], "source": "HIDDEN"}], "source": ["KEPT"]},
			{"attachments": {"a.png": {"image/png": "HIDDEN"}}, "cell_type": "markdown", "source": "KEPT ![](data:image/png;base64,HIDDEN==)"}],
			"metadata": {"widgets": {"state": "HIDDEN"}}}`,
		"outputs left open": `{"cells": [{"cell_type": "code", "outputs": [{"text": "HIDDEN"},
			"source": ["KEPT"]}, {"cell_type": "code", "outputs": [{"text": ["HIDDEN", {"cell_type": "code", "source": "KEPT"}`,
		"cut short": `{"cells": [{"source": "KEPT KEPT", "outputs": [{"data": {"image/png": "HIDDEN`,
	} {
		got := lang.Detect("a.ipynb").Written([]byte(text))
		if len(got) != len(text) || bytes.Contains(got, []byte("HIDDEN")) || strings.Count(string(got), "KEPT") != 2 {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func FuzzNotebook(f *testing.F) { langtest.Fuzz(f) }
