package change

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"sextant/index"
)

// placeNames turns the names in a diff into paths of the workspace.
func (c *Change) placeNames(s *index.Snapshot, patches []*gitdiff.File) error {
	strip := prefixLength(s, patches)
	for _, p := range patches {
		p.OldName, p.NewName = trimFolders(p.OldName, strip), trimFolders(p.NewName, strip)
		name := cmp.Or(p.NewName, p.OldName)
		p.OldName, p.NewName = cmp.Or(p.OldName, name), name
		for _, name := range []string{p.NewName, p.OldName} {
			if !fs.ValidPath(name) {
				return badInput("diff", "the diff names a file outside the workspace: %s", name)
			}
		}
	}
	if folder := startingFolder(s, patches); folder != "" {
		c.warn(fmt.Sprintf("the diff fits the files in %s, so its names are taken to start there", folder))
		for _, p := range patches {
			p.OldName, p.NewName = folder+p.OldName, folder+p.NewName
		}
	}
	return nil
}

// startingFolder returns the folder in which a diff was made, as by "git diff --relative",
// in the form "dir/". That is the one folder in which every edit fits a file. The result is
// "" if the edits fit at the root, and also if no folder or several will do.
func startingFolder(s *index.Snapshot, patches []*gitdiff.File) string {
	var edits []*gitdiff.File
	for _, p := range patches[:min(len(patches), MaxFiles)] {
		if !p.IsNew && !p.IsDelete && len(p.TextFragments) > 0 { // the others fit anywhere
			edits = append(edits, p)
		}
	}
	fits := func(folder string, p *gitdiff.File) bool {
		old, _ := patchable(s, folder+p.OldName)
		now, _ := patchable(s, folder+p.NewName)
		_, done, _ := replay(old, []*gitdiff.File{p}, false)
		_, undone, _ := replay(now, []*gitdiff.File{p}, true)
		return done || undone
	}
	if len(edits) == 0 || slices.ContainsFunc(edits, func(p *gitdiff.File) bool { return fits("", p) }) {
		return ""
	}
	var folders []string
	for _, name := range []string{edits[0].NewName, edits[0].OldName} {
		for _, f := range s.Named(path.Base(name)) {
			folder, ok := strings.CutSuffix(s.Path(f), "/"+name)
			folder += "/"
			if ok && !slices.Contains(folders, folder) && !slices.ContainsFunc(edits, func(p *gitdiff.File) bool { return !fits(folder, p) }) {
				folders = append(folders, folder)
			}
		}
	}
	if len(folders) != 1 {
		return ""
	}
	return folders[0]
}

// prefixLength returns how many folders to take off the diff's names, as patch -p does:
// the number with which most are files of the workspace.
func prefixLength(s *index.Snapshot, patches []*gitdiff.File) int {
	// The parser has already taken the prefix off the names in a diff from git. Such a diff
	// can be told by its modes and ids.
	if len(patches) == 0 || patches[0].OldMode != 0 || patches[0].NewMode != 0 || patches[0].OldOIDPrefix != "" || patches[0].IsRename {
		return 0
	}
	skipped := map[string]bool{}
	for _, skip := range s.Skipped() {
		skipped[skip.Path] = true
	}
	best, most := 0, 0
	const deepest = 16 // of the folder that holds the workspace, in an absolute name
	for strip := range deepest {
		found := 0
		for _, p := range patches[:min(len(patches), MaxFiles)] {
			for _, name := range []string{p.OldName, p.NewName} {
				name = trimFolders(name, strip)
				if _, ok := s.Lookup(name); ok || skipped[name] {
					found++
				}
			}
		}
		if found > most {
			best, most = strip, found
		}
	}
	if most == 0 && strings.HasPrefix(patches[0].NewName, "b/") && !s.HasDir("b") {
		return 1
	}
	return best
}

func trimFolders(name string, count int) string {
	for range count {
		if _, rest, ok := strings.Cut(name, "/"); ok {
			name = rest
		}
	}
	return strings.TrimPrefix(name, "./")
}
