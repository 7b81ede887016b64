package todo

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sextant/index/lang"
)

func TestFind(t *testing.T) {
	for _, test := range []struct {
		path, text string
		want       []string // "text" or "text | context"
	}{
		{"a.py", "# TODO: validate tokens\nx = 1\n", []string{"validate tokens"}},
		{"a.py", "x = 1  # FIXME retry refunds\n# another matter\n", []string{"retry refunds"}},
		{"a.py", strings.Repeat("# old\n", 300) + "# TODO: prune\n# these\n\n# apart\nx = 'TODO: no'\n", []string{"prune these"}},
		{"a.py", "x = 'TODO: in a string'\n# a TODO list\n# TODO\nTODO = 1\n# TODOS: no\n", nil},
		{"a.go", "package a\n// TODO(ana): cache the\n// exchange rates\n//\n// Rate is a rate.\n", []string{"cache the exchange rates"}},
		{"a.go", "package a\n// Slow. TODO: use a heap\n// GOAL: 支持退款\n", []string{"use a heap", "支持退款"}},
		{"a.c", "/*\n * TODO:\n *   free the buffer\n */\nint x; /* FIXME - overflow */ int y;\n", []string{"free the buffer", "overflow"}},
		{"a.py", "# TODO: cache rates\n# Copyright 2020 Ana\n# TODO: log\n# -*- coding: utf-8 -*-\n", []string{"cache rates", "log"}},
		{"a.go", "// TODO: cache rates\n// SPDX-License-Identifier: MIT\n// TODO: log\n//go:build unix\npackage a\n", []string{"cache rates", "log"}},
		{"a.js", "// TODO: cache rates\n/* Rates 1.0\n */\n// TODO: log\n// © Ana\n// TODO: sum\n// Licensed to the ASF\n", []string{"cache rates", "log", "sum"}},
		{"a.rb", "# TODO: update the\n# copyright year, and the\n# license page\n", []string{"update the copyright year, and the license page"}},
		{"deploy.sh", "echo TODO: no\n# TODO: rotate keys\nrun\n", []string{"rotate keys"}},
		{"a.blade.php", "{{-- TODO: page the list --}}\n<p>TODO: no</p>\n", []string{"page the list"}},
		{"a.twig", "{# TODO: page the list #}\n", []string{"page the list"}},
		{"a.heex", "<%!-- TODO: page the list --%>\n", []string{"page the list"}},
		{"a.html.erb", "<%# TODO: page the list %>\n", []string{"page the list"}},
		{"a.html.erb", "<%#\n  TODO: page the list\n  and sort it\n%>\n<p>Text</p>\n", []string{"page the list and sort it"}},
		{"a.html.erb", "<ul><%# TODO: page the list\n  and sort it %><li>Text\n", []string{"page the list and sort it"}},
		{"a.html.erb", "<%-# TODO: page the list -%>\n<%- # FIXME sort it -%>\n", []string{"page the list", "sort it"}},
		{"a.html.erb", "<%# TODO: page the list %>\n<%# and sort it %>\n<%# Lists the users. %>\n", []string{"page the list and sort it"}},
		{"a.html.erb", "<%\n  # TODO: page the list\n  # and sort it\n  x = 1\n%>\n", []string{"page the list and sort it"}},
		{"a.html", "<p style=\"color: #fff\"><!--TODO page the list\nand sort it--></p>\n", []string{"page the list and sort it"}},
		{"a.html", "{% comment %}\nTODO: page the list\n{% endcomment %}\n<p>TODO: no</p>\n", []string{"page the list"}},
		{"a.twig", "<b>{#- TODO: page {{ list }}\n and sort it -#}</b>\n", []string{"page {{ list }} and sort it"}},
		{"a.blade.php", "<ul>{{-- TODO: page the list\n  and sort it\n--}}\n@if($a)\n", []string{"page the list and sort it"}},
		{"a.hbs", "<i>{{! TODO: page the list }}</i>\n{{!-- FIXME: sort {{it}} --}}\n", []string{"page the list", "sort {{it}}"}},
		{"a.tmpl", "<i>{{- /* TODO: page the list\nand sort it */ -}}\n", []string{"page the list and sort it"}},
		{"a.cshtml", "<i>@* TODO: page the list *@</i>\n", []string{"page the list"}},
		{"a.haml", "%ul\n  -# TODO: page the list\n     and sort it\n  %li Text\n", []string{"page the list and sort it"}},
		{"a.css", "a{top:0}/* TODO: page the list\n and sort it */\n", []string{"page the list and sort it"}},
		{"a.vue", "<template><ul><!-- TODO: page the list\n and sort it --></ul></template>\n", []string{"page the list and sort it"}},
		{"a.yml", "in: src/*\n# TODO: page the list\nout: '**/dist'\n", []string{"page the list"}},
		{"a.md", "Text<!--TODO page the list\n- and sort it -->\n", []string{"page the list and sort it"}},
		{"notes.txt", "TODO: write the guide\n\nmore\n", []string{"write the guide"}},
		{"a.md", "<!-- TODO: add a diagram -->\ntext\n```\n# TODO: no\n- [ ] no\n```\n", []string{"add a diagram"}},
		{
			"plan.md",
			"# Done\n- [x] old\n\n## Add OAuth\n* [ ] Validate\n  tokens\n  1) [ ] TODO: check expiry\n* [x] Log in\n* [ ]\n\n# Notes\n- plain\n",
			[]string{
				"Add OAuth | Validate tokens\nTODO: check expiry",
				"Validate tokens | Add OAuth",
				"TODO: check expiry | Add OAuth\nValidate tokens",
			},
		},
		{"plan.md", "- [ ] No heading\n", []string{"No heading"}},
	} {
		for _, text := range []string{test.text, strings.ReplaceAll(test.text, "\n", "\r\n")} {
			var got []string
			for _, g := range Find(lang.Detect(test.path), []byte(text)) {
				got = append(got, strings.TrimSuffix(g.Text+" | "+g.Context, " | "))
				words := strings.Fields(g.Text)
				if written := text[g.Start:g.End]; !strings.Contains(written, words[0]) || !strings.HasSuffix(written, words[len(words)-1]) {
					t.Errorf("%q: the range of %q holds %q", text, g.Text, written)
				}
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("%q (-want +got):\n%s", text, diff)
			}
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("# A\n- [ ] b\n  - - [ ] c\n<!-- TODO: d\ne -->\n/* FIXME: f */")
	f.Fuzz(func(t *testing.T, text string) {
		for _, path := range []string{"a.md", "a.c", "a.erb"} {
			for _, g := range Find(lang.Detect(path), []byte(text)) {
				if g.Start < 0 || g.Start > g.End || g.End > len(text) || g.Text == "" {
					t.Errorf("%s: bad goal %+v", path, g)
				}
			}
		}
	})
}
