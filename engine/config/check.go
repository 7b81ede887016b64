package config

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// check compares a decoded TOML or JSON value with the type and the bounds of the
// setting called key. Its errors say what is allowed, which the decoder's do not.
// It returns the value with each empty list or table in the form that the setting
// has, because Lua cannot tell the two apart.
func check(value any, setting reflect.Type, key, bounds string) (any, error) {
	if value == nil {
		return nil, nil // JSON's way to say "not set"
	}
	var ok bool
	var want string
	switch setting.Kind() {
	case reflect.Pointer:
		return check(value, setting.Elem(), key, bounds)
	case reflect.Struct, reflect.Map:
		return checkTable(value, setting, key)
	case reflect.Slice:
		return checkStrings(value, key)
	case reflect.Bool:
		_, ok = value.(bool)
		want = "true or false"
	case reflect.String:
		_, ok = value.(string)
		want = "a string"
	default:
		ok, want = checkNumber(value, bounds, setting.Kind() != reflect.Float64)
	}
	if !ok {
		return nil, mismatch(key, want, value)
	}
	return value, nil
}

func checkNumber(value any, bounds string, whole bool) (ok bool, want string) {
	number := math.NaN()
	switch value := value.(type) {
	case int64:
		number = float64(value)
	case float64:
		number = value
	}
	from, to, _ := strings.Cut(bounds, ",")
	low, _ := strconv.ParseFloat(from, 64)
	high, _ := strconv.ParseFloat(to, 64)
	ok = low <= number && number <= high
	if whole {
		return ok && number == math.Trunc(number), "a whole number from " + from + " to " + to
	}
	return ok, "a number from " + from + " to " + to
}

func checkStrings(value any, key string) (any, error) {
	items, ok := value.([]any)
	if !ok && !isEmpty(value) {
		return nil, mismatch(key, "a list of strings", value)
	}
	list := make([]string, len(items))
	for i, item := range items {
		if list[i], ok = item.(string); !ok && item != nil {
			return nil, mismatch(key, "a string", item)
		}
	}
	return list, nil
}

func checkTable(value any, setting reflect.Type, key string) (any, error) {
	if isEmpty(value) {
		return nil, nil
	}
	table, ok := value.(map[string]any)
	if !ok {
		return nil, mismatch(key, "a table", value)
	}
	checked := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		key := joinKey(key, name)
		entry, bounds, err := entryOf(setting, name)
		if err != nil {
			return nil, keyError{key, err}
		}
		if table[name] == nil {
			continue // in a map, it would be an entry with an empty value
		}
		if checked[name], err = check(table[name], entry, key, bounds); err != nil {
			return nil, err
		}
	}
	return checked, nil
}

// entryOf returns the type and the bounds of what a struct or a map holds under a key.
func entryOf(table reflect.Type, name string) (entry reflect.Type, bounds string, err error) {
	if table.Kind() == reflect.Map {
		return table.Elem(), "", nil
	}
	var known []string
	for _, field := range reflect.VisibleFields(table) {
		if field.Anonymous {
			continue
		}
		fieldName, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if fieldName == name {
			return field.Type, field.Tag.Get("range"), nil
		}
		known = append(known, fieldName)
	}
	return nil, "", fmt.Errorf("unknown key; the keys here are %s", strings.Join(known, ", "))
}

func isEmpty(value any) bool {
	v := reflect.ValueOf(value)
	return (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0
}

func mismatch(key, want string, value any) error {
	got := fmt.Sprint(value)
	switch value.(type) {
	case string:
		got = fmt.Sprintf("%.60q", value)
	case []any:
		got = "a list"
	case map[string]any:
		got = "a table"
	}
	if key == "" {
		return fmt.Errorf("want %s, not %s", want, got)
	}
	return badKey(key, "want %s, not %s", want, got)
}
