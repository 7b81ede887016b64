package config

import (
	"encoding/json"
	"errors"
	"path/filepath"
)

// A Problem is a fault in one source of settings.
type Problem struct {
	// Message names the source and the key.
	Message string
	// File is "" for the editor's settings. Line is 0 if it is not known.
	File string
	Line int
}

// A Loader is [Load] for a program that keeps running. If the file or the editor's
// settings become invalid, it keeps using their last valid version, and the other source
// still applies. The zero value is ready for use.
type Loader struct {
	file     []byte
	settings json.RawMessage
}

// Load returns the settings to go on with, and what is wrong with them.
func (l *Loader) Load(rootDir string, settings json.RawMessage) (_ Config, problems []Problem) {
	if rootDir != "" {
		text, err := readFile(rootDir)
		if err == nil {
			err = new(Default()).applyFile(text)
		}
		if err == nil {
			l.file = text
		} else {
			file := filepath.Join(rootDir, FileName)
			at, _ := errors.AsType[lineError](err)
			problems = append(problems, Problem{file + ": " + err.Error(), file, at.line})
		}
	}

	cfg, err := l.over(settings)
	if err == nil {
		l.settings = settings
		return cfg, problems
	}
	problems = append(problems, Problem{Message: err.Error()})
	if cfg, err = l.over(l.settings); err != nil { // the last good settings conflict with the new file
		cfg, _ = l.over(nil)
	}
	return cfg, problems
}

// over applies the editor's settings to those of the last valid file.
func (l *Loader) over(settings json.RawMessage) (Config, error) {
	cfg := Default()
	if err := cfg.applyFile(l.file); err != nil {
		return Default(), err
	}
	return cfg.withSettings(settings)
}
