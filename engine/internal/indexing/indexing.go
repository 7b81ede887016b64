// Package indexing turns the settings into the options of an index.
package indexing

import (
	"sextant/engine/config"
	"sextant/index"
	"sextant/index/embed"
	"sextant/index/files"
)

// Options returns the options for an index with these settings, and with the
// configured model if it is installed. A model that cannot be used gives a warning.
func Options(cfg config.Config) (opts index.Options, warnings []string) {
	opts = index.Options{
		MaxFileSize: cfg.Files.MaxSize,
		Exclude:     cfg.Files.Exclude,
		Tests:       cfg.Files.Tests,
		NotTests:    cfg.Files.NotTests,
		Formats:     Formats(cfg),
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

// Formats returns the settings by which the files of a workspace are read.
func Formats(cfg config.Config) files.Formats {
	return files.Formats{Languages: cfg.Files.Languages, Encodings: cfg.Files.Encodings}
}

func findModel(cfg config.Model) (*embed.Model, error) {
	cacheDir, err := index.DefaultCacheDir()
	if err != nil && cfg.Path == "" {
		return nil, nil // nothing can have been installed; the index reports the cause
	}
	return embed.NewStore(cacheDir).Find(cfg.Name, cfg.Path)
}
