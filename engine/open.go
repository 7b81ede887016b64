// Package engine opens an index as the settings ask, and describes it. The packages
// below it each answer one question about a snapshot. A program should start from
// [sextant/engine/session], which puts them together.
package engine

import (
	"sextant/engine/config"
	"sextant/index"
	"sextant/index/embed"
	"sextant/index/files"
)

// Open returns the workspace at root, with the configured model if it is
// installed. A model that cannot be used gives a warning, not an error.
func Open(root files.Root, cfg config.Config, progress func(done, total int)) (*index.Workspace, []string) {
	opts, warnings := IndexOptions(cfg)
	opts.Progress = progress
	return index.Open(root, opts), warnings
}

// IndexOptions returns the options that Open uses.
func IndexOptions(cfg config.Config) (opts index.Options, warnings []string) {
	opts = index.Options{
		MaxFileSize: cfg.Files.MaxSize,
		Exclude:     cfg.Files.Exclude,
		Tests:       cfg.Files.Tests,
		NotTests:    cfg.Files.NotTests,
	}
	if !cfg.Model.Enabled {
		return opts, nil
	}
	if model, err := findModel(cfg.Model); err != nil {
		warnings = []string{"working without embeddings: " + err.Error()}
	} else if model != nil {
		opts.Embedder = embed.CodeModel{Model: model}
	}
	return opts, warnings
}

func findModel(cfg config.Model) (*embed.Model, error) {
	cacheDir, err := index.DefaultCacheDir()
	if err != nil && cfg.Path == "" {
		return nil, nil // nothing can have been installed; the index reports the cause
	}
	return embed.NewStore(cacheDir).Find(cfg.Name, cfg.Path)
}
