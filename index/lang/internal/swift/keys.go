package swift

import (
	"bytes"
	"strings"

	"sextant/index/lang/internal/keyfile"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/message"
	"sextant/index/lang/internal/setting"
	"sextant/index/lang/internal/syntax"
)

// swiftUI are the views and modifiers whose first argument, if it is a literal, is a key.
const swiftUI = `Text Label Button Toggle Picker Section TextField SecureField Link Menu NavigationLink LabeledContent ColorPicker
	DatePicker Stepper ProgressView ContentUnavailableView DisclosureGroup GroupBox Tab CommandMenu WindowGroup ShareLink TableColumn
	navigationTitle navigationBarTitle navigationSubtitle alert confirmationDialog help badge accessibilityLabel accessibilityHint
	accessibilityValue configurationDisplayName description`

// keyRows reads the messages of Foundation and SwiftUI, and the environment.
func keyRows() []layer.Row {
	return []layer.Row{
		{Nodes: "line_string_literal", Read: readLiteral},
		{Nodes: "navigation_expression", Clues: "R.string.", Read: func(r *layer.Reader, c layer.Call) {
			if c.Node.First().First().TextIs("R.string") {
				message.UseName(r, r.LastName(c.Node), message.Style{Formats: message.Apple})
			}
		}},
		setting.Calls("environment", "processInfo", setting.Environment), // a subscript is a call in this grammar
		setting.Calls("get", "Environment", setting.Environment),
	}
}

// readLiteral takes a string for a key where a key is expected. Elsewhere only its type could
// tell, so it must then look like nothing else: "settings.general.title".
func readLiteral(r *layer.Reader, c layer.Call) {
	argument := c.Node.Parent()
	call, label := r.CallAt(c.Node.Absent()), ""
	if argument.Kind() == "value_argument" {
		call = r.CallAt(argument.Parent().Parent().Parent())
		if argument.First() != c.Node {
			label = argument.First().Text()
		}
	}
	isFirst := label == "" && call.Arg(0) == c.Node
	expected := label == "localized" || label == "forKey" && call.Is("localizedString") ||
		isFirst && call.Is("NSLocalizedString LocalizedStringKey LocalizedStringResource "+swiftUI) ||
		argument.Kind() == "navigation_expression" && r.LastName(argument).TextIs("localized") || hasKeyType(argument)
	if !expected && (!isDotted(c.Node) || isOtherName(label) || call.Is("Image UIImage NSImage AppStorage Color Name signal")) {
		return
	}
	style := message.Style{Formats: message.Apple}
	style.Book, _ = r.Literal(call.Option("tableName table"))
	// Each value that is put into the string is a specifier in the key.
	var key strings.Builder
	for part := range c.Node.Children {
		if part.Kind() != "interpolated_expression" {
			key.WriteString(keyfile.Unescape(part.Text()))
		} else if bytes.HasSuffix(bytes.TrimSpace(c.Node.TextBefore(part)), []byte("(")) { // and not a format after a comma
			key.WriteString(message.Specifier)
		}
	}
	message.Use(r.File, key.String(), r.KeySpan(c.Node), style)
}

func hasKeyType(declaration syntax.Node) bool {
	return declaration.Kind() == "property_declaration" && strings.Contains(declaration.Child("type_annotation").Text(), "LocalizedString")
}

func isDotted(literal syntax.Node) bool {
	head, _, _ := strings.Cut(literal.First().Text(), " ")
	return strings.Contains(strings.Trim(head, "."), ".") && !strings.ContainsAny(head, "/:@") && head[0] >= 'a'
}

// isOtherName reports whether a label is that of a symbol's name or of a stored value's.
func isOtherName(label string) bool {
	label = strings.ToLower(label)
	return label == "verbatim" || label == "forkey" || label == "named" || label == "id" || strings.Contains(label, "image") ||
		strings.Contains(label, "icon") || strings.HasSuffix(label, "systemname") || strings.HasSuffix(label, "identifier")
}
