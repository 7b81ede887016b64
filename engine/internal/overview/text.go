package overview

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"sextant/engine/answer"
)

// Text renders a map for a terminal or an agent. The root is called by a name.
func Text(m *answer.Map, name string) string {
	var p page
	if m.Path != "." {
		name = pathOf(m.Area)
	}
	if m.Files == 0 {
		p.line("%s has no files to map.", name)
		return p.String()
	}
	if m.IsFile {
		p.line("%s  %s, %s", name, size(m.Bytes), join(m.Languages))
	} else {
		p.line("%s  %s, %s, %s", name, count(m.Files, "file"), size(m.Bytes), join(m.Languages))
	}
	p.purpose("  ", m.Purpose)
	p.entryPoints(m.EntryPoints)
	p.parts(m)
	p.outline(m.Outline)
	p.routes(m.Routes)
	p.aside(m.Aside)
	if left := omissions(m); left != "" {
		p.wrapped("", "Left out: "+left+". Raise the budget, or map one path.")
	}
	return p.String()
}

// A page is text in which no name can break a line or reach the terminal as a command.
type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) {
	for _, r := range strings.TrimRight(fmt.Sprintf(format, args...), " ") {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			p.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			p.WriteRune(r)
		}
	}
	p.WriteByte('\n')
}

// wrapped breaks a text at spaces, so that it fits the screen.
func (p *page) wrapped(indent, text string) {
	text, hanging := strings.ToValidUTF8(text, "\uFFFD"), indent+"  "
	for width := screenWidth - len(indent); utf8.RuneCountInString(text) > width; width = screenWidth - len(indent) {
		at := strings.LastIndexByte(string([]rune(text)[:width+1]), ' ')
		if at <= 0 {
			break
		}
		p.line("%s%s", indent, text[:at])
		text, indent = strings.TrimLeft(text[at:], " "), hanging
	}
	p.line("%s%s", indent, text)
}

func (p *page) purpose(indent string, purpose *answer.Purpose) {
	if purpose != nil {
		p.wrapped(indent, `"`+purpose.Text+`"`)
	}
}

func (p *page) heading(lines int, text string) {
	if lines > 0 {
		p.line("%s", text)
	}
}

// entryPoints gives a line to each, but one to all the commands and one to all the jobs.
func (p *page) entryPoints(all []answer.EntryPoint) {
	p.heading(len(all), "Entry points")
	var kinds []string
	paths := map[string][]string{}
	for _, e := range all {
		if path := answer.InFolder(e.Folder, e.Path); e.Kind != "command" && e.Kind != "job" {
			p.line("  %s %s  %s:%d", e.Kind, e.Name, path, e.Line)
		} else if paths[e.Kind] = append(paths[e.Kind], path); len(paths[e.Kind]) == 1 {
			kinds = append(kinds, e.Kind)
		}
	}
	for _, kind := range kinds {
		p.wrapped("  ", kind+"s  "+braced(paths[kind]))
	}
}

func (p *page) parts(m *answer.Map) {
	legend := "Parts: size"
	if m.Commits > 0 {
		legend += fmt.Sprintf(", commits of the last %d", m.Commits)
	}
	if legend += "; most used names (files that use each); → the parts it uses"; m.Estimated {
		legend += ". ~ is an estimate"
	}
	p.heading(len(m.Parts), legend)
	for _, part := range m.Parts {
		p.wrapped("  ", headline(&part, m))
		p.purpose("    ", part.Purpose)
		if len(part.Contents) > 0 {
			p.wrapped("    ", braced(part.Contents)+plus(part.MoreContents))
		}
	}
}

// headline returns the first line of a part of a map.
func headline(part *answer.Part, m *answer.Map) string {
	line, about := pathOf(part.Area), ""
	if part.Rest {
		line += " (the rest)"
	}
	if line += "  "; !part.IsFile {
		line += count(part.Files, "file") + ", "
	}
	if line += size(part.Bytes); !slices.Equal(part.Languages, first(m.Languages, 1)) {
		line += " " + join(first(part.Languages, 2))
	}
	if m.Commits > 0 {
		line += ", " + count(part.Commits, "commit")
	}
	if m.Estimated {
		about = "~"
	}
	for i, d := range part.Definitions {
		line += fmt.Sprintf("%s %s (%s%d)", separator(i, ";"), d.Name, about, d.Users)
	}
	for i, use := range part.Uses {
		line += separator(i, " →") + " " + shortName(use.Path, m)
	}
	return line
}

// plus follows a list that lacks some items.
func plus(more int) string {
	if more == 0 {
		return ""
	}
	return fmt.Sprintf(" +%d", more)
}

// separator returns what goes before an item of a list.
func separator(i int, opening string) string {
	if i == 0 {
		return opening
	}
	return ","
}

