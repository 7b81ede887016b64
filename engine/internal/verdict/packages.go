package verdict

import (
	"path"
	"slices"
	"strings"

	"sextant/engine/internal/change"
	"sextant/engine/internal/lazy"
	"sextant/index"
)

// This file tells when a package of the workspace comes to its users from a registry or another repository.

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
	was, is := linesAbout(e.Old.All(), name), linesAbout(e.New.All(), name)
	return len(is) > 0 && !slices.Equal(was, is) && !slices.ContainsFunc(is, localSource().MatchString)
}

// linesAbout returns the lines of a manifest that name a package.
func linesAbout(manifest, name string) []string {
	return slices.DeleteFunc(slices.Collect(strings.Lines(manifest)), func(line string) bool {
		return !slices.Contains(nameInManifest().FindAllString(line, -1), name)
	})
}

// pinningManifests are those whose tools fetch a dependency unless a manifest names its folder. Each has
// the file that joins all the packages below it, if there is one. Node's tools link packages unasked.
var pinningManifests = map[string]string{"go.mod": "go.work", "Cargo.toml": ""}

// takesPublishedCopy reports whether a file's package depends on a released version of the one that had
// a definition. It then builds as before, whatever becomes of the source beside it.
func (j *judge) takesPublishedCopy(user index.FileID, f *fate) bool {
	type key struct{ user, provider string }
	dirs := key{path.Dir(j.after.Path(user)), path.Dir(f.oldPath)}
	return dirs.user != dirs.provider && remembered(j, dirs, func() bool {
		for name, joiner := range pinningManifests {
			users, providers := j.after.filesAbove(dirs.user, name), j.after.filesAbove(dirs.provider, name)
			if len(users) == 0 || len(providers) == 0 || users[0] == providers[0] || joiner != "" && len(j.after.filesAbove(dirs.user, joiner)) > 0 {
				continue
			}
			named := packageName().FindStringSubmatch(j.after.version(providers[0]).All())
			if named == nil {
				continue
			}
			isLocal := func(manifest index.FileID) bool { return takesFromFolder(j.after.version(manifest).All(), named[1]) }
			if len(linesAbout(j.after.version(users[0]).All(), named[1])) > 0 && !slices.ContainsFunc(users, isLocal) {
				return true
			}
		}
		return false
	})
}

// takesFromFolder reports whether a manifest may name the folder of a dependency: on its line, or in a table of its own.
func takesFromFolder(manifest, name string) bool {
	return slices.ContainsFunc(linesAbout(manifest, name), localSource().MatchString) || strings.Contains(manifest, "."+name+"]")
}

// filesAbove returns the files with a name in a folder and in those above it, the nearest first.
func (s side) filesAbove(dir, name string) (found []index.FileID) {
	for ; ; dir = path.Dir(dir) {
		if f, ok := s.Lookup(path.Join(dir, name)); ok {
			found = append(found, f)
		}
		if dir == path.Dir(dir) {
			return found
		}
	}
}
