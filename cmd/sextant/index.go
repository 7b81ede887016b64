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
	"sextant/index"
)

// An indexSummary says how much work it took to bring the index up to date.
type indexSummary struct {
	Files   int `json:"files"`
	Parsed  int `json:"parsed"`
	Reused  int `json:"reused"`
	Commits int `json:"commits"`
}

func summarize(stats index.Stats) *indexSummary {
	return &indexSummary{stats.Files, stats.Parsed, stats.Reused, stats.Commits}
}

func (s *indexSummary) String() string {
	return fmt.Sprintf("%s, %d parsed, %s read", count(s.Files, "file"), s.Parsed, count(s.Commits, "commit"))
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
		w, err := a.findWorkspace()
		if err != nil {
			return err
		}
		if w.scope != "" {
			a.warn("--scope narrows results, not the index, which covers the whole workspace")
		}
		ix, err := a.openIndex(cmd.Context(), w, rebuild)
		if err != nil {
			return err
		}
		defer a.close(ix)
		if a.json {
			return a.out.json(summarize(ix.stats))
		}
		a.out.line("Indexed %s in %v: %s", w.root.Dir, time.Since(start).Round(time.Millisecond), summarize(ix.stats).String())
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
			w, err := a.findWorkspace()
			if err != nil {
				return err
			}
			ix, err := a.openIndex(cmd.Context(), w, false)
			if err != nil {
				return err
			}
			defer a.close(ix)
			var status engine.Status
			err = ix.View(cmd.Context(), func(s *index.Snapshot) error {
				status = engine.StatusOf(ix.Workspace, s, w.scope)
				return nil
			})
			if err != nil {
				return err
			}
			if a.json {
				return a.out.json(status)
			}
			printStatus(a.out, w, status)
			return nil
		},
	}
}

func printStatus(p *printer, w *workspace, status engine.Status) {
	row := func(label, value string) { p.line("%s %s", bold.of(fmt.Sprintf("%-10s", label)), value) }
	root, cache, model := status.Root, "in memory only", "none (sextant model pull installs one)"
	if !status.Git {
		root += " (outside git)"
	}
	if status.Cache.Dir != "" {
		cache = fmt.Sprintf("%s (%.1f MB)", status.Cache.Dir, float64(status.Cache.Bytes)/1e6)
	}
	if !w.cfg.Model.Enabled {
		model = "turned off"
	}
	row("Workspace", root)
	if w.scope != "" {
		row("Scope", w.scope)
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
