package node

import (
	"testing"

	"sextant/index"
)

func TestNamesAsLanguagesSpellThem(t *testing.T) {
	const archive = `
-- app/admin/story.rb --
class Admin::Story
  def save; end
  def save!; end
  def valid?; end
end
-- app/story.rb --
class Story; end
-- src/User.php --
<?php
namespace App\Models;
class User { static function find() {} }
-- lib/cart.ex --
defmodule Shop.Cart do
  def add(a), do: a
  def add(a, b, c \\ 0), do: a
  def empty?, do: true
end
`
	inArchive(t, archive, func(s *index.Snapshot) {
		for reference, want := range map[string]string{
			"Story":                     "cls:app/story.rb:Story",
			"Admin::Story":              "cls:app/admin/story.rb:Admin.Story",
			"Admin::Story#save":         "fn:app/admin/story.rb:Admin.Story.save",
			"Admin::Story#save!":        "fn:app/admin/story.rb:Admin.Story.save!",
			"save!":                     "fn:app/admin/story.rb:Admin.Story.save!",
			"valid?":                    "fn:app/admin/story.rb:Admin.Story.valid?",
			`App\Models\User`:           "cls:src/User.php:User",
			`\App\Models\User::find`:    "fn:src/User.php:User.find",
			`App\Models\User->find($a)`: "fn:src/User.php:User.find",
			`src\User.php`:              "mod:src/User.php",
			"Shop.Cart.add/1":           "fn:lib/cart.ex:Shop.Cart.add",
			"Shop.Cart.add/2":           "fn:lib/cart.ex:Shop.Cart.add#2",
			"add/3":                     "fn:lib/cart.ex:Shop.Cart.add#2",
			"empty?/0":                  "fn:lib/cart.ex:Shop.Cart.empty?",
			"Shop.Cart.add/4":           "",
		} {
			var got string
			if n := resolve(t, s, reference, Options{ExactOnly: true}).Node; n != nil {
				got = n.ID
			}
			if got != want {
				t.Errorf("%s is %q, want %q", reference, got, want)
			}
		}
	})
}

func TestOnlyOperatorsKeepTheirBrackets(t *testing.T) {
	for reference, want := range map[string]string{
		"Matrix::operator()": "Matrix::operator()",
		"operator<<":         "operator<<",
		"parse_operator()":   "parse_operator",
		"operators(x)":       "operators",
		"operator.add(a, b)": "operator.add",
		"apply(operator)":    "apply",
	} {
		if got := withoutArguments(reference); got != want {
			t.Errorf("%s is read as %s, want %s", reference, got, want)
		}
	}
}
