package cache

import (
	"path/filepath"

	"sextant/index/files"
)

// Each work tree keeps its last survey in a file of its own. Unlike the others it is
// replaced, but it is claimed as they are, so that it goes with its work tree.
const surveySuffix = ".survey"

// SurveyName returns the name of this work tree's survey.
func (c *Cache) SurveyName() string { return filepath.Join(c.dir, c.id+surveySuffix) }

// Survey returns what SaveSurvey has stored, or nil if that is gone or damaged.
func (c *Cache) Survey() *files.Survey {
	data, ok := readSealed(c.SurveyName())
	if !ok {
		return nil
	}
	return files.DecodeSurvey(data)
}

// SaveSurvey stores a survey for the next process.
func (c *Cache) SaveSurvey(s *files.Survey) error {
	if err := c.Claim(c.SurveyName(), nil); err != nil {
		return err
	}
	return c.writeSealed(c.SurveyName(), s.Encode())
}

// HasClaims reports whether this work tree has been indexed before.
func (c *Cache) HasClaims() bool { return len(c.list("."+c.id+claimSuffix)) > 0 }
