package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"

	"sextant/engine/config"
	"sextant/index"
	"sextant/index/embed"
	"sextant/index/files"
)

func (a *app) modelCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "model",
		Short: "Install the optional embedding model",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return badInput("expected: sextant model pull [NAME]") },
	}
	cmd.AddCommand(&cobra.Command{
		Use:   "pull [NAME]",
		Short: "Download a Model2Vec model, or copy one from a folder",
		Long: `Install a Model2Vec model, with which a goal also finds code that means the same
in other words. NAME is a model on Hugging Face, or a folder that holds one.
The default is the setting model.name: ` + embed.DefaultName + `.

HF_ENDPOINT names a mirror, and HTTPS_PROXY a proxy. No other command uses the
network.`,
		Example: `  sextant model pull
  sextant model pull minishlab/potion-base-8M
  sextant model pull ./my-model`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.pullModel,
	})
	return cmd
}

func (a *app) pullModel(cmd *cobra.Command, args []string) error {
	// Any folder will do, even home: it only supplies settings.
	root, err := files.FindRoot(cmp.Or(a.dir, "."))
	if err != nil {
		return badInput("%w", err)
	}
	cfg, err := config.Load(root.Dir, nil)
	if err != nil {
		return badInput("%w", err)
	}
	cacheDir, err := index.DefaultCacheDir()
	if err != nil {
		return err
	}
	store := embed.NewStore(cacheDir)

	var model *embed.Model
	switch {
	case len(args) == 0:
		model, err = a.download(cmd.Context(), store, cfg.Model.Name)
	case isFolder(args[0]):
		model, err = store.Import(args[0])
	default:
		model, err = a.download(cmd.Context(), store, args[0])
	}
	if errors.Is(err, embed.ErrBadName) || errors.Is(err, embed.ErrBadFolder) {
		return badInput("%w", err)
	} else if err != nil {
		return err
	}

	if !a.json {
		a.out.line("installed %s (%d dimensions)", bold.of(model.Name()), model.Dim())
	} else if err := a.out.json(map[string]any{"name": model.Name(), "dimensions": model.Dim()}); err != nil {
		return err
	}
	if used, _ := store.Find(cfg.Model.Name, ""); !cfg.Model.Enabled {
		a.warn("this workspace sets model.enabled = false, and will not use it")
	} else if used == nil || used.Name() != model.Name() {
		a.warn(fmt.Sprintf("to use it here, set name = %q under [model] in %s", model.Name(), config.FileName))
	}
	return nil
}

// isFolder reports whether an argument is meant as a folder, not a model's name.
func isFolder(arg string) bool {
	info, err := os.Stat(arg)
	return err == nil && info.IsDir() || filepath.IsAbs(arg) || strings.HasPrefix(arg, ".")
}

func (a *app) download(ctx context.Context, store embed.Store, name string) (*embed.Model, error) {
	// An interrupted pull removes what it has written.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()

	var bar *progressbar.ProgressBar
	clearBar := func() {
		if bar != nil {
			_ = bar.Finish()
		}
	}
	defer clearBar()
	current := ""
	return store.Pull(ctx, name, func(file string, done, total int64) {
		switch {
		case file == current:
		case a.log.terminal:
			clearBar()
			bar = progressbar.NewOptions64(total,
				progressbar.OptionSetWriter(a.log.file),
				progressbar.OptionSetDescription(file),
				progressbar.OptionSetWidth(24),
				progressbar.OptionShowBytes(true),
				progressbar.OptionShowCount(),
				progressbar.OptionThrottle(80*time.Millisecond),
				progressbar.OptionClearOnFinish(),
			)
		default:
			a.note(faint, "downloading", file)
		}
		if current = file; bar != nil {
			_ = bar.Set64(done)
		}
	})
}