// shortName returns the end of a part's path that no other part has. Any other path stays whole.
func shortName(path string, m *answer.Map) string {
	if path == "." {
		return "./"
	}
	if !slices.ContainsFunc(m.Parts, func(p answer.Part) bool { return p.Path == path }) {
		return path
	}
	for at := len(path); ; {
		if at = strings.LastIndexByte(path[:at], '/'); at < 0 {
			return path
		}
		if !slices.ContainsFunc(m.Parts, func(p answer.Part) bool { return p.Path != path && strings.HasSuffix("/"+p.Path, path[at:]) }) {
			return path[at+1:]
		}
	}
}

func (p *page) outline(items []answer.OutlineItem) {
	p.heading(len(items), "Outline: line, definition ← its known users")
	for _, item := range items {
		line := fmt.Sprintf("%d %s %s", item.Line, item.Kind, item.Name)
		var users []string
		if len(item.Routes) > 0 {
			users = append(users, item.Routes[0]+plus(len(item.Routes)-1))
		}
		if item.UsedHere {
			users = append(users, "here")
		}
		if len(item.UsedBy) > 0 {
			users = append(users, braced(item.UsedBy)+plus(item.Users-len(item.UsedBy)))
		}
		if users != nil {
			line += " ← " + strings.Join(users, ", ")
		}
		p.wrapped(strings.Repeat("  ", 1+min(item.Depth, 8)), line)
	}
}

func (p *page) routes(groups []answer.RouteGroup) {
	p.heading(len(groups), "Routes: prefix (what follows), how many, where most are declared")
	for _, g := range groups {
		prefix := g.Prefix
		if g.Count == 1 {
			prefix = strings.ReplaceAll(join(g.Methods), "+", "|") + " " + prefix
		} else if len(g.Next) > 0 {
			prefix += " (" + strings.Join(g.Next, " ") + ")"
		}
		number := strconv.Itoa(g.Count)
		if g.Uncertain > 0 {
			number += fmt.Sprintf(" (%d uncertain)", g.Uncertain)
		}
		p.wrapped("  ", fmt.Sprintf("%s  %s  %s:%d", prefix, number, answer.InFolder(g.Folder, g.Path), g.Line))
	}
}

func (p *page) aside(lines []answer.Aside) {
	p.heading(len(lines), "In no part")
	for _, a := range lines {
		p.wrapped("  ", fmt.Sprintf("%s  %s  %s", a.Role, count(a.Files, "file"), braced(a.Paths)+plus(a.MorePaths)))
	}
}

// omissions says in words what the budget has cut. It is "" if that is nothing.
func omissions(m *answer.Map) string {
	var left []string
	for _, kind := range []struct {
		n    int
		noun string
	}{
		{m.Omitted.Parts, "part"}, {m.Omitted.EntryPoints, "entry point"}, {m.Omitted.Routes, "route"}, {m.Omitted.Aside, "other group"},
		{m.Omitted.Definitions + m.Omitted.Outline, "definition"}, {m.Omitted.Uses, "use"}, {m.Omitted.Purposes, "quote"},
	} {
		if kind.n > 0 {
			left = append(left, count(kind.n, kind.noun))
		}
	}
	return strings.Join(left, ", ")
}

// braced writes paths as a shell would expand them: "api/{auth.go users/} main.go".
func braced[Path ~string](paths []Path) string {
	var heads []string
	rests := map[string][]string{}
	for _, path := range paths {
		head, rest, isInFolder := strings.Cut(string(path), "/")
		if isInFolder {
			head += "/"
		}
		if _, seen := rests[head]; !seen {
			heads, rests[head] = append(heads, head), nil
		}
		if rest != "" {
			rests[head] = append(rests[head], rest)
		}
	}
	for i, head := range heads {
		inner := rests[head]
		if len(inner) == 0 {
			continue
		}
		next, _, _ := strings.Cut(inner[0], "/")
		if len(inner) > 1 && slices.ContainsFunc(inner, func(rest string) bool { return !strings.HasPrefix(rest, next+"/") }) || slices.Contains(paths, Path(head)) {
			heads[i] += "{" + braced(inner) + "}"
		} else {
			heads[i] += braced(inner)
		}
	}
	return strings.Join(heads, " ")
}

func pathOf(a answer.Area) string {
	if a.Path == "." && a.Folder != "" {
		return a.Folder + "/"
	} else if a.IsFile {
		return answer.InFolder(a.Folder, a.Path)
	}
	return answer.InFolder(a.Folder, a.Path) + "/"
}

func join(words []answer.Word) string {
	var text strings.Builder
	for i, word := range words {
		if i > 0 {
			text.WriteByte('+')
		}
		text.WriteString(string(word))
	}
	return text.String()
}

func size(bytes int) string {
	switch {
	case bytes >= 999_500:
		return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
	case bytes >= 1000:
		return fmt.Sprintf("%.0f KB", float64(bytes)/1e3)
	}
	return fmt.Sprintf("%d B", bytes)
}

// count returns "1 file" or "2 files".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
