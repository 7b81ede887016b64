package entry

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"sextant/engine/answer"
	"sextant/engine/internal/lazy"
	"sextant/index"
	"sextant/index/lang"
	"sextant/index/terms"
)

// A convention makes entry points of the files that have a path, a text, or both.
type convention struct {
	// path is a glob for the end of a path or, if it starts with a slash, for all of it.
	path string
	// clue finds the files to try without a look at all of them. It is a part of the path or,
	// if it starts with a space, a word of the text. With none, those at the root are tried.
	clue string
	// holds, if set, is a pattern that the text must have. It places the entry point.
	holds    string
	kind     string
	strength strength
	why      answer.Word
}

const pythonGuard = `^if __name__ == .__main__.`

func conventions() []convention {
	return []convention{
		{"__main__.py", "__main__", "", program, plain, "__main__.py"},
		{"manage.py", "manage.py", `execute_from_command_line`, server, framed, "Django"},
		{"{wsgi,asgi}.py", "sgi.py", `^(?:application|app)\b.*=`, server, plain, "WSGI or ASGI"},
		{"*.py", " FastAPI", `^\w+(?:: \w+)? = FastAPI\(`, server, plain, "FastAPI"},
		{"*.py", " Flask", `^\w+(?:: \w+)? = Flask\(|^def create_app\(`, server, plain, "Flask"},
		{"{main,app,cli,run,server}.py", ".py", pythonGuard, program, weak, "script"},
		{"management/commands/*.py", "management/commands/", `^class Command\b`, command, minor, "Django"},
		{"*.py", " celery", `^@(?:shared_task|\w+\.task)\b`, job, minor, "Celery"},

		{"config.ru", "config.ru", "", server, framed, "Rack"},
		{"bin/*", "bin/", `\A#!.*ruby(?s:.*)(?:CLI|Cli|Runner)\b`, program, weak, "executable"},
		{"exe/*", "exe/", `\A#!`, program, declared, "executable"},
		{"app/{jobs,workers,sidekiq}/**/*.rb", "app/", `^\s*def perform\b`, job, minor, "Active Job or Sidekiq"},
		{"lib/tasks/**/*.rake", ".rake", "", command, minor, "Rake"},

		{"{public,web}/index.php", "index.php", "", server, framed, "front controller"},
		{"artisan", "artisan", `\A#!`, program, plain, "Laravel"},
		{"bin/console", "bin/console", `\A#!.*php`, program, plain, "Symfony"},
		{"{Console/Commands,Command}/**/*.php", "/Command", `^(?:final )?class \w+ extends \w*Command\b`, command, minor, "console command"},
		{"*.php", " ShouldQueue", `^(?:final )?class .* implements .*ShouldQueue\b`, job, minor, "Laravel"},

		{"*.ex", " Application", `^\s*use Application\b`, app, framed, "OTP application"},
		{"endpoint.ex", "endpoint.ex", `^\s*use Phoenix\.Endpoint\b`, server, plain, "Phoenix"},
		{"mix/tasks/**/*.ex", "mix/tasks/", `^\s*use Mix\.Task\b`, command, minor, "Mix"},
		{"*.ex", " Oban", `^\s*use Oban\.(?:Pro\.)?Worker\b`, job, minor, "Oban"},

		{"*.{java,kt}", " SpringBootApplication", `^@SpringBootApplication\b`, server, framed, "Spring Boot"},
		{"*.{java,kt}", " Scheduled", `^\s*@Scheduled\(`, job, minor, "Spring"},
		{"*.{java,kt}", " CoroutineWorker", `\) *: *CoroutineWorker\(`, job, minor, "WorkManager"},
		{"*.scala", " App", `^object \w+ extends (?:App|IOApp|ZIOAppDefault)\b|^@main\b`, program, plain, "main object"},
		{"Program.cs", "Program.cs", "", program, plain, "Program.cs"},
		{"*.cs", " BackgroundService", `\bclass \w+.*: .*\bBackgroundService\b`, job, minor, "hosted service"},

		{"*.swift", " main", `^@(?:main|UIApplicationMain|NSApplicationMain)\b(?s:.*?)(?:: *App\b|ApplicationDelegate)`, app, framed, "@main"},
		{"*.swift", " main", `^@main\b`, program, plain, "@main"},
		{"main.{swift,m}", "main.", "", program, plain, "main file"},
		{"lib/main.dart", "main.dart", `\bmain\(`, app, framed, "Flutter"},
		{"bin/*.dart", ".dart", `\bmain\(`, program, plain, "main function"},

		{"src/lib.rs", "lib.rs", "", library, weak, "Cargo"},
		{"{src/,}main.{ts,tsx,js,jsx}", "main.", `\bNestFactory\.create`, server, framed, "NestJS"},
		{"{main,index}.{ts,tsx,js,jsx}", "src/", `\b(?:createApp|createRoot|hydrateRoot|bootstrapApplication|ReactDOM\.render|new Vue)\(`, app, plain, "web app"},
		{"{app,server,main,index}.{js,mjs,ts}", " listen", `^\w+\.listen\(`, server, plain, "listens on a port"},
		{"/{app,server}.{js,mjs,ts}", "", "", server, weak, "name"},
		{"app.vue", "app.vue", "", app, plain, "Nuxt"},
		{"{app/layout,pages/_app}.{tsx,jsx,js}", "app", "", app, plain, "Next.js"},
		{"src/routes/+layout.svelte", "+layout", "", app, plain, "SvelteKit"},
		{"src/hooks.server.{ts,js}", "hooks.server", "", server, plain, "SvelteKit"},
	}
}

