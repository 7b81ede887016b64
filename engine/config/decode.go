package config

import (
	"reflect"

	"github.com/go-viper/mapstructure/v2"
)

// decode stores a value that has passed check in the settings that target points
// at. It leaves alone what the value does not mention.
func decode(value, target any) error {
	decoder, err := mapstructure.NewDecoder(&mapstructure.DecoderConfig{
		Result: target, TagName: "json", Squash: true, DecodeHook: mergeLanguages,
	})
	if err != nil {
		return err
	}
	return decoder.Decode(value)
}

// mergeLanguages adds a language's settings to those from an earlier source. The decoder
// alone would replace the whole entry of the map.
func mergeLanguages(from, to reflect.Value) (any, error) {
	earlier, ok := to.Interface().(map[string]Overrides)
	if !ok {
		return from.Interface(), nil
	}
	merged := map[string]Overrides{}
	for language, value := range from.Interface().(map[string]any) {
		overrides := earlier[language]
		if err := decode(value, &overrides); err != nil {
			return nil, err
		}
		merged[language] = overrides
	}
	return merged, nil
}
