package prose_test

import (
	"testing"

	"sextant/index/lang/internal/langtest"
	"sextant/index/lang/internal/prose"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, prose.Languages(), langtest.Cases{
		Tests:  "tests/README.md",
		Source: "docs/testing.md",
	})
}