// maxTried is the most files that one convention reads. It was chosen by eye.
const maxTried = 400

func (d *finder) conventions() {
	for _, c := range conventions() {
		var holds *regexp.Regexp
		for _, f := range d.candidates(c) {
			line := 1
			if c.holds != "" {
				if holds == nil {
					holds = regexp.MustCompile("(?m)" + c.holds)
				}
				if line = lineOf(holds, d.text(f)); line == 0 {
					continue
				}
			}
			d.add(f, answer.EntryPoint{Kind: c.kind, Line: line, Why: c.why}, c.strength)
		}
	}
}

// candidates returns the files with a convention's clue and its path, by path.
func (d *finder) candidates(c convention) (found []index.FileID) {
	if word, inText := strings.CutPrefix(c.clue, " "); inText {
		for _, p := range d.s.Postings(terms.Whole(word)) {
			found = append(found, p.File)
		}
	} else if c.clue == "" {
		found = d.s.InDir("")
	} else {
		found = d.s.PathsContaining(c.clue)
	}
	glob, isWhole := strings.CutPrefix(c.path, "/")
	if !isWhole {
		glob = "**/" + glob
	}
	found = slices.DeleteFunc(found, func(f index.FileID) bool {
		return !doublestar.MatchUnvalidated(glob, d.s.Path(f)) || !d.counts(f)
	})
	return d.s.SortByPath(found)[:min(len(found), maxTried)]
}

// lineOf returns the line on which a pattern first matches, or 0.
func lineOf(pattern *regexp.Regexp, text string) int {
	at := pattern.FindStringIndex(text)
	if at == nil {
		return 0
	}
	return 1 + strings.Count(text[:at[0]], "\n")
}

// mainFunctions finds the programs of the languages that start at a function called main.
func (d *finder) mainFunctions() {
	hits := slices.DeleteFunc(d.s.Defining("main"), func(hit index.NameHit) bool { return !hit.Kind.IsFunc() || hit.Test || !d.counts(hit.File) })
	slices.SortFunc(hits, func(a, b index.NameHit) int { return a.Def - b.Def })
	guard := lazy.Regexp("(?m)" + pythonGuard)
	for _, hit := range hits {
		def, file := d.s.AllDefs(hit.File)[hit.Def], d.s.Path(hit.File)
		isMain, s := def.Name == "main" && def.Owner == "", plain
		switch d.s.Language(hit.File).Name {
		case "go":
			isMain = isMain && lang.DecodeHeader(d.s.Links(hit.File)).Package == "main"
		case "rust":
			isMain = isMain && path.Base(file) != "build.rs"
		case "java", "scala", "kotlin":
			isMain = def.Name == "main"
		case "csharp":
			isMain = def.Name == "Main"
		case "python":
			isMain, s = isMain && guard().MatchString(d.text(hit.File)), weak
		case "c", "cpp":
		default:
			isMain = false
		}
		if isMain {
			d.add(hit.File, answer.EntryPoint{Kind: program, Line: def.Line, Why: "main function"}, s)
		}
	}
}
