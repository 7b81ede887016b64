package message

import (
	"cmp"
	"strings"

	"sextant/index/lang/internal/keyfile"
	"sextant/index/lang/internal/layer"
)

// This file reads the catalogs that are written in XML.

func readAndroid(_ string, text []byte) (providers []layer.Provider) {
	for _, e := range keyfile.XML(text) {
		items := e.Children
		if e.Name == "string" {
			items = []*keyfile.Element{e}
		} else if e.Name != "plurals" && e.Name != "string-array" {
			continue
		}
		var forms []string
		for _, item := range items {
			// Android folds white space unless the text is in quotes.
			form := strings.TrimSpace(item.Text)
			if len(form) > 1 && form[0] == '"' && form[len(form)-1] == '"' {
				form = form[1 : len(form)-1]
			} else {
				form = strings.Join(strings.Fields(form), " ")
			}
			forms = append(forms, keyfile.Unescape(form))
		}
		if name := e.Attribute("name"); name != "" {
			providers = append(providers, provider(strings.ReplaceAll(name, ".", "_"), e.AttributeSpan("name"), e.Whole, Android, forms...))
		}
	}
	return providers
}

// accessorName spells a key as the class that is generated from a ".resx" file does.
var accessorName = strings.NewReplacer(".", "_", " ", "_", "-", "_")

func readResx(_ string, text []byte) (providers []layer.Provider) {
	for _, e := range keyfile.XML(text) {
		// What has a type is a picture or a designer's property.
		if name := e.Attribute("name"); e.Name == "data" && name != "" && e.Attribute("type")+e.Attribute("mimetype") == "" && name[0] != '>' {
			p := provider(name, e.AttributeSpan("name"), e.Whole, Resx, e.Find("value").Text)
			if accessor := accessorName.Replace(name); accessor != name {
				p.Alias = accessor
			}
			providers = append(providers, p)
		}
	}
	return providers
}

// readXLIFF reads both versions. The key of a unit is its name, or else its source. Its id
// serves too, since Angular goes by that.
func readXLIFF(_ string, text []byte) (providers []layer.Provider) {
	for _, e := range keyfile.XML(text) {
		if e.Name != "trans-unit" && e.Name != "unit" {
			continue
		}
		source := e.Find("source")
		p := provider(source.Text, source.Inner, e.Whole, Keyed, cmp.Or(e.Find("target").Text, source.Text))
		for _, attribute := range []string{"resname", "name"} {
			if name := e.Attribute(attribute); name != "" {
				p.Key, p.At = name, e.AttributeSpan(attribute)
			}
		}
		if id := e.Attribute("id"); id != p.Key && strings.ContainsAny(id, "._") {
			p.Alias = id
		}
		if p.Key != "" {
			providers = append(providers, p)
		}
	}
	return providers
}

func readStringsDict(_ string, text []byte) (providers []layer.Provider) {
	all := keyfile.XML(text)
	if len(all) == 0 {
		return nil
	}
	pairs := all[0].Find("dict").Children
	for i := 0; i+1 < len(pairs); i += 2 {
		key, whole := pairs[i], layer.Span{Start: pairs[i].Whole.Start, End: pairs[i+1].Whole.End}
		providers = append(providers, provider(key.Text, key.Inner, whole, Apple, pluralsIn(pairs[i+1])...))
	}
	return providers
}

// pluralsIn returns the strings of a property list whose keys are not the format's own.
func pluralsIn(dict *keyfile.Element) (forms []string) {
	for i, e := range dict.Children {
		if e.Name == "string" && i > 0 && !strings.HasPrefix(dict.Children[i-1].Text, "NSString") {
			forms = append(forms, e.Text)
		}
		forms = append(forms, pluralsIn(e)...)
	}
	return forms
}

// readQt reads a file of Qt Linguist, which shares its extension with TypeScript.
func readQt(_ string, text []byte) (providers []layer.Provider) {
	if len(text) == 0 || text[0] != '<' {
		return nil
	}
	context := ""
	for _, e := range keyfile.XML(text) {
		if e.Name == "name" {
			context = e.Text[strings.LastIndexByte(e.Text, ':')+1:]
		}
		if e.Name != "message" {
			continue
		}
		source, translation := e.Find("source"), e.Find("translation")
		if state := translation.Attribute("type"); source.Text == "" || state == "obsolete" || state == "vanished" {
			continue
		}
		forms := []string{translation.Text}
		if len(translation.Children) > 0 {
			forms = nil
		}
		for _, form := range translation.Children {
			forms = append(forms, form.Text)
		}
		providers = append(providers, provider(source.Text, source.Inner, e.Whole, Style{Formats: Qt, Context: context}.String(), append(forms, source.Text)...))
	}
	return providers
}
