package shell_test

import (
	"testing"

	"sextant/index/lang"
	"sextant/index/lang/internal/langtest"
	"sextant/index/lang/internal/shell"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, shell.Languages(), langtest.Cases{
		Tests:    "test_deploy.sh test/run.sh",
		Source:   "latest.sh",
		Subjects: map[string]string{"deploy_test.sh": "deploy"},
		Frames:   map[string]lang.Frame{"./bin/deploy.sh: line 7: rsync: command not found": {Path: "./bin/deploy.sh", Line: 7}},
		Comments: map[string]string{"a.sh": "echo \"# a\" $# «# b»\n"},
	})
}
