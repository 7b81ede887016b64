package javascript

import (
	"bytes"
	"encoding/json"
	"iter"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
)

// maxJSONBrackets is far more than a manifest has, and was chosen by eye.
const maxJSONBrackets = 100_000

// parseJSON parses JSON with comments, and keeps the order of keys. A broken file
// reads as null.
func parseJSON(text []byte) hujson.Value {
	// hujson recurses without a limit.
	if bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) <= maxJSONBrackets {
		if value, err := hujson.Parse(append(bytes.Clone(text), '\n')); err == nil {
			value.Standardize()
			return value
		}
	}
	return hujson.Value{Value: hujson.Literal("null")}
}

func decodeJSON(parsed hujson.Value) (value any) {
	_ = json.Unmarshal(parsed.Pack(), &value) // it fails only for what is nested absurdly deep
	return value
}

// members yields the members of an object as they are written.
func members(value hujson.Value) iter.Seq2[string, hujson.Value] {
	return func(yield func(string, hujson.Value) bool) {
		if object, ok := value.Value.(*hujson.Object); ok {
			for _, m := range object.Members {
				if name, ok := m.Name.Value.(hujson.Literal); ok && !yield(name.String(), m.Value) {
					return
				}
			}
		}
	}
}

// forRequire ends the key of a package's setting as CommonJS sees it.
const forRequire = " for require"

func readPackageJSON(text []byte) facts.Header {
	parsed := parseJSON(text)
	file := decodeJSON(parsed)
	var h facts.Header
	h.Package, _ = rule.ValueAt(file, "name").(string)
	add := func(key, from string, value hujson.Value) {
		imported, required := conditionalTargets(value, "import"), conditionalTargets(value, "require")
		if rule.AddSetting(&h, key, from, imported...); !slices.Equal(imported, required) {
			rule.AddSetting(&h, key+forRequire, from, required...)
		}
	}
	rule.AddSetting(&h, "exports", ".", rule.StringsIn(rule.ValueAt(file, "source"))...)
	for key, value := range members(parsed) {
		if key != "exports" && key != "imports" {
			continue
		}
		bySubpath := false
		for subpath, targets := range members(value) {
			if bySubpath = key == "imports" || strings.HasPrefix(subpath, "."); bySubpath {
				add(key, subpath, targets)
			}
		}
		if !bySubpath && key == "exports" {
			add(key, ".", value)
		}
	}
	for _, key := range []string{"module", "main", "types", "typings"} {
		rule.AddSetting(&h, "exports", ".", rule.StringsIn(rule.ValueAt(file, key))...)
	}
	tools{&h}.readPackageTools(file)
	return h
}

// conditionalTargets lists the paths in an entry of exports or imports. First come
// those that Node would take, in the order written. The rest follow, since the
// first may be build output that is not there.
func conditionalTargets(entry hujson.Value, loader string) []string {
	var met, unmet []string
	var visit func(value hujson.Value, isMet bool)
	visit = func(value hujson.Value, isMet bool) {
		switch v := value.Value.(type) {
		case hujson.Literal:
			if v.Kind() == '"' && isMet {
				met = append(met, v.String())
			} else if v.Kind() == '"' {
				unmet = append(unmet, v.String())
			}
		case *hujson.Array:
			for _, element := range v.Elements {
				visit(element, isMet)
			}
		}
		for condition, inner := range members(value) {
			visit(inner, isMet && slices.Contains([]string{loader, "node", "module-sync", "default"}, condition))
		}
	}
	visit(entry, true)
	return append(met, unmet...)
}
