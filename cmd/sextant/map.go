package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"sextant/engine/answer"
	"sextant/engine/session"
)

func (a *app) mapCommand() *cobra.Command {
	var budget int
	var format string
	cmd := &cobra.Command{
		Use:   "map [FOLDER|FILE]",
		Short: "Show what a repository holds and where it starts, on one screen",
		Long: `Show the parts of the workspace, its entry points and its routes. A folder zooms
in, and a file gives its outline, with the users of each definition. Tokens are
counted in ` + answer.Tokenizer + `.`,
		Example: `  sextant map
  sextant map api/billing --budget 4000
  sextant map --format mermaid`,
		Args: cobra.MaximumNArgs(1),
	}
	cmd.Flags().IntVar(&budget, "budget", session.DefaultMapBudget, "print at most this many `TOKENS`")
	cmd.Flags().StringVar(&format, "format", "text", "print in `FORMAT`: text or mermaid")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		req := session.MapRequest{Budget: given(cmd, "budget", budget)}
		if format == "mermaid" {
			req.Render = mapAsMermaid
		} else if format != "text" {
			return badInput("--format must be text or mermaid, not %q", format)
		}
		w, err := a.openWorkspace()
		if err != nil {
			return err
		}
		if req.Path = string(w.scope); len(args) > 0 {
			req.Path = w.pathToMap(args[0])
		}
		m, err := w.Map(cmd.Context(), req)
		if err != nil {
			return err
		}

		if a.json {
			err = a.out.json(m)
		} else {
			a.out.raw(m.Text)
		}
		a.warn(m.Warnings...)
		return err
	}
	return cmd
}

// pathToMap looks for a name as a shell would. If it is not there, it is a path from a root.
func (w *workspace) pathToMap(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	fromShell := filepath.Join(session.Physical(w.shellBase()), name)
	if _, err := os.Lstat(fromShell); err == nil {
		return fromShell
	}
	return name
}

// mapAsMermaid draws the parts as boxes, and their uses as arrows. For a file, the boxes are
// its definitions and their users.
func mapAsMermaid(m *answer.Map) string {
	c := newChart()
	area := func(path string, more ...string) string {
		return c.box(path, append([]string{answer.InFolder(m.Folder, path)}, more...)...)
	}
	for _, p := range m.Parts {
		label := []string{count(p.Files, "file")}
		if p.Rest {
			label[0] = "the other " + label[0]
		}
		if m.Commits > 0 {
			label[0] += ", " + count(p.Commits, "commit")
		}
		if len(p.Definitions) > 0 {
			label = append(label, p.Definitions[0].Name)
		}
		area(p.Path, label...)
	}
	if len(m.Parts) == 0 {
		area(m.Path, count(m.Files, "file"))
	}
	about := ""
	if m.Estimated {
		about = "about "
	}
	undrawn := m.Omitted.Uses
	for _, p := range m.Parts {
		const mostArrows = 3 // a picture with every arrow is a tangle
		for _, use := range p.Uses[:min(len(p.Uses), mostArrows)] {
			c.arrow(area(p.Path), fmt.Sprintf("-->|%s%d|", about, use.Files), area(use.Path))
		}
		undrawn += max(len(p.Uses)-mostArrows, 0)
	}
	for _, e := range m.EntryPoints {
		c.arrow(c.rounded("entry:"+e.Path, e.Kind+" "+e.Name), "-.->", area(holderOf(m, e.Path)))
	}
	for _, g := range m.Routes {
		c.arrow(c.rounded("routes:"+g.Prefix, g.Prefix, count(g.Count, "route")), "-.->", area(holderOf(m, g.Path)))
	}
	for _, item := range m.Outline {
		definition := c.box(item.ID, item.Qualified(), "used by "+count(item.Users, "file"))
		for _, user := range item.UsedBy {
			c.arrow(area(string(user)), "-->", definition)
		}
	}
	var left []string
	for i, n := range []int{m.Omitted.Parts, undrawn, m.Omitted.EntryPoints, m.Omitted.Routes, m.Omitted.Outline} {
		if n > 0 {
			left = append(left, count(n, [...]string{"part", "arrow", "entry point", "route", "definition"}[i]))
		}
	}
	if left != nil {
		c.box("omitted:", "Left out", strings.Join(left, ", "))
	}
	return c.String()
}

// holderOf returns the path of the part that a file belongs to, or else that of the map.
func holderOf(m *answer.Map, file string) (holder string) {
	for _, p := range m.Parts { // a part comes after those above it
		if p.Path == "." || strings.HasPrefix(file+"/", p.Path+"/") {
			holder = p.Path
		}
	}
	return cmp.Or(holder, m.Path)
}
