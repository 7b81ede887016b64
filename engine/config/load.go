package config

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/pelletier/go-toml/v2"

	"sextant/index/files"
	"sextant/index/lang"
)

// Load returns the settings for the workspace at rootDir, which may be "".
// The editor's settings may be empty, and may be wrapped in a "sextant" key.
// An error names the source and the key, and comes with the defaults.
func Load(rootDir string, settings json.RawMessage) (Config, error) {
	cfg := Default()
	if rootDir != "" {
		text, err := readFile(rootDir)
		if err == nil {
			err = cfg.applyFile(text)
		}
		if err != nil {
			return Default(), fmt.Errorf("%s: %w", filepath.Join(rootDir, FileName), err)
		}
	}
	return cfg.withSettings(settings)
}

// withSettings applies the editor's settings to c. It may change the maps in c, so the
// caller must not use c afterwards.
func (c Config) withSettings(settings json.RawMessage) (Config, error) {
	if err := c.applySettings(settings); err != nil {
		return Default(), fmt.Errorf("editor settings: %w", err)
	}
	scaleToOne(c.Resolve.Weights.parts())
	scaleToOne(c.Context.Shares.parts())
	return c, nil
}

// readFile returns no text if there is no file.
func readFile(rootDir string) ([]byte, error) {
	const maxSize = 1 << 20
	raw, reason := files.Read(files.Root{Dir: rootDir}, FileName, maxSize)
	if reason == files.Vanished {
		return nil, nil
	} else if reason != "" {
		return nil, fmt.Errorf("cannot read the file: %s", reason)
	}
	return decodeFile(raw)
}

// decodeFile refuses a file of settings that could be read only in part, unless all that is
// lost is in its comments.
func decodeFile(raw []byte) ([]byte, error) {
	text, err := files.Decode(raw)
	var table map[string]any
	if text.Garbled && (toml.Unmarshal(text.Bytes, &table) != nil || strings.ContainsRune(fmt.Sprint(table), unicode.ReplacementChar)) {
		return nil, fmt.Errorf("%s: save the file as UTF-8", text.Complaint())
	}
	return text.Bytes, err
}

func (c *Config) applyFile(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	var table map[string]any
	if err := toml.Unmarshal(text, &table); err != nil {
		return syntaxError(text, err)
	}
	if err := c.apply(table); err != nil {
		return withLine(text, err)
	}
	if c.Model.Path != "" {
		return withLine(text, badKey("model.path", "a workspace file cannot name a folder; use the editor's settings"))
	}
	return nil
}

// A lineError is a fault on a known line of the file.
type lineError struct {
	error
	line int
}

// syntaxError quotes the line at fault, which shows the key.
func syntaxError(text []byte, err error) error {
	problem := strings.TrimPrefix(err.Error(), "toml: ")
	if at, ok := errors.AsType[*toml.DecodeError](err); ok {
		number, _ := at.Position()
		if lines := bytes.Split(text, []byte("\n")); 1 <= number && number <= len(lines) {
			return lineError{fmt.Errorf("line %d, %.60q: %s", number, bytes.TrimSpace(lines[number-1]), problem), number}
		}
	}
	return errors.New(problem)
}

func (c *Config) applySettings(settings json.RawMessage) error {
	if len(bytes.TrimSpace(settings)) == 0 {
		return nil
	}
	var value any
	if err := json.Unmarshal(settings, &value); err != nil {
		return err
	}
	if table, ok := value.(map[string]any); ok {
		if inner, wrapped := table["sextant"]; wrapped {
			value = inner
		}
	}
	return c.apply(value)
}

