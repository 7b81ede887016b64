package lsp

import (
	"go.lsp.dev/uri"

	"sextant/engine/session"
)

// A call is a request at work in the workspace folder that it picked.
type call struct {
	state
	folder *folder
	// own asks that folder alone, and all asks it and then every other. The answers of
	// both name their folders, if the client has several.
	own, all *session.Session
}

// callIn begins a request in the folder around u, or else in the first.
func (st state) callIn(u uri.URI) call {
	f := st.folderFor(u)
	all := session.Join(f.Session, convert(st.folders, func(f *folder) *session.Session { return f.Session })...)
	return call{st, f, all.Folders()[0], all}
}

// acrossArgs is the key of the commands that can look in every workspace folder.
type acrossArgs struct {
	AllFolders bool `json:"allFolders,omitzero"`
}

// asked returns the session for a command. A scope always lies in the call's own folder.
func (c call) asked(args acrossArgs, scope string) *session.Session {
	if args.AllFolders && scope == "" {
		return c.all
	}
	return c.own
}

// uriOf returns the URI of a file in an answer.
func (c call) uriOf(folderName, path string) uri.URI {
	if folderName != c.own.Name() {
		root := c.all.Folder(folderName).Root()
		for _, f := range c.folders {
			if f.Root().Dir == root.Dir {
				return f.uriOf(path)
			}
		}
	}
	return c.folder.uriOf(path)
}

// noFolderWarnings tells why little or nothing is found, if no folder is open.
func (c call) noFolderWarnings() []string {
	if !c.folder.isStandIn() {
		return []string{}
	}
	return []string{"no project folder is open, so only the open files were searched"}
}
