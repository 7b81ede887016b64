package main

import (
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"sextant/engine/config"
	"sextant/engine/session"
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
The default is the setting model.name: ` + config.Default().Model.Name + `.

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
	if len(a.dirs) > 1 {
		return badInput("give -C only once: a model is installed for all workspaces, and -C only says whose settings name it")
	}
	s, err := a.openSession(a.bases()[0], true) // any folder will do, even home: it only supplies settings
	if err != nil {
		return err
	}
	bar := downloadBar{app: a}
	req := session.PullModelRequest{Progress: bar.update}
	if len(args) > 0 && isFolder(args[0]) {
		req.Folder = args[0]
	} else if len(args) > 0 {
		req.Name = args[0]
	}

	// An interrupted pull removes what it has written.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	model, err := s.PullModel(ctx, req)
	bar.clear()
	if err != nil {
		return err
	}

	if !a.json {
		a.out.line("installed %s (%d dimensions)", bold.of(model.Name), model.Dimensions)
	} else if err := a.out.json(model); err != nil {
		return err
	}
	a.warn(model.Warnings...)
	return nil
}

// isFolder reports whether an argument is meant as a folder, not a model's name.
func isFolder(arg string) bool {
	info, err := os.Stat(arg)
	return err == nil && info.IsDir() || filepath.IsAbs(arg) || strings.HasPrefix(arg, ".")
}
