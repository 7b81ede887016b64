package lang

import (
	"strings"
	"testing"
)

func TestDetect(t *testing.T) {
	for path, want := range map[string]string{
		"a/b.py": "python", "B.PY": "python", "a.d.ts": "typescript", "a.tsx": "tsx", "a.cjs": "javascript",
		"a.h": "c", "a.hpp": "cpp", "x/go.mod": "go.mod", "tsconfig.base.json": "tsconfig", "data.json": "text",
		"App.csproj": "csproj", "Cargo.toml": "cargo", "README.md": "markdown", "Makefile": "text", "": "text",
	} {
		if got := Detect(path).Name; got != want {
			t.Errorf("Detect(%q) = %s, want %s", path, got, want)
		}
	}
	if !Detect("docs/intro.txt").IsProse() || Detect("CMakeLists.txt").IsProse() {
		t.Error("a .txt file is prose unless a tool owns its name")
	}
}

func TestIsTest(t *testing.T) {
	tests := words(`tests/a.py a/test_b.py b_test.py app/tests.py conftest.py src/__tests__/a.ts test/a.js
		a.test.tsx a.spec.mjs a.test-d.ts a.spec-d.tsx a_test.go x/testdata/a.go m/src/test/java/A.java FooTest.java FooTests.java
		Pay.Tests/A.cs UnitTests/A.cs FooTests.cs tests/a.rs a_test.rs test/a.c test_a.cpp a_test.cc
		a_unittest.cc tests/data.json`)
	source := words(`latest.py django/test/client.py contests/a.py tests_util.py a.ts testing/a.ts protest.js
		test.go tests/a.go Contest.java src/main/test/A.java Contests/A.cs Test.cs src/test.rs attest.c`)
	for path := range tests {
		if !Detect(path).IsTest(path) {
			t.Errorf("%s is a test", path)
		}
	}
	for path := range source {
		if Detect(path).IsTest(path) {
			t.Errorf("%s is source", path)
		}
	}
}

func TestTestSubject(t *testing.T) {
	for pair := range words(`tests/test_oauth.py=oauth oauth_test.go=oauth FooTests.cs=Foo FooTest.java=Foo
		user.service.spec.ts=user.service a_unittest.cc=a tests.py= tests/helper.py=`) {
		path, want, _ := strings.Cut(pair, "=")
		if got := Detect(path).TestSubject(path); got != want {
			t.Errorf("TestSubject(%q) = %q, want %q", path, got, want)
		}
	}
}
