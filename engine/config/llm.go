package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/pelletier/go-toml/v2"
)

// The environment variables that name a language model's server.
const (
	LLMURLVariable     = "SEXTANT_LLM_URL"
	LLMModelVariable   = "SEXTANT_LLM_MODEL"
	LLMKeyVariable     = "SEXTANT_LLM_KEY"
	LLMTimeoutVariable = "SEXTANT_LLM_TIMEOUT"
)

// LLM is the server that is asked for a second opinion. It is no part of [Config], because a
// workspace can write both .sextant.toml and an editor's settings, and must not be able to
// choose where a user's goals and key are sent.
type LLM struct {
	URL            string  `toml:"url"`
	Model          string  `toml:"model"`
	Key            string  `toml:"key"`
	TimeoutSeconds float64 `toml:"timeout_seconds"`
}

// Host returns the part of the URL that is fit to show.
func (l LLM) Host() string {
	if u, err := url.Parse(l.URL); err == nil {
		return u.Host
	}
	return ""
}

// Timeout returns how long one request may take.
func (l LLM) Timeout() time.Duration { return time.Duration(l.TimeoutSeconds * float64(time.Second)) }

// LoadLLM returns the server that the environment names, or else the one in the user's own
// settings file. Its errors quote no value, since any of them may be a key in the wrong place.
func LoadLLM() (LLM, error) {
	const defaultTimeout, maxTimeout = 30, 86400
	variable := func(name string) string { return strings.TrimSpace(os.Getenv(name)) }
	l, source := LLM{URL: variable(LLMURLVariable)}, LLMURLVariable
	// The file's key belongs to the file's server, so it is not read for another.
	if l.URL == "" {
		var err error
		if l, err = readUserLLM(); err != nil {
			return LLM{}, fmt.Errorf("%s: %w", userFile(), err)
		}
		source = "llm.url in " + userFile()
	}
	l.Model, l.Key = cmp.Or(variable(LLMModelVariable), l.Model), cmp.Or(variable(LLMKeyVariable), strings.TrimSpace(l.Key))
	l.TimeoutSeconds = cmp.Or(l.TimeoutSeconds, defaultTimeout)
	if seconds := variable(LLMTimeoutVariable); seconds != "" {
		l.TimeoutSeconds, _ = strconv.ParseFloat(seconds, 64) // what is no number is refused as 0
	}

	switch u, err := url.Parse(l.URL); {
	case l.URL == "":
		return LLM{}, fmt.Errorf("no language model is set up: set %s (ending in /v1), %s and, if the server needs one, %s; or set llm.url in %s",
			LLMURLVariable, LLMModelVariable, LLMKeyVariable, cmp.Or(userFile(), "your own settings"))
	case err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https":
		return LLM{}, fmt.Errorf("%s must be an http:// or https:// address that ends in /v1", source)
	case u.User != nil || u.RawQuery != "" || u.Fragment != "":
		return LLM{}, fmt.Errorf("%s cannot hold a user, a password or a query; give a key in %s", source, LLMKeyVariable)
	case strings.ContainsFunc(l.Key, unicode.IsControl):
		return LLM{}, errors.New("the language model's key has a line break or another control character")
	case l.TimeoutSeconds > 0 && l.TimeoutSeconds <= maxTimeout:
		return l, nil
	}
	return LLM{}, fmt.Errorf("%s, or llm.timeout_seconds, must be a number of seconds above 0 and up to %d", LLMTimeoutVariable, maxTimeout)
}

// userFile returns the name of the user's own settings file, or "" if there is no place for one.
func userFile() string {
	dir, err := os.UserConfigDir()
	if err != nil || !filepath.IsAbs(dir) { // a relative name would lead into the workspace
		return ""
	}
	return filepath.Join(dir, "sextant", "settings.toml")
}

func readUserLLM() (LLM, error) {
	raw, err := os.ReadFile(userFile())
	if errors.Is(err, fs.ErrNotExist) {
		return LLM{}, nil
	} else if err != nil {
		return LLM{}, errors.Unwrap(err) // the caller names the file
	}
	text, err := decodeFile(raw)
	if err != nil {
		return LLM{}, err
	}
	var settings struct {
		LLM LLM `toml:"llm"`
	}
	err = toml.NewDecoder(strings.NewReader(string(text))).DisallowUnknownFields().Decode(&settings)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		err = &unknown.Errors[0]
	}
	if at, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := at.Position()
		return LLM{}, fmt.Errorf("line %d is at fault: %s", line, userFileForm)
	} else if err != nil {
		return LLM{}, errors.New(userFileForm)
	}
	return settings.LLM, nil
}

const userFileForm = "the file must be TOML, whose table [llm] has the strings url, model and key, and the number timeout_seconds"
