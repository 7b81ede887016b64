package python_test

import (
	"testing"

	"sextant/index/lang"
	"sextant/index/lang/internal/langtest"
	"sextant/index/lang/internal/python"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, python.Languages(), langtest.Cases{
		Tests:    "tests/a.py a/test_b.py b_test.py app/tests.py conftest.py",
		Source:   "latest.py django/test/client.py contests/a.py tests_util.py",
		Subjects: map[string]string{"tests/test_oauth.py": "oauth", "tests.py": "", "tests/helper.py": ""},
		Frames: map[string]lang.Frame{
			`File "C:\app\db.py", line 9, in go`: {Path: "C:/app/db.py", Line: 9, Function: "go", OutermostFirst: true},
			"tests/test_a.py:7: in test_b":       {Path: "tests/test_a.py", Line: 7, Function: "test_b", OutermostFirst: true},
			"The bug is in cart.py in total":     {},
		},
		Comments: map[string]string{"a.py": "s = '# no'  «# yes»\r\n"},
	})
}
