package python

import (
	"path"
	"slices"

	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// sourceRoots lists the folders that the manifests in dir put on the import path,
// and its src.
func sourceRoots(w rule.Workspace, dir string) []string {
	type key struct{ dir string }
	return rule.Memo(w, key{dir}, func() (roots []string) {
		for _, name := range slices.Concat(tomlManifests, iniManifests) {
			if f, ok := w.Lookup(relpath.Join(dir, name)); ok {
				for _, setting := range rule.Settings(w.Header(f), sourceRoot) {
					roots = append(roots, relpath.Join(dir, setting.Module))
				}
			}
		}
		if src := relpath.Join(dir, "src"); w.HasDir(src) {
			if _, isPackage := packageAt(w, src); !isPackage {
				roots = append(roots, src)
			}
		}
		return slices.DeleteFunc(roots, func(root string) bool { return root == dir })
	})
}

// projects lists the folders outside the tests that can be installed.
func projects(w rule.Workspace) []string {
	type key struct{}
	return rule.Memo(w, key{}, func() (dirs []string) {
		for _, f := range slices.Concat(w.Named("pyproject.toml"), w.Named("setup.cfg"), w.Named("setup.py")) {
			// In a package, setup.py is a module like any other.
			dir := relpath.Dir(w.Path(f))
			if _, isPackage := packageAt(w, dir); !w.IsTest(f) && (!isPackage || path.Ext(w.Path(f)) != ".py") {
				dirs = append(dirs, dir)
			}
		}
		slices.Sort(dirs)
		return slices.Compact(dirs)
	})
}

// installedRoots lists the folders from which code in dir could get a top-level
// name, with the workspace's projects installed.
func installedRoots(w rule.Workspace, name, dir string) []string {
	roots := rule.Filter(topPackages(w)[name], func(root string) bool { return !isNamespace(w, root, dir) })
	type key struct{ name string }
	return append(roots, rule.Memo(w, key{name}, func() (roots []string) {
		for _, project := range projects(w) {
			sources := sourceRoots(w, project)
			for _, root := range sources {
				if _, ok := moduleAt(w, relpath.Join(root, name)); ok || w.HasDir(relpath.Join(root, name)) {
					roots = append(roots, root)
				}
			}
			if len(sources) == 0 && holdsPackage(w, project, name) {
				roots = append(roots, project)
			}
		}
		return roots
	})...)
}

// isNamespace reports whether, to code in dir, a folder that holds a package is a
// namespace rather than a root: it lies inside a source root of another project.
func isNamespace(w rule.Workspace, folder, dir string) bool {
	for project := range relpath.Ancestors(folder) {
		if _, ok := slices.BinarySearch(projects(w), project); ok {
			roots := sourceRoots(w, project)
			return !relpath.IsUnder(dir+"/", project) && !slices.Contains(roots, folder) &&
				slices.ContainsFunc(roots, func(root string) bool { return relpath.IsUnder(folder, root) })
		}
	}
	return false
}

// holdsPackage reports whether a folder in root is a namespace with a package
// somewhere inside, and so is not just a folder of that name.
func holdsPackage(w rule.Workspace, root, name string) bool {
	type key struct{}
	return rule.Memo(w, key{}, func() map[string]bool {
		holders := map[string]bool{}
		for _, roots := range topPackages(w) {
			for _, root := range roots {
				for dir := range relpath.Ancestors(root) {
					holders[dir] = true
				}
			}
		}
		return holders
	})[relpath.Join(root, name)]
}

// topPackages maps each package that is inside no other, and outside the tests, to
// the folders that hold one of its name.
func topPackages(w rule.Workspace) map[string][]string {
	type key struct{}
	return rule.Memo(w, key{}, func() map[string][]string {
		var dirs []string
		isPackage := map[string]bool{}
		for _, f := range w.Named("__init__.py") {
			if dir := relpath.Dir(w.Path(f)); dir != "" && !w.IsTest(f) {
				dirs, isPackage[dir] = append(dirs, dir), true
			}
		}
		roots := map[string][]string{}
	next:
		for _, dir := range dirs {
			for parent := range relpath.Ancestors(relpath.Dir(dir)) {
				if isPackage[parent] {
					continue next
				}
			}
			roots[path.Base(dir)] = append(roots[path.Base(dir)], relpath.Dir(dir))
		}
		return roots
	})
}

// A renamedPackage is installed under another name than its folder's. The name has
// slashes for dots.
type renamedPackage struct{ name, dir string }

func renamedPackages(w rule.Workspace) []renamedPackage {
	type key struct{}
	return rule.Memo(w, key{}, func() (all []renamedPackage) {
		for _, f := range rule.WithoutTests(w, rule.NoFile, slices.Concat(w.Named("pyproject.toml"), w.Named("setup.cfg"))) {
			for _, setting := range rule.Settings(w.Header(f), packageDir) {
				all = append(all, renamedPackage{setting.Alias, relpath.Join(relpath.Dir(w.Path(f)), setting.Module)})
			}
		}
		return all
	})
}
