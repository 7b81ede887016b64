package speed

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// usualRoutes is as many routes as a large application has.
const usualRoutes = 1000

// A scaleStep is a command whose cost may grow with the routes, the keys and the callers.
type scaleStep struct {
	name string
	args []string
	// want is a part of the output, which shows that the work was done.
	want string
	// afterChange says that the step needs the application in its changed form.
	afterChange bool
}

func scaleSteps() []scaleStep {
	return []scaleStep{
		{name: "a cold index", args: []string{"index", "--rebuild"}, want: "Indexed"},
		{name: "a goal with a URL", args: []string{"resolve", "--json", "GET /api/orders/7/part42 fails"}, want: "URL matches"},
		{name: "a goal with a quoted text", args: []string{"resolve", "--json", `Reword "Part 42 of the order is late"`}, want: "quoted text"},
		{name: "the callers at depth 2", args: []string{"deps", "--json", "--reverse", "--depth=2", "charge"}, want: "part42"},
		{name: "the map", args: []string{"map", "--json"}, want: "/api"},
		{name: "the impact of breaking them all", args: []string{"impact", "--json"}, want: `"broken": true`, afterChange: true},
	}
}

// scale compares two made-up applications, of which one has ten times the other's routes, messages,
// settings and callers of one function.
func (b *bench) scale() error {
	const factor = 10
	usual, err := b.measureApplication(usualRoutes)
	if err != nil {
		return err
	}
	large, err := b.measureApplication(factor * usualRoutes)
	if err != nil {
		return err
	}
	for i, step := range scaleSteps() {
		name, from, to := "Ten times the routes, keys and callers: "+step.name, usual[i], large[i]
		err := b.printRatio(name, duration(from.took)+" → "+duration(to.took), to.took.Seconds()/from.took.Seconds(), "the time", factor)
		if err == nil && from.peak > 0 {
			err = b.printRatio(name+", peak memory", megabytes(from.peak)+" → "+megabytes(to.peak), float64(to.peak)/float64(from.peak), "the memory", factor)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// measureApplication returns the cost of each of the scaleSteps, as the median of three.
func (b *bench) measureApplication(routes int) (costs []usage, _ error) {
	dir := filepath.Join(b.temp, fmt.Sprint("application", routes))
	if err := writeApplication(dir, routes, false); err != nil {
		return nil, err
	}
	for _, args := range [][]string{{"init", "--quiet"}, {"add", "."}, {"commit", "--quiet", "--no-gpg-sign", "--no-verify", "--message=Start"}} {
		if err := b.git(append([]string{"-C", dir, "-c", "user.name=speed", "-c", "user.email=speed@example.com"}, args...)...); err != nil {
			return nil, err
		}
	}
	for _, step := range scaleSteps() {
		if step.afterChange {
			if err := writeApplication(dir, routes, true); err != nil {
				return nil, err
			}
		}
		var runs []usage
		for range 3 {
			cost, out, err := b.measure(dir, dir+"-cache", step.args...)
			if err != nil {
				return nil, err
			}
			if !strings.Contains(out, step.want) {
				return nil, fmt.Errorf("sextant %s: the answer lacks %s", strings.Join(step.args, " "), step.want)
			}
			runs = append(runs, cost)
		}
		costs = append(costs, medianUsage(runs))
	}
	return costs, nil
}

func (b *bench) git(args ...string) error {
	if out, err := exec.CommandContext(b.ctx, "git", args...).CombinedOutput(); err != nil {
		return fmt.Errorf("git: %w: %s", err, out)
	}
	return nil
}

// writeApplication writes a Flask server and its client. Each route has a request, a message and
// a setting, and calls the same function. The changed form breaks all but the settings, by editing
// three files.
func writeApplication(dir string, routes int, changed bool) error {
	const routesPerFile = 50
	function, prefix, section := "charge", "/api", "order"
	if changed {
		function, prefix, section = "bill", "/v2", "purchase"
	}
	texts := map[string]*strings.Builder{}
	add := func(name, format string, args ...any) {
		if texts[name] == nil {
			texts[name] = new(strings.Builder)
		}
		fmt.Fprintf(texts[name], format, args...)
	}
	add("shop/pay.py", "def %s(order):\n    return order\n", function)
	add("shop/app.py", "from flask import Flask\n\napp = Flask(__name__)\n")
	add("locales/en.json", "{%q: {\n", section)
	for i := range routes {
		file := i / routesPerFile
		server, client := fmt.Sprintf("shop/views%d.py", file), fmt.Sprintf("web/client%d.js", file)
		if i%routesPerFile == 0 {
			add("shop/app.py", "from shop.views%[1]d import views%[1]d\napp.register_blueprint(views%[1]d, url_prefix=%q)\n", file, prefix)
			add(server, "from flask import Blueprint, current_app\nfrom shop.pay import charge\n\nviews%[1]d = Blueprint(\"views%[1]d\", __name__)\n", file)
			add(client, "import { t } from 'i18next'\n")
		}
		add(server, "\n@views%d.get(\"/orders/<id>/part%[2]d\")\ndef part%[2]d(id):\n    return charge(id), current_app.config[\"LIMIT_%[2]d\"]\n", file, i)
		add(client, "\nexport async function showPart%[1]d(id) {\n  await fetch(`/api/orders/${id}/part%[1]d`)\n  return t('order.part%[1]d')\n}\n", i)
		add("locales/en.json", "  \"part%[1]d\": \"Part %[1]d of the order is late\",\n", i)
		add("config.py", "LIMIT_%[1]d = %[1]d\n", i)
	}
	add("locales/en.json", "  \"title\": \"Order\"\n}}\n")
	for name, text := range texts {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text.String()), 0o600)); err != nil {
			return err
		}
	}
	return nil
}
