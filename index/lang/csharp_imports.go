package lang

import (
	"bytes"
	"encoding/xml"
	"path"
	"slices"
	"strings"
)

var csproj = register(&Language{Name: "csproj", fileNames: []string{"*.csproj"}, manifest: readCSProj})

// readCSProj reads a project's references, and its usings, which are global.
func readCSProj(text []byte) Header {
	type item struct {
		Include string `xml:",attr"`
		Alias   string `xml:",attr"`
	}
	var project struct {
		Usings     []item `xml:"ItemGroup>Using"`
		References []item `xml:"ItemGroup>ProjectReference"`
	}
	// The text is UTF-8 by now, whatever encoding its prologue names.
	if start := bytes.Index(text, []byte("<Project")); start >= 0 {
		_ = xml.Unmarshal(text[start:], &project) // what was read before a fault still helps
	}
	var h Header
	for _, reference := range project.References {
		h.set("reference", "", strings.ReplaceAll(reference.Include, `\`, "/"))
	}
	for _, using := range project.Usings {
		imp := Import{Path: using.Include, Alias: using.Alias, Scope: FileScope, Flags: Global}
		if imp.Alias == "" {
			imp.Flags |= Wildcard
		}
		h.Imports = append(h.Imports, imp)
	}
	return h
}

// csharpRule finds a type by its namespace. Where projects declare the same
// one, the references of the user's project decide.
type csharpRule struct{ namespaceRule }

// csharpProject returns the project file that owns the folder, or NoFile.
func csharpProject(w Workspace, dir string) File {
	type key struct{}
	byDir := memo(w, key{}, func() map[string]File {
		byDir := map[string]File{}
		for _, f := range w.WithKey(manifestKey(csproj.Name)) {
			byDir[Dir(w.Path(f))] = f
		}
		return byDir
	})
	for dir := range ancestors(dir) {
		if f, ok := byDir[dir]; ok {
			return f
		}
	}
	return NoFile
}

// referencedProjects lists a project and all that it refers to.
func referencedProjects(w Workspace, project File) []File {
	type key struct{ project File }
	return memo(w, key{project}, func() []File {
		all := []File{project}
		for i := 0; i < len(all) && project != NoFile; i++ {
			for _, reference := range w.Header(all[i]).settings("reference") {
				if f, ok := w.Lookup(join(Dir(w.Path(all[i])), reference.Module)); ok && !slices.Contains(all, f) {
					all = append(all, f)
				}
			}
		}
		return all
	})
}

func (csharpRule) Holders(w Workspace, from File, m Module, name string) []File {
	files := declaring(w, from, ".cs", m.Space, name)
	project := func(f File) File { return csharpProject(w, Dir(pathOf(w, f))) }
	if len(files) > 1 {
		referenced := referencedProjects(w, project(from))
		if reachable := filter(files, func(f File) bool { return slices.Contains(referenced, project(f)) }); reachable != nil {
			files = reachable
		}
	}
	return nearestProject(w, from, files, func(f File) string { return Dir(pathOf(w, project(f))) })
}

func (csharpRule) Preludes(w Workspace, from File) []File {
	type key struct{ project File }
	project := csharpProject(w, Dir(w.Path(from)))
	return memo(w, key{project}, func() []File {
		files := filter(w.WithKey(globalKey), func(f File) bool {
			return path.Ext(w.Path(f)) == ".cs" && csharpProject(w, Dir(w.Path(f))) == project
		})
		if project != NoFile {
			files = append(files, project)
		}
		return files
	})
}
