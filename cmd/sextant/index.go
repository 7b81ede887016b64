package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sextant/engine"
	"sextant/engine/session"
)

func describeIndexing(work session.IndexResult) string {
	return fmt.Sprintf("%s, %d parsed, %s read", count(work.Files, "file"), work.Parsed, count(work.Commits, "commit"))
}

func (a *app) indexCommand() *cobra.Command {
	var rebuild bool
	cmd := &cobra.Command{
		Use:   "index",
		Short: "Bring the index up to date",
		Long: `Bring the index up to date. Every command does this as needed, so run it only
to do the work ahead of time. The index is kept in your cache folder, or in
$SEXTANT_CACHE_DIR, and never in the workspace.`,
		Args: cobra.NoArgs,
	}
	cmd.Flags().BoolVar(&rebuild, "rebuild", false, "start again from nothing")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		start := time.Now()
		w, err := a.openWorkspace()
		if err != nil {
			return err
		}
		if w.scope != "" {
			a.warn("--scope narrows results, not the index, which covers the whole workspace")
		}
		work, err := w.Index(cmd.Context(), session.IndexRequest{Rebuild: rebuild})
		if err != nil {
			return err
		}
		if a.json {
			return a.out.json(work)
		}
		a.out.line("Indexed %s in %v: %s", w.Root().Dir, time.Since(start).Round(time.Millisecond), describeIndexing(work))
		return nil
	}
	return cmd
}

func (a *app) statusCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "status",
		Short: "Show what is indexed, and what was skipped and why",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			w, err := a.openWorkspace()
			if err != nil {
				return err
			}
			status, err := w.Status(cmd.Context(), session.StatusRequest{Scope: w.scope})
			if err != nil {
				return err
			}
			if a.json {
				return a.out.json(status)
			}
			cfg, err := w.Settings(cmd.Context())
			if err != nil {
				return err
			}
			printStatus(a.out, w, status, cfg.Model.Enabled)
			return nil
		},
	}
}

func printStatus(p *printer, w *workspace, status engine.Status, modelEnabled bool) {
	row := func(label, value string) { p.line("%s %s", bold.of(fmt.Sprintf("%-10s", label)), value) }
	root, cache, model := status.Root, "in memory only", "none (sextant model pull installs one)"
	if !status.Git {
		root += " (outside git)"
	}
	if status.Cache.Dir != "" {
		cache = fmt.Sprintf("%s (%.1f MB)", status.Cache.Dir, float64(status.Cache.Bytes)/1e6)
	}
	if !modelEnabled {
		model = "turned off"
	}
	row("Workspace", root)
	if w.scope != "" {
		row("Scope", string(w.scope))
	}
	row("Files", fmt.Sprint(status.Files))
	row("Languages", largestFirst(status.Languages))
	row("Roles", largestFirst(status.Roles))
	row("Cache", cache)
	row("Model", cmp.Or(status.Model, model))
	row("Skipped", fmt.Sprint(len(status.Skipped)))
	for _, skip := range status.Skipped {
		p.line("  %s  %s", w.location(skip.Path, 0), faint.of(string(skip.Reason)))
	}
}

func largestFirst(counts map[string]int) string {
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], strings.Compare(a, b))
	})
	for i, name := range names {
		names[i] = fmt.Sprintf("%s %d", name, counts[name])
	}
	return strings.Join(names, ", ")
}
