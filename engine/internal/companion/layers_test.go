package companion

import (
	"slices"
	"strings"
	"testing"

	"sextant/engine/internal/repotest"
	"sextant/index"
	"sextant/index/lang"
)

const garage = `
-- api/routes.py --
from fastapi import FastAPI
from api.cars import list_cars
app = FastAPI()
app.add_api_route("/api/cars", list_cars, methods=["GET"])
-- api/cars.py --
class Car:
    fuel_level: int
    top_speed: int

def list_cars(request):
    return render(request, "cars/list.html")
-- templates/cars/list.html --
<ul class="car-list">
<li data-x="top-speed">
-- api/trips.py --
class Trip:
    start_time: int
    end_time: int
    car_id: int
    toll_cost: int
-- web/trip.ts --
export interface Trip { startTime: number; endTime: number; carId: number }
-- web/cars.css --
.car-list { margin: 0 }
-- web/cars.ts --
axios.get('/api/cars')
show(car.fuelLevel, t('car.title'))
show(t('car.speed'))
-- web/locales/en.json --
{"car": {
  "title": "Cars"
}}
`

// editOf returns a source whose one added line has some text.
func editOf(s *index.Snapshot, path, part string) Source {
	f, _ := s.Lookup(path)
	raw, _ := s.Text(f)
	text := string(raw)
	at := strings.Index(text, part)
	start, end := strings.LastIndexByte(text[:at], '\n')+1, at+strings.IndexByte(text[at:], '\n')+1
	source := Source{File: f, Weight: 1, Edit: &Edit{Added: text[start:end], Around: text[:start] + text[end:], Spans: []Span{{start, end}}}}
	if def := slices.IndexFunc(s.Defs(f), func(d lang.Def) bool { return d.Start <= at && at < d.End }); def >= 0 {
		source.Defs = []int{def}
	}
	return source
}

func TestAChangeLeadsToItsOtherLayers(t *testing.T) {
	repotest.New(t, garage).View(func(s *index.Snapshot) error {
		for _, c := range []struct {
			signal               *Signal
			edited, line, expect string
		}{
			{KeyUsers, "web/locales/en.json", "Cars", "web/cars.ts reads `car.title`, which en.json provides"},
			{KeyUsers, "api/routes.py", "/api/cars", "web/cars.ts requests `GET /api/cars`, which routes.py provides"},
			{Clients, "api/cars.py", "return", "web/cars.ts requests `GET /api/cars`, which cars.py handles"},
			{Routes, "api/cars.py", "return", "api/routes.py leads `GET /api/cars` to `list_cars`"},
			{Routes, "api/routes.py", "/api/cars", "api/cars.py handles `GET /api/cars`, which routes.py declares"},
			{UsedKeys, "web/cars.ts", "car.title", "web/locales/en.json provides `car.title`, which cars.ts reads"},
			{Renders, "templates/cars/list.html", "<li", "api/cars.py renders `cars/list.html`, which is list.html"},
			{LacksKey, "web/cars.ts", "car.speed", "web/locales/en.json has no `car.speed`, which cars.ts reads beside `car.title`"},
			{SpellsField, "api/cars.py", "top_speed", "templates/cars/list.html spells `top-speed`, as cars.py does"},
			{NearFields, "api/cars.py", "top_speed", "web/cars.ts spells `fuel_level`, which cars.py declares beside the new `top_speed`"},
			{AllFields, "api/trips.py", "toll_cost", "web/trip.ts spells 3 of the 3 other fields of `Trip`, which gains `toll_cost`"},
			{NearHyphens, "templates/cars/list.html", "<li", "web/cars.css spells `car-list`, which is next to the change in list.html"},
			{ForeignWords, "web/cars.ts", "fuelLevel", "api/cars.py spells `fuelLevel` in another language"},
			{ForeignNear, "web/cars.ts", "axios", "api/cars.py spells `fuelLevel`, which is next to the change, in another language"},
		} {
			opts := Quick
			opts.Signals = []*Signal{c.signal}
			found, err := Find(t.Context(), s, []Source{editOf(s, c.edited, c.line)}, opts)
			if err != nil {
				return err
			}
			var got []string
			for _, f := range found {
				if clue := f.Readings[0].Clue; clue != nil {
					got = append(got, f.Path+" "+clue.String())
				}
			}
			if !slices.Equal(got, []string{c.expect}) {
				t.Errorf("%s from %s: got %q, want %q", c.signal.Name, c.edited, got, c.expect)
			}
		}
		return nil
	})
}