// apply lays one source of settings over c, and then checks the rules that types
// and bounds cannot express.
func (c *Config) apply(source any) error {
	source, err := check(source, reflect.TypeFor[Config](), "", "")
	if err != nil {
		return err
	}
	if err := decode(source, c); err != nil {
		return err
	}
	problems := []error{
		checkChoice("nodes.strategy", c.Nodes.Strategy, Strategies),
		checkChoice("editor.definition", c.Editor.Definition, navigationModes),
		checkChoice("editor.references", c.Editor.References, navigationModes),
		checkChoice("editor.diagnostics", c.Editor.Diagnostics, diagnosticModes),
		checkSum("resolve.weights", c.Resolve.Weights.parts()),
		checkSum("context.shares", c.Context.Shares.parts()),
		checkGlobs("files.exclude", c.Files.Exclude),
		checkGlobs("files.tests", c.Files.Tests),
		checkGlobs("files.not_tests", c.Files.NotTests),
		checkByGlob("files.languages", c.Files.Languages, checkLanguage),
		checkByGlob("files.encodings", c.Files.Encodings, checkEncoding),
		checkModelName(c.Model.Name),
	}
	for _, language := range slices.Sorted(maps.Keys(c.Editor.Languages)) {
		table, features := joinKey("editor.languages", language), c.Editor.For(language)
		problems = append(problems,
			checkLanguage(table, language),
			checkChoice(table+".definition", features.Definition, navigationModes),
			checkChoice(table+".references", features.References, navigationModes),
			checkChoice(table+".diagnostics", features.Diagnostics, diagnosticModes))
	}
	for _, err := range problems {
		if err != nil {
			return err
		}
	}
	return nil
}

var (
	navigationModes = []string{"always", "text", "off"}
	diagnosticModes = []string{"auto", "always", "off"}
)

func checkChoice(key, value string, choices []string) error {
	if !slices.Contains(choices, value) {
		return badKey(key, "%q is not one of %s", value, strings.Join(choices, ", "))
	}
	return nil
}

func checkGlobs(key string, globs []string) error {
	for _, glob := range globs {
		if strings.HasPrefix(glob, "!") {
			return badKey(key, "%q: a glob cannot be negated", glob)
		}
		if glob == "" || !doublestar.ValidatePattern(glob) {
			return badKey(key, "%q is not a valid glob", glob)
		}
	}
	return nil
}

// checkByGlob checks a table that gives a name for each of some globs.
func checkByGlob(table string, names map[string]string, checkName func(key, name string) error) error {
	for _, glob := range slices.Sorted(maps.Keys(names)) {
		key := joinKey(table, glob)
		if err := cmp.Or(checkGlobs(key, []string{glob}), checkName(key, names[glob])); err != nil {
			return err
		}
	}
	return nil
}

func checkLanguage(key, name string) error {
	if names := lang.Names(); !slices.Contains(names, name) {
		return unknownName(key, "language", name, names)
	}
	return nil
}

func checkEncoding(key, name string) error {
	if !files.IsEncoding(name) {
		return unknownName(key, "encoding", name, files.EncodingNames())
	}
	return nil
}

// checkModelName refuses a URL or a path where the name of a model is expected.
func checkModelName(name string) error {
	if name == Default().Model.Name || regexp.MustCompile(`^(\w[\w-]*/)?\w[\w.-]*$`).MatchString(name) {
		return nil
	}
	return badKey("model.name", "%q is not of the form owner/name", name)
}

func (w *Weights) parts() []*float64 {
	return []*float64{&w.Semantic, &w.Structural, &w.Recency, &w.TypeRelevance}
}

func (s *Shares) parts() []*float64 {
	return []*float64{&s.Mentioned, &s.Keyword, &s.Neighbors, &s.Semantic}
}

func sum(parts []*float64) (total float64) {
	for _, part := range parts {
		total += *part
	}
	return total
}

func checkSum(key string, parts []*float64) error {
	if sum(parts) == 0 {
		return badKey(key, "at least one must be above 0")
	}
	return nil
}

func scaleToOne(parts []*float64) {
	total := sum(parts)
	if math.Abs(total-1) < 1e-9 {
		return // they already sum to 1, and dividing would turn 0.4 into 0.4000000000000001
	}
	for _, part := range parts {
		*part /= total
	}
}
