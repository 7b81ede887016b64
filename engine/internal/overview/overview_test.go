package overview

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sextant/engine/answer"
	"sextant/engine/internal/pack"
	"sextant/engine/internal/repotest"
	"sextant/index"
)

func build(t *testing.T, s *index.Snapshot, path string, budget int) *answer.Map {
	t.Helper()
	m, err := Build(t.Context(), s, path, budget)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func pathsOf(m *answer.Map) (paths []string) {
	for _, p := range m.Parts {
		paths = append(paths, p.Path)
	}
	return slices.Sorted(slices.Values(paths))
}

func TestAChainOfFoldersIsNoPart(t *testing.T) {
	r := repotest.New(t, "-- src/test/java/com/acme/CartTest.java --\nclass CartTest {}")
	r.Write("src/main/java/com/acme/cart/Cart.java", "package com.acme.cart; public class Cart {}")
	r.Write("src/main/java/com/acme/web/Page.java", "package com.acme.web; class Page { com.acme.cart.Cart cart; }")
	r.View(func(s *index.Snapshot) error {
		m := build(t, s, "", DefaultBudget)
		if want := []string{"src/main/java/com/acme/cart", "src/main/java/com/acme/web"}; !slices.Equal(pathsOf(m), want) {
			t.Errorf("the parts are %q, want %q", pathsOf(m), want)
		}
		if text := Text(m, "shop"); !strings.Contains(text, "Cart (1)") || !strings.Contains(text, "→ cart") || !strings.Contains(text, "test  1 file") {
			t.Errorf("the map is\n%s", text)
		}
		return nil
	})
}

func TestRecentWorkEarnsAPart(t *testing.T) {
	r := repotest.New(t, "-- README.md --\n")
	for _, folder := range strings.Fields("a b c d e f z") {
		r.Write(folder+"/x.py", "x = 1\n")
	}
	for range 3 {
		r.Commit("Work")
		r.Touch("z/x.py")
	}
	r.View(func(s *index.Snapshot) error {
		m := build(t, s, "", 300)
		if i := slices.IndexFunc(m.Parts, func(p answer.Part) bool { return p.Path == "z" }); i < 0 || m.Parts[i].Commits != 3 {
			t.Errorf("the parts are %+v", m.Parts)
		}
		return nil
	})
}

// In any tree, each file is in the part with the longest path above it, and no budget is exceeded.
func TestRandomTrees(t *testing.T) {
	for seed := range uint64(2) {
		random, r := rand.New(rand.NewPCG(seed, 0)), repotest.New(t, "-- README.md --\nA tree that was grown at random.")
		var paths []string
		for i := range 150 {
			path := ""
			for range random.IntN(6) {
				path += fmt.Sprintf("földer%d/", random.IntN(1+random.IntN(5)))
			}
			paths = append(paths, fmt.Sprintf("%sm%d.py", path, i))
			used := strings.ReplaceAll(strings.TrimSuffix(paths[random.IntN(i+1)], ".py"), "/", ".")
			r.Write(paths[i], "from "+used+" import f\ndef f(): pass\n"+strings.Repeat("# padding\n", random.IntN(50)))
		}
		r.View(func(s *index.Snapshot) error {
			for _, budget := range []int{70, 200, 700, DefaultBudget, 1_000_000} {
				whole := build(t, s, "", budget)
				held := map[string]int{}
				for _, path := range paths {
					longest := "."
					for _, p := range whole.Parts {
						if strings.HasPrefix(path, p.Path+"/") && len(p.Path) > len(longest) {
							longest = p.Path
						}
					}
					held[longest]++
				}
				for _, p := range whole.Parts {
					if p.Files != held[p.Path] {
						t.Errorf("seed %d, budget %d: %s has %d files, but is the nearest part of %d", seed, budget, p.Path, p.Files, held[p.Path])
					}
				}
				m, err := Fit(whole, func(m *answer.Map) string { return Text(m, "tree") }, budget == DefaultBudget)
				if err != nil {
					return err
				}
				if tokens := pack.CountTokens(m.Text); tokens != m.Used || tokens > budget || len(m.Parts)+m.Omitted.Parts != len(whole.Parts) {
					t.Errorf("seed %d: %d tokens of %d, said to be %d, with %+v left out:\n%s", seed, tokens, budget, m.Used, m.Omitted, m.Text)
				}
			}
			ctx, cancel := context.WithCancel(t.Context())
			cancel()
			if _, err := Build(ctx, s, "", DefaultBudget); err == nil {
				t.Error("a cancelled map is given as if it were whole")
			}
			return nil
		})
	}
}

func TestPurposesAreQuoted(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"README.md", "<p><img src=x></p>\n\n# Till\n\n[Docs](d) | [Chat](c)\n\nRings up _every_ `sale`, v1.2 or\nlater. More.", "Rings up every sale, v1.2 or later.:7"},
		{"README.md", "\ufeff# Till\r\n\r\n> [!NOTE]\r\n> This project has moved house.\r\n\r\n## About\r\nRings up all the sales.\r\n", "Rings up all the sales.:7"},
		{"README.md", "# Till\n\n## Installing\n\nRun the installer as root.", ""},
		{"README.rst", "====\nTill\n====\n\n.. image:: x\n   :alt: a picture of a till\n\nRings up `sales <https://example.com>`_ at the counter.", "Rings up sales at the counter.:8"},
		{"till.go", "// Copyright the authors.\n\n// Package till rings up\n// the sales.\npackage till", "Package till rings up the sales.:3"},
		{"__init__.py", "# coding: utf-8\n'''\nRings up all the sales.\n'''", "Rings up all the sales.:3"},
		{"__init__.py", "def ring():\n    '''Rings up just one sale.'''", ""},
		{"mod.rs", "//! Rings up all the sales.\nfn ring() {}", "Rings up all the sales.:1"},
		{"package-info.java", "/** Copyright. */\n/**\n * Rings up each {@link Sale} that is made.\n */\npackage till;", "Rings up each Sale that is made.:3"},
	} {
		r := repotest.New(t, "-- till/other.sh --\n")
		r.Write("till/"+c.file, c.text)
		r.View(func(s *index.Snapshot) error {
			got := ""
			if p := (&survey{s: s}).purposeOf("till"); p != nil {
				got = fmt.Sprintf("%s:%d", p.Text, p.Line)
			}
			if got != c.want {
				t.Errorf("%s with %q: got %q, want %q", c.file, c.text, got, c.want)
			}
			return nil
		})
	}
}
