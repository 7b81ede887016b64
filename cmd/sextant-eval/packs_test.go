package main

import (
	"testing"

	"sextant/cmd/sextant-eval/internal/cases"
	"sextant/engine/answer"
)

func TestPackTally(t *testing.T) {
	p := &answer.Pack{Budget: 100, Used: 10, Tiers: []answer.Tier{{Items: []answer.Excerpt{
		{Path: "a", Line: 5, EndLine: 9},
		{Path: "b", Line: 1, EndLine: 1, Outline: true},
	}}}}
	var got packTally
	for _, c := range []cases.Case{
		{Files: []string{"a"}, Lines: map[string][]int{"a": {5, 9}}},
		{Files: []string{"a"}, Lines: map[string][]int{"a": {9, 10}}},
		{Files: []string{"a", "b"}, Lines: map[string][]int{"b": {1}}},
		{Files: []string{"a", "c"}},
	} {
		got.add(c, p)
	}
	if want := (packTally{budget: 100, packs: 4, tokens: 40, paths: 8, files: 3, code: 2, lines: 1, withLines: 3}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
