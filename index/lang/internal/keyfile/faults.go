package keyfile

import (
	"bytes"
	"encoding/xml"
	"io"
	"path"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/pelletier/go-toml/v2/unstable"
	"go.yaml.in/yaml/v3"

	"sextant/index/lang/internal/lazy"
)

var conflictMarker = lazy.Regexp(`(?m)^(?:<{7}|>{7})(?: |\r?$)`)

// Faults counts the signs that a file of keys cannot be read to its end. A dialect, such as JSON
// with comments, always has one, so only a rise in their number shows that an edit has done harm.
func Faults(file string, text []byte) int {
	faults := len(conflictMarker().FindAllIndex(text, -1))
	if isWellFormed(file, text) {
		return faults
	}
	count := func(mark string) int { return bytes.Count(text, []byte(mark)) }
	for _, pair := range [...]string{"{}", "[]", "<>"} {
		open := count(pair[:1]) - count(pair[1:])
		faults += max(open, -open)
	}
	return faults + 1 + (count(`"`)-count(`\"`))%2
}

// isWellFormed is true for a format that cannot be wrong, and for code, which its grammar judges.
func isWellFormed(file string, text []byte) bool {
	for _, ending := range [...]string{".sample", ".example", ".dist", ".template"} {
		file = strings.TrimSuffix(file, ending)
	}
	switch strings.ToLower(path.Ext(file)) {
	case ".json", ".jsonc", ".json5", ".arb", ".xcstrings":
		return jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	case ".yml", ".yaml":
		d := yaml.NewDecoder(bytes.NewReader(text))
		return reachesEnd(func() error { return d.Decode(new(yaml.Node)) })
	case ".toml":
		var p unstable.Parser
		for p.Reset(text); p.NextExpression(); {
		}
		return p.Error() == nil
	case ".xml", ".xlf", ".xliff", ".resx", ".resw", ".stringsdict":
		d := xml.NewDecoder(bytes.NewReader(text))
		d.Entity, d.CharsetReader = xml.HTMLEntity, func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
		return reachesEnd(func() error { _, err := d.Token(); return err })
	case ".strings", ".po", ".pot":
		return (bytes.Count(text, []byte(`"`))-bytes.Count(text, []byte(`\"`)))%2 == 0
	}
	return true
}

func reachesEnd(step func() error) bool {
	for {
		if err := step(); err != nil {
			return err == io.EOF
		}
	}
}
