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

// assign stores a decoded TOML or JSON value in the setting called key, and
// leaves alone what the value does not mention. One walk serves both formats,
// so that they accept the same keys and complain in the same words.
func assign(setting reflect.Value, value any, key, bounds string) error {
	if value == nil {
		return nil // JSON's way to say "not set"
	}
	switch setting.Kind() {
	case reflect.Pointer:
		setting.Set(reflect.New(setting.Type().Elem()))
		return assign(setting.Elem(), value, key, bounds)
	case reflect.Struct, reflect.Map:
		return assignTable(setting, value, key)
	case reflect.Slice:
		return assignList(setting, value, key)
	case reflect.Bool:
		return assignAs[bool](setting, value, key, "true or false")
	case reflect.String:
		return assignAs[string](setting, value, key, "a string")
	}
	return assignNumber(setting, value, key, bounds)
}

func assignAs[T any](setting reflect.Value, value any, key, want string) error {
	if _, ok := value.(T); !ok {
		return mismatch(key, want, value)
	}
	setting.Set(reflect.ValueOf(value))
	return nil
}

func assignNumber(setting reflect.Value, value any, key, bounds string) error {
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
	inRange := low <= number && number <= high
	switch {
	case setting.CanFloat() && inRange:
		setting.SetFloat(number)
	case setting.CanFloat():
		return mismatch(key, "a number from "+from+" to "+to, value)
	case inRange && number == math.Trunc(number):
		setting.SetInt(int64(number))
	default:
		return mismatch(key, "a whole number from "+from+" to "+to, value)
	}
	return nil
}

func assignList(setting reflect.Value, value any, key string) error {
	items, ok := value.([]any)
	if !ok && !isEmpty(value) {
		return mismatch(key, "a list of strings", value)
	}
	setting.Set(reflect.MakeSlice(setting.Type(), len(items), len(items)))
	for i, item := range items {
		if err := assign(setting.Index(i), item, key, ""); err != nil {
			return err
		}
	}
	return nil
}

func assignTable(setting reflect.Value, value any, key string) error {
	table, ok := value.(map[string]any)
	if !ok && !isEmpty(value) {
		return mismatch(key, "a table", value)
	}
	assignEntry := assignField
	if setting.Kind() == reflect.Map {
		assignEntry = assignElement
	}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		if err := assignEntry(setting, name, table[name], strings.TrimPrefix(key+"."+name, ".")); err != nil {
			return err
		}
	}
	return nil
}

func assignField(setting reflect.Value, name string, value any, key string) error {
	var known []string
	for _, field := range reflect.VisibleFields(setting.Type()) {
		if field.Anonymous {
			continue
		}
		fieldName, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if fieldName == name {
			return assign(setting.FieldByIndex(field.Index), value, key, field.Tag.Get("range"))
		}
		known = append(known, fieldName)
	}
	return fmt.Errorf("%s: unknown key; the keys here are %s", key, strings.Join(known, ", "))
}

func assignElement(setting reflect.Value, name string, value any, key string) error {
	if setting.IsNil() {
		setting.Set(reflect.MakeMap(setting.Type()))
	}
	element := reflect.New(setting.Type().Elem()).Elem()
	if earlier := setting.MapIndex(reflect.ValueOf(name)); earlier.IsValid() {
		element.Set(earlier)
	}
	err := assign(element, value, key, "")
	setting.SetMapIndex(reflect.ValueOf(name), element)
	return err
}

// isEmpty accepts an empty list for an empty table and the reverse, because
// Lua cannot tell them apart.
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
	return fmt.Errorf("%s: want %s, not %s", key, want, got)
}
