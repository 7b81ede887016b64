package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"sextant/index/internal/coding"
)

// sample has an empty section, a small one, and several of many blocks.
func sample() Image {
	image := Image{"empty": nil, "small": []byte("text")}
	for i := range 5 {
		image[fmt.Sprint("large", i)] = bytes.Repeat(fmt.Appendf(nil, "section %d;", i), blockSize/4)
	}
	return image
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, image Image) (path string, stored []byte) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "new", "file")
	must(t, Write(path, image))
	stored, err := os.ReadFile(path)
	must(t, err)
	return path, stored
}

func open(t testing.TB, path string) *File {
	t.Helper()
	f, err := Open(path)
	must(t, err)
	t.Cleanup(f.Release)
	return f
}

// compare reads all of f, and fails if it gets bytes that are not those of want.
func compare(t *testing.T, f *File, want Image) error {
	return Guard(func() error {
		for name, data := range want {
			if !bytes.Equal(f.Section(name).All(), data) {
				t.Errorf("section %s has other bytes than were written", name)
			}
		}
		return nil
	})
}

func TestReadsWhatWasWritten(t *testing.T) {
	path, _ := write(t, sample())
	// Two at once, as no reader may wait for another.
	for _, f := range []*File{open(t, path), open(t, path), InMemory(sample())} {
		must(t, errors.Join(compare(t, f, sample()), f.Verify()))
	}
	if left, _ := os.ReadDir(filepath.Dir(path)); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestAFileStaysMappedUntilItsLastRelease(t *testing.T) {
	path, _ := write(t, sample())
	f, err := Open(path)
	must(t, err)
	f.Retain()
	f.Release()
	must(t, compare(t, f, sample()))
	f.Release()
	if _, err := f.db.Begin(false); err == nil {
		t.Error("the file is still open")
	}
}

func TestAMissingFileIsNotDamage(t *testing.T) {
	if _, err := Open(filepath.Join(t.TempDir(), "none")); !errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	if err := Write(filepath.Join(dir, "file"), Image{"": []byte("bbolt refuses an empty key")}); err == nil {
		t.Fatal("no error")
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("the folder holds %v", left)
	}
}

func TestOnlyTheBlocksThatAreReadAreChecked(t *testing.T) {
	path, stored := write(t, sample())
	stored[bytes.Index(stored, sample()["large2"])+blockSize] ^= 1
	must(t, os.WriteFile(path, stored, 0o600))
	f := open(t, path)
	for end, want := range map[int]error{blockSize: nil, blockSize + 1: ErrDamaged, 100 * blockSize: ErrDamaged} {
		if err := Guard(func() error { f.Section("large2").Slice(0, end); return nil }); !errors.Is(err, want) {
			t.Errorf("reading up to %d: got %v, want %v", end, err, want)
		}
	}
	if err := f.Verify(); !errors.Is(err, ErrDamaged) {
		t.Errorf("Verify: got %v", err)
	}
}

func TestTruncatedWhileMapped(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let a mapped file shrink")
	}
	path, _ := write(t, sample())
	f := open(t, path)
	must(t, compare(t, f, sample())) // so that no checksum is left to notice
	must(t, os.Truncate(path, 0))
	if err := compare(t, f, sample()); !errors.Is(err, ErrDamaged) {
		t.Errorf("got %v", err)
	}
}

func TestGuardHidesNoBug(t *testing.T) {
	defer func() {
		if _, ok := recover().(runtime.Error); !ok {
			t.Error("a nil pointer passed for damage")
		}
	}()
	var s *Section
	_ = Guard(func() error { return fmt.Errorf("%d", s.Len()) })
}

