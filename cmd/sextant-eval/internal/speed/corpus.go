package speed

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"sextant/engine/config"
	"sextant/index/files"
	"sextant/index/lang"
)

// A corpus is the files of a workspace that Sextant indexes by default.
type corpus struct {
	root  files.Root
	files []file
	bytes int64
	code  []file // those that have a grammar
}

type file struct {
	path        string
	size, lines int
}

func readCorpus(ctx context.Context, dir string) (*corpus, error) {
	root, err := files.FindRoot(dir)
	if err != nil {
		return nil, err
	}
	listing, err := files.List(ctx, root, nil)
	if err != nil {
		return nil, err
	}
	c := &corpus{root: root}
	for _, path := range listing.Paths {
		text, ok := c.read(path)
		if !ok {
			continue
		}
		f := file{path, len(text), bytes.Count(text, []byte("\n"))}
		c.files, c.bytes = append(c.files, f), c.bytes+int64(f.size)
		if lang.Detect(path).IsCode() {
			c.code = append(c.code, f)
		}
	}
	if len(c.code) == 0 {
		return nil, fmt.Errorf("%s has no source code", root.Dir)
	}
	return c, nil
}

var maxFileSize = config.Default().Files.MaxSize

func (c *corpus) read(path string) (text []byte, indexed bool) {
	raw, reason := files.Read(c.root, path, maxFileSize)
	decoded, err := files.Decode(raw)
	return decoded.Bytes, reason == "" && err == nil && !files.Minified(path, decoded.Bytes)
}

// draw returns up to n things that pick finds in source files. The files are
// random, and the same on every run.
func (c *corpus) draw(n int, pick func(random *rand.Rand, path string, text []byte) string) (found []string) {
	random := rand.New(rand.NewPCG(1, 1))
	for try := 0; len(found) < n && try < 50*n; try++ {
		path := c.code[random.IntN(len(c.code))].path
		text, _ := c.read(path)
		if thing := pick(random, path, text); thing != "" {
			found = append(found, thing)
		}
	}
	return found
}

// goals makes texts of the size and mix of a bug report: the start of a comment
// as the title, and then the prose and code that follow it.
func (c *corpus) goals() ([]string, error) {
	const titleWords, size = 10, 2000
	goals := c.draw(200, func(random *rand.Rand, path string, text []byte) string {
		comments := lang.Detect(path).Comments(text)
		if len(comments) < 2 {
			return ""
		}
		at := comments[1+random.IntN(len(comments)-1)] // the first is mostly a licence
		words := strings.FieldsFunc(string(text[at[0]:at[1]]), func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if len(words) < titleWords {
			return ""
		}
		return strings.Join(words[:titleWords], " ") + "\n\n" + strings.ToValidUTF8(string(text[at[0]:min(at[0]+size, len(text))]), "")
	})
	if len(goals) == 0 {
		return nil, errors.New("the workspace has no comment to make a goal of: give some with --goals")
	}
	return goals, nil
}

func title(goal string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(goal), "\n")
	return line
}

// references returns each kind of reference in equal shares: a name, its end, a
// piece of it in lower case, a misspelling, an id and a file name.
func (c *corpus) references() []string {
	return c.draw(600, func(random *rand.Rand, path string, text []byte) string {
		defs := lang.Detect(path).Extract(text).Defs
		if len(defs) == 0 {
			return ""
		}
		i := random.IntN(len(defs))
		name := []rune(defs[i].Name)
		n := len(name)
		if n < 6 {
			return ""
		}
		return [...]string{
			string(name),
			string(name[n/3:]),
			strings.ToLower(string(name[n/6 : n-n/6])),
			string(name[:n/2]) + "q" + string(name[n/2+1:]),
			lang.IDs(path, defs)[i],
			filepath.Base(path),
		}[random.IntN(6)]
	})
}

// A subject is a source file to edit, by renaming one of its functions.
type subject struct {
	file
	text []byte
	def  lang.Def
}

// subject returns the source file whose length is nearest to lines.
func (c *corpus) subject(lines int) (subject, error) {
	distance := func(f file) int { return max(f.lines-lines, lines-f.lines) }
	for _, f := range slices.SortedStableFunc(slices.Values(c.code), func(a, b file) int { return cmp.Compare(distance(a), distance(b)) }) {
		text, _ := c.read(f.path)
		if files.RoleOf(f.path, files.LooksGenerated(text)) != files.Source {
			continue
		}
		functions := slices.DeleteFunc(lang.Detect(f.path).Extract(text).Defs, func(def lang.Def) bool {
			return def.Kind != lang.Function && def.Kind != lang.Method || !bytes.HasPrefix(text[def.NameStart:], []byte(def.Name))
		})
		if len(functions) > 0 {
			return subject{f, text, functions[len(functions)/2]}, nil
		}
	}
	return subject{}, errors.New("the workspace has no function to rename")
}

// name returns the function's name after the given number of edits.
func (s subject) name(edit int) string {
	if edit == 0 {
		return s.def.Name
	}
	return fmt.Sprintf("renamed_%d_times", edit)
}

// after returns the text after the given number of edits.
func (s subject) after(edit int) []byte {
	return slices.Concat(s.text[:s.def.NameStart], []byte(s.name(edit)), s.text[s.def.NameStart+len(s.def.Name):])
}

// withCopy calls use with a new file beside the subject, so that none of the
// workspace's own is ever written.
func (c *corpus) withCopy(s subject, use func(copied subject, save func(edit int) error) error) error {
	original := c.root.Abs(s.path)
	f, err := os.CreateTemp(filepath.Dir(original), "sextant_speed_*"+filepath.Ext(original))
	if err != nil {
		return err
	}
	s.path = strings.TrimSuffix(s.path, filepath.Base(original)) + filepath.Base(f.Name())
	save := func(edit int) error { return os.WriteFile(f.Name(), s.after(edit), 0o600) }
	if err = errors.Join(f.Close(), save(0)); err == nil {
		err = use(s, save)
	}
	return errors.Join(err, os.Remove(f.Name()))
}

// copyTenth copies every tenth file into dir, and returns their size.
func (c *corpus) copyTenth(dir string) (bytes int64, err error) {
	for i := 0; i < len(c.files); i += 10 {
		text, _ := c.read(c.files[i].path)
		name := filepath.Join(dir, c.files[i].path)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			return 0, err
		}
		if err := os.WriteFile(name, text, 0o600); err != nil {
			return 0, err
		}
		bytes += int64(len(text))
	}
	return bytes, nil
}
