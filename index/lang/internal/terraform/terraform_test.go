package terraform_test

import (
	"testing"

	"sextant/index/lang"
	"sextant/index/lang/internal/langtest"
	"sextant/index/lang/internal/terraform"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, terraform.Languages(), langtest.Cases{
		Tests:  "tests/setup/main.tf",
		Source: "main.tf",
		Frames: map[string]lang.Frame{
			`│   on modules/net/main.tf line 12, in resource "aws_vpc" "this":`: {Path: "modules/net/main.tf", Line: 12},
		},
		Comments: map[string]string{"a.tf": "«# a»\nb = \"# c\" «// d»\n"},
	})
}
