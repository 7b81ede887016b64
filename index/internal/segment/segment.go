// Package segment is the stored form of a set of files' facts.
//
// A segment is immutable and laid out for the questions asked of it. It does
// not know which of its files are current: package live keeps track of that.
package segment

import (
	"maps"
	"slices"
	"sort"
	"strings"
	"sync"
	"sync/atomic"

	"sextant/index/files"
	"sextant/index/internal/coding"
	"sextant/index/internal/postings"
	"sextant/index/internal/store"
	"sextant/index/lang"
	"sextant/index/terms"
)

// A File is what is known of a file without reading its facts.
type File struct {
	Path    string
	Stamp   uint64 // files.Info.Stamp when the file was read
	ModTime int64  // in Unix seconds
	Hash    uint64 // of the decoded text
	// Blobs are the first bytes of the ids that git would give the file: as it
	// is, and with its line ends normalised.
	Blobs [2]uint64
	Role  files.Role
	files.Traits
	Garbled bool         // files.Text.Garbled
	Skip    files.Reason // why the file has no facts, if it has none
	Measures
}

// Language returns the language in which the file was read.
func (f *File) Language() *lang.Language { return f.LanguageAt(f.Path) }

// Weight estimates what the file costs to keep, in bytes of text.
func (f *File) Weight() int64 {
	const overhead = 256 // for its path and its row in the table; chosen by eye
	return int64(f.Size) + overhead
}

// Measures are the part of a File that depends on its text and language alone.
type Measures struct {
	Size       int32  // of the text, in bytes
	Tokens     int32  // the number of terms in the text
	NameTokens int32  // the number of terms in the names that it defines
	Incomplete string // lang.Facts.Incomplete
}

// A Doc is a file with its facts, on its way into a segment.
type Doc struct {
	File
	Content
}

// A Segment reads the image that Build made. Use it under store.Guard, and only
// while holding a reference to Stored.
type Segment struct {
	// Stored is the cache file that the segment is read from.
	Stored *store.File
	// Files are sorted by path. Methods name a file by its index here.
	Files []File
	// Weight is the sum of the weights of Files.
	Weight int64
	// Table gives the files that have a term.
	postings.Table
	// Names has each definition by its own name, and Dotted by its qualified name
	// if that has a dot in it. Fields are in neither, but in a list of their own.
	// The hits of Paths give only a file.
	Names, Dotted, Fields, Paths Names
	// Memo is for what callers work out from the files.
	Memo Memo

	parts  store.List              // numParts items for each file
	byHash func() map[uint64][]int // built on the first call
}

// Build lays docs out as a segment. It sorts them by path.
func Build(docs []Doc) store.Image {
	slices.SortFunc(docs, func(a, b Doc) int { return strings.Compare(a.Path, b.Path) })
	image := store.Image{}
	saveFiles(image, docs)
	names := store.Image{}
	var naming sync.WaitGroup
	if len(docs) > 1 { // the other cores are idle by now, so the names are laid out on one of them
		naming.Go(func() { saveNames(names, docs) })
	} else { // a request builds a buffer's segment, and any panic must happen on its goroutine
		saveNames(names, docs)
	}
	ordinals := savePostings(image, docs)

	var parts store.ListBuilder
	size := 0
	for i, doc := range docs {
		size += len(ordinals[i])
		for _, part := range doc.parts {
			size += len(part)
		}
	}
	parts.Encoder = make(coding.Encoder, 0, size)
	for i, doc := range docs {
		doc.parts[partOrdinals] = ordinals[i]
		for _, part := range doc.parts {
			parts.Add(part)
		}
	}
	parts.Save(image, "parts")
	naming.Wait()
	maps.Copy(image, names)
	return image
}

func saveFiles(image store.Image, docs []Doc) {
	var table, paths coding.Encoder
	table.Int(len(docs))
	for _, f := range docs {
		paths = append(paths, f.Path...)
		table.Int(len(f.Path))
		for _, n := range [...]uint64{f.Stamp, uint64(f.ModTime), f.Hash, f.Blobs[0], f.Blobs[1]} {
			table.Uint64(n)
		}
		// These four share one number.
		role := int32(f.Origin)<<5 | int32(f.Role)<<2
		if f.Garbled {
			role |= 2
		}
		if f.Generated {
			role |= 1
		}
		for _, n := range [...]int32{role, f.Size, f.Tokens, f.NameTokens} {
			table.Int(int(n))
		}
		table.String(string(f.Skip))
		table.String(f.Incomplete)
		table.String(f.LanguageName)
	}
	image["files"], image["paths"] = table, paths
}

