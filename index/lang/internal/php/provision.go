package php

import "sextant/index/lang/internal/provision"

var provided = provision.Rules{
	Dynamic:              true,
	InheritsConstructors: true,
	Universal:            "__construct class cases from tryFrom",
	Conforms:             "implements",
	Overrides:            "Override]",
	Super:                "parent",
	Hooks:                "__call __callStatic __get",
	Guards:               "function_exists class_exists interface_exists trait_exists method_exists property_exists defined",
	Private:              "private",
}
