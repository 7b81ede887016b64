package csharp

import (
	"bytes"
	"encoding/xml"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// readMSBuild reads the references of a project or of a file that projects share,
// the files that it imports, and its usings, which are global. Conditions are not
// evaluated.
func readMSBuild(text []byte) facts.Header {
	type item struct {
		Include string `xml:",attr"`
		Alias   string `xml:",attr"`
		Project string `xml:",attr"`
	}
	var project struct {
		Usings     []item `xml:"ItemGroup>Using"`
		References []item `xml:"ItemGroup>ProjectReference"`
		Imports    []item `xml:"Import"`
	}
	// The text is UTF-8 by now, whatever encoding its prologue names.
	if start := bytes.Index(text, []byte("<Project")); start >= 0 {
		_ = xml.Unmarshal(text[start:], &project) // what was read before a fault still helps
	}
	var h facts.Header
	for _, reference := range project.References {
		rule.AddSetting(&h, "reference", "", listed(reference.Include)...)
	}
	for _, imported := range project.Imports {
		rule.AddSetting(&h, "import", "", listed(imported.Project)...)
	}
	for _, using := range project.Usings {
		for _, name := range listed(using.Include) {
			imp := facts.Import{Path: strings.TrimPrefix(name, "global::"), Alias: using.Alias, Scope: facts.FileScope, Flags: facts.Global}
			if imp.Alias == "" {
				imp.Flags |= facts.Wildcard
			}
			h.Imports = append(h.Imports, imp)
		}
	}
	return h
}

// listed splits an attribute at its semicolons, and gives its paths forward slashes.
func listed(attribute string) (values []string) {
	for value := range strings.SplitSeq(attribute, ";") {
		if value = strings.TrimSpace(value); value != "" {
			values = append(values, strings.ReplaceAll(value, `\`, "/"))
		}
	}
	return values
}

// partsOf lists a project file and all that MSBuild reads with it: the nearest
// Directory.Build files, and what any of these imports.
func partsOf(w rule.Workspace, project rule.File) []rule.File {
	type key struct{ project rule.File }
	return rule.Memo(w, key{project}, func() []rule.File {
		parts := []rule.File{project}
		add := func(f rule.File, ok bool) {
			if ok && !slices.Contains(parts, f) {
				parts = append(parts, f)
			}
		}
		for _, name := range []string{"Directory.Build.props", "Directory.Build.targets"} {
			add(rule.NearestFile(w, relpath.Dir(w.Path(project)), name))
		}
		for i := 0; i < len(parts); i++ {
			file := w.Path(parts[i])
			for _, imported := range rule.Settings(w.Header(parts[i]), "import") {
				// GetPathOfFileAbove and GetDirectoryNameOfFileAbove chain files of one name.
				if dir := relpath.Dir(file); strings.Contains(imported.Module, "OfFileAbove(") && dir != "" {
					if name := file[len(dir)+1:]; strings.Contains(imported.Module, name) {
						add(rule.NearestFile(w, relpath.Dir(dir), name))
					}
				} else {
					add(w.Lookup(expand(w, parts[i], parts[i], imported.Module)))
				}
			}
		}
		return parts
	})
}

// expand returns the file that a path means, if it is written in one file and
// counts from the folder of another.
func expand(w rule.Workspace, writtenIn, base rule.File, file string) string {
	if rest, ok := strings.CutPrefix(file, "$(MSBuildThisFileDirectory)"); ok {
		base, file = writtenIn, "./"+rest
	}
	return relpath.Join(relpath.Dir(w.Path(base)), file)
}