// savePostings inverts the docs' terms, and returns each doc's own terms as
// steps through the dictionary, which is far shorter than their hashes.
func savePostings(image store.Image, docs []Doc) []coding.Encoder {
	var builder postings.Builder
	const termsOfPath = 16 // a guess, to make room
	total := 0
	for _, doc := range docs {
		total += len(doc.terms) + termsOfPath
	}
	builder.Grow(total)
	var counter terms.Counter
	for i, doc := range docs {
		if doc.Skip != "" {
			continue
		}
		usage := coding.Decoder(doc.parts[partUsage])
		for _, t := range doc.terms {
			builder.Add(i, t, totalUses(&usage))
		}
		countPath(&counter, doc.Path)
		counter.Flush(func(t terms.Term, uses []terms.Use) { builder.Add(i, t, int(uses[0].Count)) })
	}

	ordinals := make([]coding.Encoder, len(docs))
	type progress struct {
		pending []terms.Term
		last    int
	}
	state := make([]progress, len(docs))
	for i, doc := range docs {
		state[i].pending = doc.terms
		ordinals[i] = make(coding.Encoder, 0, 2*len(doc.terms))
	}
	builder.Save(image, func(doc, ordinal int, t terms.Term) {
		if s := &state[doc]; len(s.pending) > 0 && s.pending[0] == t { // else it is from the path
			ordinals[doc].Int(ordinal - s.last)
			s.pending, s.last = s.pending[1:], ordinal
		}
	})
	return ordinals
}

// countPath counts the words of a path without its extension, and the file's name
// as a whole, with its extension and without.
func countPath(counter *terms.Counter, path string) {
	base := path[strings.LastIndexByte(path, '/')+1:]
	counter.AddTerm(BaseTerm(base))
	if dot := strings.LastIndexByte(base, '.'); dot > 0 {
		counter.AddTerm(BaseTerm(base[:dot]))
		path = path[:len(path)-len(base)+dot]
	}
	counter.Add(path, terms.Path, 0, false)
}

// BaseTerm returns the term of the files with a given last path segment, which
// may lack its extension.
func BaseTerm(base string) terms.Term { return terms.Exact(strings.ToLower(base)).In(terms.Base) }

// KeyTerm returns the term of the files whose lang.Facts have key.
func KeyTerm(key string) terms.Term { return terms.Exact(key).In(terms.Key) }

// Open decodes the table of files, and nothing else. It takes no reference to f.
func Open(f *store.File) (s *Segment, err error) {
	err = store.Guard(func() error {
		s = &Segment{
			Stored: f, Files: loadFiles(f), Table: postings.Open(f), parts: f.List("parts"),
			Names: openNames(f, "names"), Dotted: openNames(f, "dotted"), Fields: openNames(f, "fields"), Paths: openNames(f, "lower-paths"),
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i := range s.Files {
		s.Weight += s.Files[i].Weight()
	}
	s.Memo.files = make([]atomic.Pointer[fileMemo], len(s.Files))
	s.byHash = sync.OnceValue(func() map[uint64][]int {
		byHash := make(map[uint64][]int, len(s.Files))
		for i := range s.Files {
			byHash[s.Files[i].Hash] = append(byHash[s.Files[i].Hash], i)
		}
		return byHash
	})
	return s, nil
}

func loadFiles(f *store.File) []File {
	paths := string(f.Section("paths").All()) // a copy, as paths are used after the file is unmapped
	d := coding.Decoder(f.Section("files").All())
	all := make([]File, d.Int())
	for i := range all {
		f, n := &all[i], d.Int()
		f.Path, paths = paths[:n], paths[n:]
		f.Stamp, f.ModTime, f.Hash = d.Uint64(), int64(d.Uint64()), d.Uint64()
		f.Blobs = [2]uint64{d.Uint64(), d.Uint64()}
		role := d.Int()
		f.Origin, f.Role, f.Garbled, f.Generated = files.Origin(role>>5), files.Role(role>>2&7), role&2 != 0, role&1 != 0
		f.Size, f.Tokens, f.NameTokens = int32(d.Int()), int32(d.Int()), int32(d.Int())
		f.Skip, f.Incomplete, f.LanguageName = files.Reason(d.String()), d.String(), d.String()
	}
	return all
}

// Find returns the index of the file at path, or where it would be.
func (s *Segment) Find(path string) (int, bool) {
	// A first index gives each segment its own range of paths, so most segments
	// need no search.
	n := len(s.Files)
	switch {
	case n == 0 || path < s.Files[0].Path:
		return 0, false
	case path > s.Files[n-1].Path:
		return n, false
	}
	i := sort.Search(n, func(i int) bool { return s.Files[i].Path >= path })
	return i, s.Files[i].Path == path
}

// WithHash returns the files whose text has the given hash.
func (s *Segment) WithHash(hash uint64) []int { return s.byHash()[hash] }
