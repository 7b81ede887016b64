package index

import (
	"path"
	"slices"

	"sextant/index/files"
	"sextant/index/lang"
)

// Role returns what a file is for, after the user's patterns and .gitattributes.
func (s *Snapshot) Role(f FileID) files.Role {
	file := s.file(f)
	role := file.Role
	if role == files.Vendored && s.isOwnFolder(files.VendorFolder(file.Path)) {
		own := file.Traits
		own.Origin = files.Own
		role = own.NonTestRoleAt(file.Path)
	}
	return s.attributes().Role(file.Path, file.Traits, role)
}

// isOwnFolder reports whether a [files.VendorFolder] is a package of the project's own.
func (s *Snapshot) isOwnFolder(dir string) bool {
	type key string
	return dir != "" && s.Memo(key(dir), func() any {
		var origins []files.Origin
		for _, f := range s.InDir(dir) {
			origins = append(origins, s.file(f).Origin)
		}
		return files.IsOwnFolder(origins)
	}).(bool)
}

func (s *Snapshot) readAttributes() *files.Attributes {
	found := slices.Clone(s.Named(lang.AttributesFile))
	// Outer folders come first, since their paths are shorter.
	slices.SortFunc(found, func(a, b FileID) int { return len(s.Path(a)) - len(s.Path(b)) })
	attributes := new(files.Attributes)
	for _, f := range found {
		if path.Base(s.Path(f)) == lang.AttributesFile {
			attributes.Add(s.Path(f), s.Links(f))
		}
	}
	return attributes
}
