package lsp

import (
	"maps"
	"path/filepath"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/session"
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
	// First try the folders as the client named them. Then try their roots, since each
	// index covers its whole repository.
	for _, dirOf := range []func(*folder) string{
		func(f *folder) string { return f.dir },
		func(f *folder) string { return f.Root().Dir },
	} {
		var best *folder
		var shortest string
		for _, f := range st.folders {
			if rel, ok := (session.Root{Dir: dirOf(f)}).PathOf(u.FsPath()); ok && (best == nil || len(rel) < len(shortest)) {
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
		if !removed && !f.isStandIn() {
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
		} else if f, err := s.openFolder(u); err != nil {
			s.state.client.warn(err.Error())
		} else {
			folders = append(folders, f)
		}
	}
	if len(folders) == 0 {
		folders = append(folders, s.openStandIn(s.commonDir()))
	}

	old := s.state.folders
	s.state.folders = folders
	for _, f := range old {
		if !slices.Contains(folders, f) {
			f.check.AfterPause() // which takes its diagnostics back
			s.closing.Go(f.Close)
		}
	}
	for _, f := range folders {
		if slices.Contains(old, f) {
			f.check.AfterPause() // it may have gained files from another folder, or lost some
			continue
		}
		for _, d := range s.state.docs {
			f.setDocument(d)
		}
	}
}

// commonDir returns the innermost folder that holds all open files. When there is no
// workspace folder, paths start there. That lets imports between the files resolve, and
// keeps a folder called "tests" far above them from making them all tests.
func (s *server) commonDir() string {
	common := ""
	for _, u := range slices.Sorted(maps.Keys(s.state.docs)) {
		if !u.IsFile() {
			continue
		}
		if common == "" {
			common = filepath.Dir(session.Physical(u.FsPath()))
		}
		for dir := common; ; dir = filepath.Dir(dir) {
			if _, ok := (session.Root{Dir: dir}).PathOf(u.FsPath()); ok {
				common = dir
				break
			} else if dir == filepath.Dir(dir) {
				break // another drive
			}
		}
	}
	return common
}
