package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sextant/engine/answer"
	"sextant/engine/session"
)

func describeIndexing(work answer.Indexing) string {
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
		w, err := a.openWorkspace()
		if err != nil {
			return err
		}
		if w.scope != "" {
			a.warn("--scope narrows results, not the index, which covers the whole workspace")
		}
		type indexed struct {
			Folder string `json:"folder,omitempty"`
			answer.Indexing
		}
		var all []indexed
		for _, folder := range w.Folders() {
			start := time.Now()
			work, err := folder.Index(cmd.Context(), session.IndexRequest{Rebuild: rebuild})
			if err != nil {
				return err
			}
			if all = append(all, indexed{folder.Name(), work}); !a.json {
				a.out.line("Indexed %s in %v: %s", folder.Root().Dir, time.Since(start).Round(time.Millisecond), describeIndexing(work))
			}
		}
		return jsonByFolder(a, w, all)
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
			var all []answer.Status
			for _, folder := range w.InScope(w.scope) {
				status, err := folder.Status(cmd.Context(), session.StatusRequest{Scope: w.scope})
				if err != nil {
					return err
				}
				cfg, err := folder.Settings(cmd.Context())
				if err != nil {
					return err
				}
				if all = append(all, status); !a.json {
					if len(all) > 1 {
						a.out.line("")
					}
					printStatus(a.out, w, status, cfg.Model.Enabled)
				}
			}
			return jsonByFolder(a, w, all)
		},
	}
}

// jsonByFolder prints, if JSON was asked for, the answer of the one folder, or else a
// list under "folders".
func jsonByFolder[T any](a *app, w *workspace, answers []T) error {
	switch {
	case !a.json:
		return nil
	case w.hasSeveral():
		return a.out.json(map[string][]T{"folders": answers})
	}
	return a.out.json(answers[0])
}

func printStatus(p *printer, w *workspace, status answer.Status, modelEnabled bool) {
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
	list := func(label string, files []answer.SkippedFile) {
		row(label, fmt.Sprint(len(files)))
		for _, f := range files {
			p.line("  %s  %s", w.location(f.Folder, f.Path, 0), faint.of(f.Reason))
		}
	}
	list("Skipped", status.Skipped)
	if len(status.Garbled) > 0 {
		list("Garbled", status.Garbled)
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
