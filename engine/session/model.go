package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"sextant/engine/answer"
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

// PullModel installs a model for all workspaces. It is the only method that uses
// the network. Other open sessions need [Session.ReloadModel] to find the model.
func (s *Session) PullModel(ctx context.Context, req PullModelRequest) (*answer.Model, error) {
	return respond(ctx, s, s.pullModel, req)
}

func (s *Session) pullModel(ctx context.Context, req PullModelRequest) (*answer.Model, error) {
	cfg, err := s.Settings(ctx)
	if err != nil {
		return nil, err
	}
	cacheDir, err := index.DefaultCacheDir()
	if err != nil {
		return nil, err
	}
	store := embed.NewStore(cacheDir)
	install := func(ctx context.Context) (*embed.Model, error) {
		if req.Folder != "" {
			return store.Import(req.Folder)
		}
		name := cmp.Or(req.Name, cfg.Model.Name)
		return store.Pull(ctx, name, func(file string, done, total int64) {
			if req.Progress != nil {
				req.Progress(name, file, done, total)
			}
		})
	}
	result, err := untilClosed(ctx, s.first(), func(ctx context.Context) (*answer.Model, error) {
		model, err := install(ctx)
		if err != nil {
			return nil, err
		}
		return &answer.Model{Name: model.Name(), Dimensions: model.Dim()}, nil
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

	// If the configured model cannot be found, it is not the one just installed.
	if used, _ := store.Find(cfg.Model.Name, ""); !cfg.Model.Enabled {
		result.Warnings = []string{"this workspace sets model.enabled = false, and will not use it"}
	} else if used == nil || used.Name() != result.Name {
		result.Warnings = []string{fmt.Sprintf("to use it here, set name = %q under [model] in %s", result.Name, config.FileName)}
	}
	return result, nil
}
