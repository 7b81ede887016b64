package php_test

import (
	"testing"

	"sextant/index/lang"
	"sextant/index/lang/internal/langtest"
	"sextant/index/lang/internal/php"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, php.Languages(), langtest.Cases{
		Tests:    "tests/Pest.php src/Mailer/Tests/Fake.php UserTest.php LoginCest.php",
		Source:   "app/Contest.php app/Testimonial.php",
		Subjects: map[string]string{"tests/Unit/UserTest.php": "User"},
		Frames: map[string]lang.Frame{
			`#0 /srv/app/Cart.php(42): App\Money->add()`:                     {Path: "/srv/app/Cart.php", Line: 42},
			`#1 C:\My Site\Cart.php(7): {closure}()`:                         {Path: "C:/My Site/Cart.php", Line: 7},
			"/srv/tests/CartTest.php:19":                                     {Path: "/srv/tests/CartTest.php", Line: 19},
			"at tests/Unit/CartTest.php:8":                                   {Path: "tests/Unit/CartTest.php", Line: 8},
			"PHP Warning:  Undefined variable $a in /srv/a.php on line 3":    {Path: "/srv/a.php", Line: 3},
			"PHP Fatal error:  Uncaught Error: not in stock in /srv/a.php:9": {Path: "/srv/a.php", Line: 9},
			"The bug is in Cart.php:12":                                      {},
		},
		Comments: map[string]string{"a.php": "// a\n<?php «# TODO b»\n$c = '// d'; «// e»\n«/** f */»\n"},
	})
}

func TestBladeTemplatesAreNotCode(t *testing.T) {
	if l := lang.Detect("resources/views/cart.blade.php"); l.IsCode() {
		t.Errorf("a template is parsed as %s", l.Name)
	}
}
