package protobuf

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/keyfile"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

const rootSetting = "root"

var bufManifests = []string{"buf.yaml", "buf.work.yaml"}

// readBuf reads the folders of the modules in any version of Buf's settings. With none, the
// manifest's own folder is the module.
func readBuf(text []byte) (h facts.Header) {
	file := keyfile.Entry{Entries: keyfile.YAML(text)}
	roots := slices.Concat(file.Get("directories").Values(), file.Get("build").Get("roots").Values())
	for _, module := range file.Get("modules").Entries {
		roots = append(roots, module.Get("path").Values()...)
	}
	if roots == nil {
		roots = []string{"."}
	}
	rule.AddSetting(&h, rootSetting, "", roots...)
	return h
}

// rootsOf lists the folders at which the imports of a file may start, the likeliest first: those
// that Buf's settings name, that of Gradle and Maven, and the one from which its package leads to it.
func rootsOf(w rule.Workspace, f rule.File) (roots []string) {
	home := relpath.Dir(w.Path(f))
	for dir := range relpath.Ancestors(home) {
		for _, name := range bufManifests {
			if manifest, ok := w.Lookup(relpath.Join(dir, name)); ok {
				for _, root := range rule.Settings(w.Header(manifest), rootSetting) {
					roots = append(roots, relpath.Join(dir, root.Module))
				}
			}
		}
	}
	for dir := range relpath.Ancestors(home) {
		if strings.HasSuffix("/"+dir, "/src/main/proto") {
			roots = append(roots, dir)
		}
	}
	for _, space := range w.Header(f).Spaces {
		if root, ok := strings.CutSuffix("/"+home, "/"+strings.ReplaceAll(space.Name, ".", "/")); ok {
			roots = append(roots, strings.TrimPrefix(root, "/"))
		}
	}
	return roots
}