// A changed file gives the right bytes or ErrDamaged, and nothing else.
func FuzzDamage(f *testing.F) {
	image := sample()
	path, stored := write(f, image)
	page := uint32(os.Getpagesize())
	f.Add(uint32(0), []byte{}, uint32(0))
	f.Add(uint32(0), []byte{}, page)
	f.Add(uint32(0), []byte{}, uint32(len(stored)/2))
	for at := uint32(0); at < uint32(len(stored)); at += page {
		f.Add(at+8, []byte{3, 0, 0xff}, ^uint32(0)) // the kind and count of a page
		f.Add(at+24, []byte{0xff}, ^uint32(0))      // its first element
	}
	f.Fuzz(func(t *testing.T, at uint32, flips []byte, keep uint32) {
		changed := slices.Clone(stored)
		for i, flip := range flips {
			changed[(uint64(at)+uint64(i))%uint64(len(changed))] ^= flip
		}
		must(t, os.WriteFile(path, changed[:min(uint32(len(changed)), keep)], 0o600))
		file, err := Open(path)
		if err == nil {
			err = compare(t, file, image)
			file.Release()
		}
		if err != nil && !errors.Is(err, ErrDamaged) {
			t.Errorf("got %v, want ErrDamaged", err)
		}
	})
}

func FuzzCoding(f *testing.F) {
	f.Add(0, uint64(0), "")
	f.Add(127, uint64(0xff), "")
	f.Add(1<<14, uint64(0), "")
	f.Add(128, ^uint64(0), "text")
	f.Add(-1, uint64(1), strings.Repeat("\x80", 200))
	f.Fuzz(func(t *testing.T, n int, hash uint64, text string) {
		var e coding.Encoder
		e.Int(n)
		e.Uint64(hash)
		e.String(text)
		e.Bytes([]byte(text))
		read := func(d coding.Decoder) error {
			return Guard(func() error {
				if d.Int() != n || d.Uint64() != hash || d.String() != text || string(d.Bytes()) != text || len(d) > 0 {
					return errors.New("read other values than were written")
				}
				return nil
			})
		}
		must(t, read(coding.Decoder(e)))
		if err := read(coding.Decoder(e[:hash%uint64(len(e))])); !errors.Is(err, ErrDamaged) {
			t.Errorf("a record that is cut short: got %v", err)
		}
	})
}

// A List answers as a slice of its items does.
func FuzzList(f *testing.F) {
	f.Add("ab,c,cab,d", "bc", uint8(0), uint8(4)) // only across two items
	f.Add("a,aa,ba", "aa", uint8(0), uint8(3))    // across two, then inside one
	f.Add(",,a,b", "", uint8(0), uint8(4))
	f.Add("a,b,ba,c", "a", uint8(1), uint8(2)) // just outside the range
	f.Add("a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p", "p", uint8(0), uint8(16))
	f.Add("a", "a", uint8(1), uint8(1))
	f.Fuzz(func(t *testing.T, joined, part string, from, to uint8) {
		items := slices.Sorted(strings.SplitSeq(joined, ","))
		var builder ListBuilder
		var packer PackedListBuilder
		for _, item := range items {
			builder.Add([]byte(item))
			packer.Encoder = append(packer.Encoder, item...)
			packer.End()
		}
		image := Image{}
		builder.Save(image, "items")
		packer.Save(image, "packed")
		list, packed := InMemory(image).List("items"), InMemory(image).PackedList("packed")

		for i := range max(list.Len(), len(items)) {
			if string(list.At(i)) != items[i] || string(packed.At(i)) != items[i] {
				t.Errorf("At(%d) = %q, and packed %q, want %q", i, list.At(i), packed.At(i), items[i])
			}
		}
		want, wantOK := slices.BinarySearch(items, part)
		if got, ok := list.Find(part); got != want || ok != wantOK {
			t.Errorf("Find(%q) = %d, %v in %q", part, got, ok, items)
		}
		end := min(int(to), len(items))
		start := min(int(from), end)
		for want = start; want < end && !strings.Contains(items[want], part); {
			want++
		}
		if got := list.NextContaining(start, end, []byte(part)); got != want {
			t.Errorf("NextContaining(%d, %d, %q) = %d, want %d in %q", start, end, part, got, want, items)
		}
	})
}
