package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"sextant/engine/config"
	"sextant/index"
	"sextant/index/embed"
)

// A PullModelRequest asks for an embedding model to be installed.
type PullModelRequest struct {
	// Name is a model on Hugging Face. If it is "", the settings decide.
	Name string
	// Folder, if set, holds a model that is copied instead.
	Folder string
	// Progress, if set, is told how many bytes of each file have arrived. The total
	// is -1 if the server does not say.
	Progress func(model, file string, done, total int64)
}

// A PullModelResult describes the model that was installed.
type PullModelResult struct {
	Dimensions int    `json:"dimensions"`
	Name       string `json:"name"`
	// Warnings say why this workspace will not use the model, if it will not.
	Warnings []string `json:"-"`
}

// PullModel installs a model for all workspaces. It is the only method that uses
// the network. Other open sessions need [Session.ReloadModel] to find the model.
func (s *Session) PullModel(ctx context.Context, req PullModelRequest) (*PullModelResult, error) {
	cfg, err := s.Settings(ctx)
	if err != nil {
		return nil, err
	}
	cacheDir, err := index.DefaultCacheDir()
	if err != nil {
		return nil, err
	}
	store := embed.NewStore(cacheDir)
	model, err := untilClosed(ctx, s, func(ctx context.Context) (*embed.Model, error) {
		if req.Folder != "" {
			return store.Import(req.Folder)
		}
		name := cmp.Or(req.Name, cfg.Model.Name)
		return store.Pull(ctx, name, func(file string, done, total int64) {
			if req.Progress != nil {
				req.Progress(name, file, done, total)
			}
		})
	})
	switch {
	case errors.Is(err, embed.ErrBadName):
		return nil, badInput("name", err)
	case errors.Is(err, embed.ErrBadFolder):
		return nil, badInput("", err)
	case err != nil:
		return nil, err
	}
	s.ReloadModel()

	result := &PullModelResult{Name: model.Name(), Dimensions: model.Dim()}
	// If the configured model cannot be found, it is not the one just installed.
	if used, _ := store.Find(cfg.Model.Name, ""); !cfg.Model.Enabled {
		result.Warnings = []string{"this workspace sets model.enabled = false, and will not use it"}
	} else if used == nil || used.Name() != model.Name() {
		result.Warnings = []string{fmt.Sprintf("to use it here, set name = %q under [model] in %s", model.Name(), config.FileName)}
	}
	return result, nil
}
