package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Each release wrote the plan, the cache and the models in its folder, and accepted the settings.
func TestWhatReleasesStoredStillOpens(t *testing.T) {
	for release, cacheFolder := range map[string]string{"2352cba": "v8", "20e5395": "v10"} {
		t.Run(release, func(t *testing.T) { openStored(t, release, cacheFolder) })
		t.Run(release+" model", func(t *testing.T) { openStoredModel(t, release) })
	}
}

// openStoredModel asks for a word that no file has, and that the model takes for "refund".
func openStoredModel(t *testing.T, release string) {
	stored, cache := filepath.Join("testdata", "released", release), t.TempDir()
	p := project{t.TempDir(), append(append(os.Environ(), isolated(t)...), "SEXTANT_CACHE_DIR="+cache)}
	must(t, os.CopyFS(p.dir, os.DirFS(filepath.Join(stored, "shop"))))
	must(t, os.CopyFS(filepath.Join(cache, "models"), os.DirFS(filepath.Join(stored, "models"))))

	var ranking struct{ Files []struct{ Path string } }
	if p.decode(t, &ranking, "resolve", "reimburse"); len(ranking.Files) == 0 || ranking.Files[0].Path != "refund.py" {
		t.Errorf("with the stored model, the goal found %+v", ranking.Files)
	}
}

func openStored(t *testing.T, release, cacheFolder string) {
	stored, err := filepath.Abs(filepath.Join("testdata", "released", release))
	must(t, err)
	cache := t.TempDir()
	p := project{t.TempDir(), append(append(os.Environ(), isolated(t)...), "SEXTANT_CACHE_DIR="+cache)}
	must(t, os.CopyFS(p.dir, os.DirFS(filepath.Join(stored, "shop"))))

	// The folder of a cache is named after the workspace's path, so a run has to tell it.
	var status struct{ Cache struct{ Dir string } }
	p.decode(t, &status, "status")
	must(t, os.RemoveAll(status.Cache.Dir))
	packed, err := os.ReadFile(filepath.Join(stored, "cache.segment.gz"))
	must(t, err)
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	must(t, err)
	segment, err := io.ReadAll(reader)
	must(t, err)
	old := filepath.Join(filepath.Dir(status.Cache.Dir), cacheFolder, "18f4c36ae0a89a9a-VTLCJJ5K.segment")
	must(t, os.MkdirAll(filepath.Dir(old), 0o700))
	must(t, os.WriteFile(old, segment, 0o600))

	type file struct{ Path string }
	type subgoal struct {
		ID, Title string
		Files     []file
	}
	var plan struct{ Subgoals []subgoal }
	p.decode(t, &plan, "plan", "--file", filepath.Join(stored, "plan.json"), "--min-confidence", "0")
	want := []subgoal{ // one file each, as the settings ask
		{"sg-1", "Round the refund", []file{{"refund.py"}}},
		{"sg-2", "raise the parcel weight", []file{{"shipping.py"}}},
	}
	if diff := cmp.Diff(want, plan.Subgoals); diff != "" {
		t.Error(diff)
	}
	if filepath.Dir(old) == status.Cache.Dir {
		return // the format is still the current one, so the segment is ours to use or drop
	}
	if now, err := os.ReadFile(old); err != nil || !bytes.Equal(now, segment) {
		t.Errorf("the old cache, which the old release may still use, was not left alone: %v", err)
	}
}
