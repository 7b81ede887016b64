package sql_test

import (
	"testing"

	"sextant/index/lang/internal/langtest"
	"sextant/index/lang/internal/sql"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, sql.Languages(), langtest.Cases{
		Comments: map[string]string{"a.sql": "«-- a»\nSELECT '-- b' «/* c */» FROM d; DO $$ «-- e»\n$$"},
	})
}

func FuzzScanner(f *testing.F) { langtest.Fuzz(f) }
