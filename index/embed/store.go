package embed

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/zeebo/xxh3"

	"sextant/index/internal/private"
)

// DefaultName is the model that is pulled unless another is named.
const DefaultName = "minishlab/potion-code-16M-v2"

// ErrBadName reports a name that no model hub would accept.
var ErrBadName = errors.New("not a model name of the form OWNER/NAME")

var namePattern = regexp.MustCompile(`^\w[\w.-]*(/\w[\w.-]*)?$`)

// A Store keeps models in a folder.
//
// Each download gets a new folder that is never changed, and a small record
// names the current one. Renaming the record into place installs a model
// atomically, even on Windows and while other processes have the old one mapped.
type Store struct{ dir string }

// NewStore returns the store inside Sextant's cache folder.
func NewStore(cacheDir string) Store { return Store{filepath.Join(cacheDir, "models")} }

const recordFile = "current.json"

// A record names the current download of a model.
type record struct {
	Name   string `json:"name"`
	Folder string `json:"folder"`
	Digest string `json:"digest"`
	Stamp  string `json:"stamp"` // of the files' sizes and times; while it matches, the digest is not checked
}

// Find loads the model that the configuration asks for: the one in the folder
// path if that is set, or else the installed one called name. When the default
// model is asked for but not installed, the one pulled last stands in for it,
// and if there is none Find returns nil and no error.
func (s Store) Find(name, path string) (*Model, error) {
	if path != "" {
		return Load(path)
	}
	home, err := s.home(name)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(home, recordFile)); err != nil {
		if name != DefaultName {
			return nil, fmt.Errorf("the model %s is not installed; run `sextant model pull %[1]s`", name)
		}
		if home = s.newest(); home == "" {
			return nil, nil
		}
	}
	m, err := openInstalled(home)
	if err != nil {
		name = strings.Replace(filepath.Base(home), nameSeparator, "/", 1)
		return nil, fmt.Errorf("the model %s is damaged (%w); run `sextant model pull %[1]s`", name, err)
	}
	return m, nil
}

// nameSeparator stands for the slash in a folder name. No model name has one.
const nameSeparator = "+"

// home returns the folder that holds a model's record and downloads.
func (s Store) home(name string) (string, error) {
	if !namePattern.MatchString(name) {
		return "", fmt.Errorf("%q is %w", name, ErrBadName)
	}
	return filepath.Join(s.dir, strings.Replace(name, "/", nameSeparator, 1)), nil
}

// newest returns the home of the model that was installed last, if any.
func (s Store) newest() (home string) {
	var newest time.Time
	entries, _ := os.ReadDir(s.dir) // no folder, no models
	for _, entry := range entries {
		dir := filepath.Join(s.dir, entry.Name())
		if info, err := os.Stat(filepath.Join(dir, recordFile)); err == nil && info.ModTime().After(newest) {
			home, newest = dir, info.ModTime()
		}
	}
	return home
}

func openInstalled(home string) (*Model, error) {
	r, err := readRecord(home)
	if err != nil {
		return nil, err
	}
	private.Restrict(home) // older releases left it open to other users
	dir := filepath.Join(home, r.Folder)
	if stamp(dir) != r.Stamp {
		if sum, err := digest(dir); err != nil {
			return nil, err
		} else if sum != r.Digest {
			return nil, errors.New("its files have changed since it was pulled")
		}
	}
	return open(dir, r.Name, r.Digest)
}

func readRecord(home string) (r record, err error) {
	data, err := readFile(home, recordFile)
	if err != nil {
		return r, err
	}
	if err := json.Unmarshal(data, &r); err != nil || !strings.HasPrefix(r.Folder, folderPrefix) || filepath.Base(r.Folder) != r.Folder {
		return record{}, fmt.Errorf("%s is unreadable", recordFile)
	}
	return r, nil
}

// digest hashes the contents of a model's files.
func digest(dir string) (string, error) {
	h := xxh3.New()
	for _, name := range modelFiles {
		if err := copyFile(h, dir, name); err != nil && !isOptional(name, err) {
			return "", err
		}
	}
	return fmt.Sprintf("%016x", h.Sum64()), nil
}

func isOptional(name string, err error) bool {
	return name == configFile && errors.Is(err, fs.ErrNotExist)
}

func copyFile(w io.Writer, dir, name string) error {
	path, err := regularFile(dir, name)
	if err != nil {
		return err
	}
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, f)
	return errors.Join(err, f.Close())
}

// Import installs a copy of the model in the folder dir, as local/FOLDER.
func (s Store) Import(dir string) (*Model, error) {
	if _, err := Load(dir); err != nil {
		return nil, err
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	name := "local/" + filepath.Base(dir)
	if !namePattern.MatchString(name) {
		name = "local/model"
	}
	return s.install(name, func(w io.Writer, file string) error { return copyFile(w, dir, file) })
}

const folderPrefix = "files-"

// install fetches a model's files, checks that they make a model, and only
// then makes them current.
func (s Store) install(name string, fetch func(w io.Writer, file string) error) (*Model, error) {
	home, err := s.home(name)
	if err != nil {
		return nil, err
	}
	if err := private.MkdirAll(home); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(home, folderPrefix)
	if err != nil {
		return nil, err
	}
	previous, _ := readRecord(home) // there may be none
	if err := stage(name, dir, fetch); err != nil {
		_ = os.RemoveAll(dir)
		_ = os.Remove(home) // only if it is empty
		return nil, err
	}
	sweep(home, filepath.Base(dir), previous.Folder)
	return openInstalled(home)
}

// stage fetches a model's files into dir, checks them, and renames a record of
// them into the folder above.
func stage(name, dir string, fetch func(w io.Writer, file string) error) error {
	for _, file := range modelFiles {
		path := filepath.Join(dir, file)
		err := writeFile(path, func(w io.Writer) error { return fetch(w, file) })
		if isOptional(file, err) {
			err = os.Remove(path)
		}
		if err != nil {
			return err
		}
	}
	if _, err := load(dir); err != nil {
		return err
	}
	sum, err := digest(dir)
	if err != nil {
		return err
	}
	r := record{Name: name, Folder: filepath.Base(dir), Digest: sum, Stamp: stamp(dir)}
	draft := filepath.Join(dir, recordFile)
	if err := writeFile(draft, func(w io.Writer) error { return json.MarshalWrite(w, r) }); err != nil {
		return err
	}
	return os.Rename(draft, filepath.Join(filepath.Dir(dir), recordFile))
}

func writeFile(path string, write func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, private.FileMode)
	if err != nil {
		return err
	}
	if err = write(f); err == nil {
		err = f.Sync()
	}
	return errors.Join(err, f.Close())
}

// sweep removes the replaced download and those that were abandoned. A folder
// less than a day old may belong to a pull that is still running.
func sweep(home, current, previous string) {
	entries, _ := os.ReadDir(home)
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || !entry.IsDir() || entry.Name() == current {
			continue
		}
		if entry.Name() == previous || time.Since(info.ModTime()) > 24*time.Hour {
			_ = os.RemoveAll(filepath.Join(home, entry.Name())) // the next pull tries again
		}
	}
}
