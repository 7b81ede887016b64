package entry

import (
	"slices"
	"testing"
)

func FuzzManifests(f *testing.F) {
	for _, seed := range []string{
		`{"name": "shop", "main": "src/a.js", "bin": {"shop": "cli.js"}, "scripts": {"start": "node server.js"}}`,
		"[project.scripts]\nshop = \"shop.cli:main\"\n[[bin]]\nname = \"shop\"\npath = \"src/main.rs\"\n",
		"entry_points={'console_scripts': ['shop=shop.cli:main']}\nmodule example.com/shop\n",
		`<activity android:name=".Main"><action android:name="android.intent.action.MAIN"/></activity>`,
		"web: gunicorn shop.wsgi\nFROM python\nCMD [\"python\", \\\n \"app.py\"]\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, m := range manifests() {
			if first, second := m.read(text), m.read(text); !slices.Equal(first, second) {
				t.Errorf("as a %s, %q gives %v and then %v", m.name, text, first, second)
			}
		}
	})
}
