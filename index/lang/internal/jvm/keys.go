package jvm

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/message"
	"sextant/index/lang/internal/setting"
	"sextant/index/lang/internal/syntax"
	"sextant/index/lang/internal/view"
)

// KeyRows reads the messages, settings, templates and tokens of Android and Spring. It takes the
// kind of node that selects a member.
func KeyRows(members string) []layer.Row {
	return append(tokenRows(), []layer.Row{
		message.AndroidRow(members),
		{Calls: "getMessage", Clues: "MessageSource messageSource", Read: layer.UseOf(facts.Message, 0, message.Keyed)},
		{Calls: "getString message", Clues: "Bundle Messages", Read: func(r *layer.Reader, c layer.Call) {
			// Android's Bundle holds no messages.
			if owner := r.LastName(c.Receiver).Text(); r.Has("ResourceBundle") || owner == "Messages" || c.Is("message") && strings.HasSuffix(owner, "Bundle") {
				message.UseNode(r, c.Arg(0), message.Style{Formats: message.Keyed, Loose: true})
			}
		}},
		{Calls: "rejectValue", Read: func(r *layer.Reader, c layer.Call) {
			message.UseNode(r, c.Arg(1), message.Style{Formats: message.Keyed, Loose: true})
		}},

		setting.Calls("getenv", "System", setting.Environment),
		setting.Calls("getProperty getRequiredProperty", "env environment properties props config", setting.Spring+setting.File),
		{Calls: "Value Scheduled FeignClient KafkaListener RabbitListener", Clues: "${", Read: func(r *layer.Reader, c layer.Call) {
			setting.Placeholders(r.File, c.Arguments.Bytes(), c.Arguments.Start(), setting.Spring+setting.Environment)
		}},
		{Calls: "ConfigurationProperties ConfigProperty", Read: func(r *layer.Reader, c layer.Call) {
			setting.UseNode(r, c.Option("prefix value name").Or(c.Arg(0)), setting.Spring)
		}},
		{Calls: "ConditionalOnProperty", Read: func(r *layer.Reader, c layer.Call) {
			prefix := r.Optional(c.Option("prefix"))
			for _, name := range r.Entries(c.Option("name value").Or(c.Arg(0))) {
				setting.Use(r.File, strings.TrimPrefix(prefix+"."+r.String(name), "."), r.KeySpan(name), setting.Spring)
			}
		}},

		view.Calls("ModelAndView setViewName", "", 0, view.Rooted),
		view.Calls("process", "templateEngine", 0, view.Rooted),
		view.Calls("FreeMarkerContent ThymeleafContent respondTemplate", "", 0, view.Rooted),
		{Calls: "GetMapping PostMapping PutMapping PatchMapping DeleteMapping RequestMapping ExceptionHandler", Clues: "@Controller", Read: readViewNames},
	}...)
}

// readViewNames reads the strings that a controller's method returns, which name templates.
func readViewNames(r *layer.Reader, mapping layer.Call) {
	method := mapping.Node.Parent().Parent()
	if !r.IsFunction(method) || strings.Contains(mapping.Node.Parent().Text(), "@ResponseBody") {
		return
	}
	var results []syntax.Node
	for n := range method.Descendants {
		if slices.Contains([]string{"return_statement", "jump_expression", "function_body"}, n.Kind()) && r.FunctionAround(n) == method {
			results = append(results, n.Last())
		}
	}
	for _, result := range results {
		view.Use(r.File, r.String(result), r.KeySpan(result), view.Rooted)
	}
}
