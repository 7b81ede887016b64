package cfamily_test

import (
	"testing"

	"sextant/index/lang/internal/cfamily"
	"sextant/index/lang/internal/langtest"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, cfamily.Languages(), langtest.Cases{
		Tests:    "test/a.c test_a.cpp a_test.cc a_unittest.cc",
		Source:   "attest.c",
		Subjects: map[string]string{"a_unittest.cc": "a"},
	})
}
