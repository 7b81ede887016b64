package plain

import (
	"slices"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/message"
	"sextant/index/lang/internal/route"
	"sextant/index/lang/internal/setting"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/view"
)

// keyed returns the kinds of text that use keys, and belong to no language's package.
func keyed() []spec.Language {
	allLanguages := Template(".xcstrings", nil)
	allLanguages.Bulky = true
	linguist := Text()
	linguist.Name, linguist.Translation = "qt", true
	linguist.Opening = spec.Opening{Starts: []string{"<?xml", "<!DOCTYPE", "<TS ", "<TS>"}, Extension: ".ts"}
	return []spec.Language{
		allLanguages, linguist,
		Template(".xml", message.AndroidMarks()),
		Template(".qml", message.Marks("qsTr", message.Qt)),
		Template(".yml .yaml .properties", slices.Concat(setting.Marks(), view.GoMarks())),
		Template(".tmpl .gohtml .tpl", slices.Concat(route.Links(), view.GoMarks(), []layer.Mark{
			setting.NameMark(".Values.", setting.Helm),
			{After: "T ", Read: layer.QuotedUse(facts.Message, message.Portable)},
			{After: ".Tr ", Read: layer.QuotedUse(facts.Message, message.Portable)},
		})),
		Template(".liquid", slices.Concat(route.Links(), view.TagMarks(), []layer.Mark{message.FilterMark()})),
		Template(".jsp", route.Links()),
	}
}
