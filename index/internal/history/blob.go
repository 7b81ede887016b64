package history

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strconv"
)

// BlobIDs returns the starts of the ids that git would give a file, as it is and
// with CRLF turned into LF. They let the index tell an uncommitted file by
// itself: "git status" would be slower, and would run the repository's filters.
func BlobIDs(raw []byte) [2]uint64 {
	ids := [2]uint64{blobID(raw)}
	if crlf := []byte("\r\n"); bytes.Contains(raw, crlf) {
		ids[1] = blobID(bytes.ReplaceAll(raw, crlf, []byte("\n")))
	}
	return ids
}

func blobID(content []byte) uint64 {
	h := sha1.New()
	h.Write([]byte("blob " + strconv.Itoa(len(content)) + "\x00"))
	h.Write(content)
	return blobPrefix(h.Sum(nil))
}

// LFSPointerID returns the start of the id of the pointer that Git LFS would commit in
// place of a file.
func LFSPointerID(raw []byte) uint64 {
	return blobID(fmt.Appendf(nil, "version https://git-lfs.github.com/spec/v1\noid sha256:%x\nsize %d\n", sha256.Sum256(raw), len(raw)))
}

// blobPrefix returns the part of an object's id that the index keeps.
func blobPrefix(id []byte) uint64 { return binary.BigEndian.Uint64(id) }
