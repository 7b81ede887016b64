package spelling

import (
	"slices"
	"testing"
)

func TestANameIsFoundInEveryStyleAndOnlyWhole(t *testing.T) {
	name, _ := Of("FuelLevel")
	text := `car->fuel_level --fuel-level=3 FUEL_LEVEL _fuelLevel; low-fuel-level fuel_levels fuel level maxFuelLevel "fuel-level-"`
	var got []string
	for offset, written := range name.In(text) {
		got = append(got, text[offset:offset+len(written)])
	}
	if want := []string{"fuel_level", "fuel-level", "FUEL_LEVEL", "_fuelLevel", "fuel-level"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyAnIdentifierIsAName(t *testing.T) {
	for text, want := range map[string]bool{"fuel-level": true, "größe": true, "": false, "x": false, "__": false, "==": false, "Fuel level": false} {
		if _, got := Of(text); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
