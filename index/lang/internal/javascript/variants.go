package javascript

import (
	"path"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// This file finds the variants of a module, such as chart.ios.ts and chart.web.ts. Which is taken
// depends on the build, so an import means all of them.

const platformSuffixes = ".android .ios .macos .native .visionos .web .windows"

// declaredSuffixes are those that the settings of the workspace name or imply.
func declaredSuffixes(w rule.Workspace) []string {
	type key struct{}
	return rule.Memo(w, key{}, func() (suffixes []string) {
		for _, f := range slices.Concat(withSetting(w, suffixSetting), w.WithKey(facts.ManifestKey(tsconfig))) {
			for _, suffix := range rule.Settings(w.Header(f), suffixSetting) {
				if suffix.Module != "" && !slices.Contains(suffixes, suffix.Module) {
					suffixes = append(suffixes, suffix.Module)
				}
			}
		}
		return suffixes
	})
}

// plainPath returns the path of the module that a file may be a variant of, and whether its suffix is declared.
func plainPath(w rule.Workspace, file string) (plain string, isDeclared bool) {
	if !isScript(file) {
		return "", false
	}
	stem := trimExtension(file)
	for _, suffix := range declaredSuffixes(w) {
		if plain, ok := strings.CutSuffix(stem, suffix); ok {
			return plain, true
		}
	}
	if suffix := path.Ext(stem); suffix != "" && strings.Contains(platformSuffixes+" ", suffix+" ") {
		return strings.TrimSuffix(stem, suffix), false
	}
	return "", false
}

// variantsOf lists the variants of the module at a path with no extension. Where there is a plain file
// too, a suffix that nothing declares is only a part of a name.
func variantsOf(w rule.Workspace, plain string) []rule.File {
	type key struct{ dir string }
	return rule.Memo(w, key{relpath.Dir(plain)}, func() map[string][]rule.File {
		byPlain := map[string][]rule.File{}
		for _, f := range w.InDir(relpath.Dir(plain)) {
			plain, isDeclared := plainPath(w, w.Path(f))
			if plain == "" {
				continue
			}
			if m, ok := plainFileAt(w, plain); isDeclared || !ok || strings.HasSuffix(w.Path(m.File), ".d.ts") {
				byPlain[plain] = append(byPlain[plain], f)
			}
		}
		return byPlain
	})[plain]
}

// fileAt finds what a path means as a file. A module with variants has the path as its Group.
func fileAt(w rule.Workspace, file string) (rule.Module, bool) {
	m, ok := plainFileAt(w, file)
	if ok && declaredSuffixes(w) == nil && !strings.HasSuffix(w.Path(m.File), ".d.ts") {
		return m, true
	}
	variants := variantsOf(w, file)
	if variants == nil {
		return m, ok
	}
	if m.Group = file; !ok {
		m.File = variants[0]
	}
	return m, true
}

// replacements maps the files that a package.json replaces on some platform to those that take their place.
func replacements(w rule.Workspace) map[rule.File][]rule.File {
	type key struct{}
	return rule.Memo(w, key{}, func() map[rule.File][]rule.File {
		all := map[rule.File][]rule.File{}
		for _, manifest := range w.WithKey(facts.ManifestKey(packageJSON)) {
			dir := relpath.Dir(w.Path(manifest))
			for _, setting := range rule.Settings(w.Header(manifest), replacedSetting) {
				old, hasOld := plainFileAt(w, relpath.Join(dir, setting.Alias))
				if other, ok := plainFileAt(w, relpath.Join(dir, setting.Module)); ok && hasOld {
					all[old.File] = append(all[old.File], other.File)
				}
			}
		}
		return all
	})
}

func (importRule) Gathered(w rule.Workspace, m rule.Module) []rule.File {
	switch {
	case m.Group == "":
		return replacements(w)[m.File]
	case m.File == rule.NoFile:
		type key struct{ group string }
		return rule.Memo(w, key{m.Group}, func() []rule.File { return matchingFiles(w, m.Group) })
	}
	return rule.Filter(variantsOf(w, m.Group), func(f rule.File) bool { return f != m.File })
}

// Importers adds to the importers of f those of each module that it is a variant of.
func (importRule) Importers(w rule.Workspace, f rule.File) []rule.File {
	files := slices.Concat(importersAs(w, f, w.Path(f)), w.WithKey(patternsKey()))
	if plain, _ := plainPath(w, w.Path(f)); plain != "" {
		if m, ok := fileAt(w, plain); ok {
			files = append(files, importersAs(w, m.File, plain+".js")...)
		}
	}
	for old, others := range replacements(w) {
		if slices.Contains(others, f) {
			files = append(files, importersAs(w, old, w.Path(old))...)
		}
	}
	return files
}
