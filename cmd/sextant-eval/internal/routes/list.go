// Package routes compares the routes that Sextant finds, and the requests that lead to them, with
// a list that comes from elsewhere: a framework's own, or a project's description of its API.
package routes

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A Listed is one route of a list.
type Listed struct {
	// Method is one method of HTTP, or "ANY".
	Method string `json:"method"`
	// Path has its parameters in braces.
	Path string `json:"path"`
	// Handler, if known, is the end of the handler's qualified name.
	Handler string `json:"handler"`
	// Clients, if known, are places that request the route, as "PATH:LINE".
	Clients []string `json:"clients"`
}

func (l Listed) String() string { return l.Method + " " + l.Path }

// ReadList reads a Listed from each line of a text, or else a description in OpenAPI's JSON.
func ReadList(text []byte) (list []Listed, err error) {
	var description struct {
		BasePath string
		Paths    map[string]map[string]json.RawMessage
	}
	if json.Unmarshal(text, &description) == nil && description.Paths != nil {
		for _, path := range slices.Sorted(maps.Keys(description.Paths)) {
			for method := range strings.FieldsSeq("get post put patch delete") {
				if description.Paths[path][method] != nil {
					list = append(list, Listed{Method: strings.ToUpper(method), Path: description.BasePath + path})
				}
			}
		}
		return list, nil
	}
	for d := json.NewDecoder(bytes.NewReader(text)); ; {
		var l Listed
		if err := d.Decode(&l); errors.Is(err, io.EOF) && list != nil {
			return list, nil
		} else if err != nil {
			return nil, fmt.Errorf("route %d: %w", len(list)+1, err)
		} else if l.Method == "" || !strings.HasPrefix(l.Path, "/") {
			return nil, fmt.Errorf("route %d needs a method, and a path that starts with a slash", len(list)+1)
		}
		list = append(list, l)
	}
}

var parameter = regexp.MustCompile(`\{[^}]*\}`)

// shape returns what two spellings of one route have in common.
func shape(method, path string) string {
	return method + " " + parameter.ReplaceAllString(strings.TrimSuffix(path, "/"), "{}")
}
