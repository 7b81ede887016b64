package files

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"sextant/index/lang"
)

// A folder called "vendor" mostly holds copies of other projects. But a shop has vendors too,
// and may have a package for them. This file tells the two apart.

// An Origin is what one file in such a folder says about who wrote it.
type Origin uint8

// The origins.
const (
	UnknownOrigin Origin = iota // the file is no code, or lies too deep to speak for the folder
	Copied                      // it has a licence, or lies where copies usually do
	Unsigned                    // it has no sign either way
	PackageEntry                // it makes the folder a package, as "__init__.py" does
	Own                         // it is about vendors, or has the folder's name in its namespace
)

// VendorFolder returns the outermost folder around a file that is called "vendor" or
// "vendors", or "".
func VendorFolder(file string) string {
	for end := 0; ; end++ {
		name, _, isFolder := strings.Cut(file[end:], "/")
		if end += len(name); !isFolder {
			return ""
		} else if isVendorWord(name) {
			return file[:end]
		}
	}
}

func isVendorWord(folder string) bool {
	return strings.EqualFold(folder, "vendor") || strings.EqualFold(folder, "vendors")
}

var (
	// A copy keeps the namespace that its authors gave it, which knows nothing of the folder.
	vendorNamespace = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^(?:package|namespace|module|defmodule|class) +(?:\w+(?:\.|::|\\))*[Vv]endors?\b`)
	})
	vendorType = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?:class|interface|struct|type|function|def|func|fn|const) +\w*[Vv]endor`)
	})
	copyNotice = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)copyright|licen[sc]e|public domain|vendored|(?:copied|taken|adapted|forked) from|@author|/\*!|github\.com/`)
	})
)

// These folders hold the parts of an application, and those its libraries and static files.
var (
	applicationFolders = []string{"controllers", "models", "views", "pages", "routes", "screens", "features", "services", "domain", "handlers", "templates"}
	libraryFolders     = []string{"assets", "static", "public", "www", "wwwroot", "js", "javascript", "javascripts", "scripts", "css", "lib", "libs", "include"}
)

func originOf(file string, language *lang.Language, text []byte) Origin {
	folder := VendorFolder(file)
	if folder == "" {
		return UnknownOrigin
	}
	above, _ := splitLower(folder)
	isUnder := func(names []string) bool {
		return slices.ContainsFunc(above, func(name string) bool { return slices.Contains(names, name) })
	}
	const headSize = 3000 // room for a licence and imports
	head, isDirect := text[:min(len(text), headSize)], path.Dir(file) == folder
	switch {
	case isUnder(applicationFolders) && !isUnder(libraryFolders):
		return Own
	case !language.IsCode():
		return UnknownOrigin
	case len(above) > 0 && vendorNamespace().Match(head):
		return Own
	case !isDirect:
		return UnknownOrigin
	case copyNotice().Match(head) || LooksGenerated(text):
		return Copied
	case vendorType().Match(head):
		return Own
	case slices.Contains(lang.AllConventions().FolderStems, lang.Stem(file)):
		return PackageEntry
	case len(above) == 0 || isUnder(libraryFolders):
		return Copied
	}
	return Unsigned
}

// IsOwnFolder reports whether a [VendorFolder] is a package of the project's own, given the
// origins of the files directly in it.
func IsOwnFolder(origins []Origin) bool {
	var count [Own + 1]int
	for _, origin := range origins {
		count[origin]++
	}
	const sureVotes = 10 // one file about vendors outweighs this many that look copied; chosen by eye
	votes := sureVotes * count[Own]
	if count[PackageEntry] > 0 {
		votes += count[Unsigned]
	}
	return votes > count[Copied]
}
