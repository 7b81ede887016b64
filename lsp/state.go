package lsp

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/index/files"
)

// A state is what the client has open. Its map and slice are replaced, never
// changed, so a request can keep a copy.
type state struct {
	client  *client
	docs    map[uri.URI]*doc
	folders []*folder // never empty: with no workspace folder, one holds the open files
}

// folderFor returns the innermost folder around u, or else the first.
func (st state) folderFor(u uri.URI) *folder {
	if len(st.folders) == 1 || !u.IsFile() {
		return st.folders[0]
	}
	// A folder's index covers its whole repository, which is the second choice.
	for _, dirOf := range []func(*folder) string{
		func(f *folder) string { return f.dir },
		func(f *folder) string { return f.base },
	} {
		var best *folder
		var shortest string
		for _, f := range st.folders {
			if rel, ok := relative(dirOf(f), u.FsPath()); ok && (best == nil || len(rel) < len(shortest)) {
				best, shortest = f, rel
			}
		}
		if best != nil {
			return best
		}
	}
	return st.folders[0]
}

func initialFolders(params *protocol.InitializeParams) []uri.URI {
	var uris []uri.URI
	folders, _ := params.WorkspaceFolders.Get()
	for _, f := range folders {
		uris = append(uris, f.URI)
	}
	//nolint:staticcheck // older clients know no other way
	switch rootPath, _ := params.RootPath.Get(); {
	case len(uris) > 0:
	case params.RootURI != nil && !params.RootURI.IsZero():
		uris = append(uris, *params.RootURI)
	case rootPath != "":
		uris = append(uris, uri.File(rootPath))
	}
	return uris
}

func (s *server) didChangeWorkspaceFolders(params *protocol.DidChangeWorkspaceFoldersParams) error {
	var uris []uri.URI
	for _, f := range s.state.folders {
		removed := slices.ContainsFunc(params.Event.Removed, func(r protocol.WorkspaceFolder) bool {
			return filepath.Clean(r.URI.FsPath()) == f.dir
		})
		if !removed && !f.loose() {
			uris = append(uris, f.uri)
		}
	}
	for _, f := range params.Event.Added {
		uris = append(uris, f.URI)
	}
	s.setFolders(uris)
	return nil
}

// setFolders makes the workspace folders those at uris, keeping the ones that
// are already open.
func (s *server) setFolders(uris []uri.URI) {
	var folders []*folder
	for _, u := range uris {
		same := func(f *folder) bool { return f.dir == filepath.Clean(u.FsPath()) }
		if slices.ContainsFunc(folders, same) {
			continue
		}
		if i := slices.IndexFunc(s.state.folders, same); i >= 0 {
			folders = append(folders, s.state.folders[i])
		} else if root, err := rootOf(u); err != nil {
			s.state.client.warn(err.Error())
		} else {
			folders = append(folders, newFolder(s.ctx, s.state.client, u, root))
		}
	}
	if len(folders) == 0 {
		folders = append(folders, newLooseFolder(s.ctx, s.state.client, s.commonDir()))
	}

	old := s.state.folders
	s.state.folders = folders
	for _, f := range old {
		if !slices.Contains(folders, f) {
			s.closing.Go(f.close)
		}
	}
	for _, f := range folders {
		if slices.Contains(old, f) {
			continue
		}
		for _, d := range s.state.docs {
			f.setBuffer(d)
		}
		if s.phase == running {
			s.configure(f)
		}
	}
}

func rootOf(u uri.URI) (files.Root, error) {
	if !u.IsFile() {
		return files.Root{}, fmt.Errorf("cannot index %s: it is not a folder on this machine", u)
	}
	root, err := files.FindRoot(u.FsPath())
	if err == nil && root.TooBroad() {
		err = fmt.Errorf("%s is too broad to index: open a project's folder instead", root.Dir)
	}
	return root, err
}

// commonDir returns the innermost folder that holds the open files. Paths start
// there when there is no workspace folder, so that imports between the files
// resolve and a "tests" folder far above them makes none a test.
func (s *server) commonDir() string {
	common := ""
	for _, u := range slices.Sorted(maps.Keys(s.state.docs)) {
		if !u.IsFile() {
			continue
		}
		if common == "" {
			common = filepath.Dir(physical(u.FsPath()))
		}
		for dir := common; ; dir = filepath.Dir(dir) {
			if _, ok := relative(dir, u.FsPath()); ok {
				common = dir
				break
			} else if dir == filepath.Dir(dir) {
				break // another drive
			}
		}
	}
	return common
}

// relative returns the slash path of name inside dir, however either spells
// its symbolic links. A link that leaves dir is not inside it.
func relative(dir, name string) (string, bool) {
	if dir == "" {
		return "", false
	}
	rel, err := filepath.Rel(physical(dir), physical(name))
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}

// physical resolves the links in as much of name as exists.
func physical(name string) string {
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	if dir := filepath.Dir(name); dir != name {
		return filepath.Join(physical(dir), filepath.Base(name))
	}
	return name
}
