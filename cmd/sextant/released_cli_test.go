package main_test

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"sextant/engine/config"
)

var (
	// flagHelp matches a flag's shorthand, name, placeholder and default.
	flagHelp = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)( \S+)?  .*?(?:\(default (.+)\))?$`)
	// commandHelp matches the name of a command in a list of them.
	commandHelp = regexp.MustCompile(`(?m)^  (\w+) `)
)

// flags observes the flags in the help of a command, and of the commands under it.
func (o *observer) flags(command ...string) {
	help, _ := o.run(append(command, "--help")...)
	name := strings.Join(append([]string{"sextant"}, command...), " ")
	_, flags, _ := strings.Cut(help, "\nFlags:")
	for _, match := range flagHelp.FindAllStringSubmatch(flags, -1) {
		shorthand, flag, placeholder, fallback := match[1], match[2], match[3], match[4]
		kind := "no value"
		if placeholder != "" {
			kind = o.flagType(command, flag)
		}
		o.add("flag %s %s takes %s", name, flag, kind)
		if shorthand != "" {
			o.add("flag %s %s is also %s", name, flag, shorthand)
		}
		if fallback != "" {
			o.add("flag %s %s defaults to %s", name, flag, fallback)
		}
	}

	_, list, _ := strings.Cut(help, "\nAvailable Commands:")
	list, _, _ = strings.Cut(list, "\n\n")
	for _, match := range commandHelp.FindAllStringSubmatch(list, -1) {
		o.add("command %s %s", name, match[1])
		if match[1] != "completion" && match[1] != "help" { // their flags are cobra's
			o.flags(slices.Concat(command, match[1:])...)
		}
	}
}

// flagType finds a flag's type, which its help does not show, by the values that
// it parses.
func (o *observer) flagType(command []string, flag string) string {
	for _, probe := range [][2]string{{"word", "text"}, {"0.5", "a number"}, {"1", "an integer"}} {
		if _, code := o.run(append(command, flag, probe[0], "--help")...); code == 0 {
			return probe[1]
		}
	}
	return "a value of its own kind"
}

// commandLines between them reach every exit code, every value of a flag that
// takes a choice, and every JSON key. Each is run with --json.
var commandLines = []string{
	"index", "index --rebuild", "status", "status --scope auth", "status --scope missing", "status -C missing",
	"version", "no-such-command", "status --no-such-flag",

	"resolve refactor validate_token in auth/oauth.py --verbose --limit 1", "resolve token --min-confidence 1",
	"resolve -", "resolve --file PLAN.md --context login", "resolve zzzz", "resolve", "resolve --file missing",
	"resolve token --limit 0", "resolve token --min-confidence 2", "resolve token --type other",
	"resolve token --type add_feature", "resolve token --type refactor", "resolve token --type bug_fix",
	"resolve token --type test", "resolve token --type documentation", "resolve token --type unknown",

	"plan --file PLAN.md --verbose", "plan --file plan.json --limit 1", "plan token --min-confidence 1", "plan zzzz", "plan",

	"node Token", "node zzzz", "node validate_tokem", "node", "node Token --strategy other",
	"node Token --strategy prefer-source", "node Token --strategy first-match", "node Token --strategy strict",
	"node Token --strategy interactive --no-interactive",

	"deps Token --reverse --depth 2 --all", "deps api/routes.py --format tree", "deps api/routes.py --format mermaid",
	"deps zzzz", "deps validate_tokem", "deps Token --strategy strict", "deps Token --format other", "deps Token --depth 0",

	"impact", "impact auth/oauth.py --min-confidence 0", "impact --diff rename.diff --goal token --limit 1", "impact auth/oauth.py --tests",
	"impact --check --diff rename.diff",
	"impact --staged", "impact --base missing", "impact --diff missing", "impact auth/oauth.py --limit 0",
	"deps Token --reverse --kind calls,uses", "deps expired --reverse", "deps Token --kind other",

	"search token", "search zzzz", "search",
	"context validate_token in auth/oauth.py", "context zzzz", "context token --budget 0",
	"model pull " + servedModel, "model pull test/missing", "model pull a/b/c", "model",
}

// commands observes exit codes and JSON keys.
func (o *observer) commands() {
	for _, line := range commandLines {
		args := strings.Fields(line)
		out, code := o.run(append(args, "--json")...)
		o.add("exit code of %s is %d", line, code)
		var answer any
		if json.Unmarshal([]byte(out), &answer) == nil {
			o.addKeys("json "+args[0]+" ", answer)
		}
	}
}

// settings observes the settings and their defaults, and that a workspace file
// and an editor can set them all. Both refuse a key that they do not know.
func (o *observer) settings() {
	var all object
	must(o.t, json.Unmarshal([]byte(o.encode(config.Default())), &all))
	o.defaults("", all)

	features := maps.Clone(all["editor"].(object))
	delete(features, "languages")
	all["editor"].(object)["languages"] = object{"go": features}
	all["files"] = object{"exclude": []string{"*.snap"}, "tests": []string{"fakes/"}, "not_tests": []string{"tests.py"}, "max_size": 4096}
	o.trySettings("every key", all)
	o.trySettings("an unknown key", object{"resolve": object{"no_such_key": 1}})
	o.trySettings("model.path", object{"model": object{"enabled": false, "path": o.blog}})
	for key, choices := range map[string][]string{
		"nodes.strategy":    {"prefer-source", "interactive", "first-match", "strict"},
		"editor.definition": {"always", "text", "off"},
		"editor.references": {"always", "text", "off"},
	} {
		table, name, _ := strings.Cut(key, ".")
		for _, choice := range choices {
			o.trySettings(key+" = "+choice, object{table: object{name: choice}})
		}
	}
}

func (o *observer) defaults(prefix string, table object) {
	for key, value := range table {
		if inner, ok := value.(object); ok {
			o.defaults(prefix+key+".", inner)
			continue
		}
		o.add("setting %s%s defaults to %s", prefix, key, o.encode(value))
		if number, ok := value.(float64); ok && number == float64(int(number)) {
			table[key] = int(number) // so that TOML has 5, not 5.0
		}
	}
}

// trySettings observes whether an editor and a workspace file can give settings.
func (o *observer) trySettings(name string, settings object) {
	e, stop := o.serve()
	e.Initialize(object{"initializationOptions": object{"sextant": settings}})
	e.Run("status", object{}, nil)
	stop()
	o.add("settings from an editor with %s: accepted is %v", name, len(e.Received("window/showMessage")) == 0)

	text, err := toml.Marshal(settings)
	must(o.t, err)
	file := filepath.Join(o.root, ".sextant.toml")
	must(o.t, os.WriteFile(file, text, 0o666))
	_, code := o.run("status")
	o.add("settings from .sextant.toml with %s: exit code is %d", name, code)
	must(o.t, os.Remove(file))
}
