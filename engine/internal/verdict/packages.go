package verdict

import (
	"path"
	"slices"
	"strings"

	"sextant/engine/internal/change"
	"sextant/engine/internal/lazy"
)

// This file tells when a package of the workspace has gone to live in a registry or another repository.

var (
	// packageName matches where a manifest names its own package.
	packageName = lazy.Regexp(`(?m)(?:^name ?[:=] ?["']?|"name": ?"|^module )([\w@/.-]+)`)
	// nameInManifest matches a whole word that may be a package's name.
	nameInManifest = lazy.Regexp(`[\w@/.-]+`)
	// localSource matches the ways to take a dependency from a folder.
	localSource = lazy.Regexp(`\b(?:path|workspace|file|link)\b|=>`)
)

// hasMovedOut reports whether a definition has gone together with its package's manifest, while another
// manifest has changed to depend on that package from elsewhere.
func (j *judge) hasMovedOut(f *fate) bool {
	for dir := path.Dir(f.oldPath); f.edit.IsGone() && dir != "."; dir = path.Dir(dir) {
		type key string
		if remembered(j, key(dir), func() bool { return j.isNowPublished(dir) }) {
			return true
		}
	}
	return false
}

func (j *judge) isNowPublished(dir string) bool {
	for _, manifest := range j.Edits {
		old, ok := manifest.Old.File()
		if !ok || manifest.After != nil || path.Dir(manifest.OldPath) != dir || j.before.Language(old).IsCode() {
			continue
		}
		named := packageName().FindStringSubmatch(manifest.Old.All())
		if named != nil && slices.ContainsFunc(j.Edits, func(e *change.Edit) bool {
			return path.Base(e.Path) == path.Base(manifest.OldPath) && dependsAnew(e, named[1])
		}) {
			return true
		}
	}
	return false
}

// dependsAnew reports whether an edit has changed a manifest's lines about a package, and left none
// that takes it from a folder.
func dependsAnew(e *change.Edit, name string) bool {
	linesAbout := func(text string) []string {
		return slices.DeleteFunc(slices.Collect(strings.Lines(text)), func(line string) bool {
			return !slices.Contains(nameInManifest().FindAllString(line, -1), name)
		})
	}
	was, is := linesAbout(e.Old.All()), linesAbout(e.New.All())
	return len(is) > 0 && !slices.Equal(was, is) && !slices.ContainsFunc(is, localSource().MatchString)
}
