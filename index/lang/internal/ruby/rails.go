package ruby

import (
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/route"
	"sextant/index/lang/internal/syntax"
)

// Ruby declares no types. This file has those that Rails fixes by convention:
// what an association holds, and what a query or a factory gives.

var (
	// These give a list, or a query, of what their receiver holds.
	refiners = lazy.Words(`
		all compact distinct eager_load filter group having includes joins left_joins left_outer_joins limit
		lock merge none not offset or order preload readonly references reject reorder reverse select
		shuffle sort sort_by to_a uniq unscope unscoped where`)
	// These give one thing that their receiver holds.
	finders = lazy.Words(`
		build create create! create_or_find_by detect find find_by find_by! find_or_create_by
		find_or_create_by! find_or_initialize_by find_sole_by first first! first_or_create first_or_initialize
		last last! max_by min_by new sample second sole take take!`)
	// These give their receiver.
	identities = lazy.Words(`clone dup freeze presence reload tap`)
	// These yield each thing that their receiver holds.
	iterators = lazy.Words(`
		all? any? collect count delete_if detect each each_with_index each_with_object filter filter_map find find_each
		flat_map group_by index_by keep_if map map! max_by min_by none? partition reject reject! reverse_each
		select select! sort_by sort_by! sum to_h uniq`)
)

// asList evaluates a receiver as a collection. A model stands for all its records.
func asList(x *extract.Extractor, receiver facts.ExprID) facts.ExprID {
	if name := x.Body.LastName(receiver); isClass(x, receiver) && (name == "" || name != strings.ToUpper(name)) {
		return x.List(receiver)
	}
	return receiver
}

// queryResult evaluates a call of a method that every collection or model has.
func queryResult(x *extract.Extractor, receiver facts.ExprID, method syntax.Node) facts.ExprID {
	switch name := string(method.Bytes()); {
	case receiver == facts.Unknown:
	case identities()[name]:
		return receiver
	case x.Body.Exprs[receiver].Op == facts.OpResult: // an instance, whose methods are its own
	case refiners()[name]:
		return asList(x, receiver)
	case finders()[name]:
		return x.Element(asList(x, receiver))
	}
	return facts.Unknown
}

// yieldedBy evaluates what a method passes to its block.
func yieldedBy(x *extract.Extractor, receiver facts.ExprID, method syntax.Node) facts.ExprID {
	switch {
	case method.TextIs("tap") || method.TextIs("then"):
		return receiver
	case iterators()[string(method.Bytes())]:
		return x.Element(asList(x, receiver))
	}
	return facts.Unknown
}

// forwardToInstance records the call that a mailer or a job passes from its class to an instance.
func forwardToInstance(x *extract.Extractor, class facts.ExprID, method syntax.Node) {
	switch name := method.Text(); name {
	case "perform_later", "perform_now", "perform_async", "perform_in", "perform_at":
		send(x, x.Result(class), "perform", method)
	default:
		if strings.HasSuffix(x.Body.LastName(class), "Mailer") {
			send(x, x.Result(class), name, method)
		}
	}
}

// factoryResult evaluates FactoryBot's create(:story) to a Story.
func factoryResult(x *extract.Extractor, call syntax.Node) facts.ExprID {
	receiver, factory := call.Field("receiver"), call.Field("arguments").First()
	if factory.Kind() != "simple_symbol" || receiver.Exists() && !receiver.TextIs("FactoryBot") {
		return facts.Unknown
	}
	method, many := strings.CutSuffix(call.Field("method").Text(), "_list")
	if method != "create" && method != "build" && method != "build_stubbed" {
		return facts.Unknown
	}
	model := x.Ambient(camelize(symbolName(factory)))
	if x.Mention(factory.Start()+1, model); many {
		return x.List(model)
	}
	return x.Result(model)
}

// visitRailsMacro handles an association, a delegation or a callback.
func visitRailsMacro(x *extract.Extractor, call syntax.Node, name string) bool {
	instance := x.Result(x.Self)
	switch name {
	case "belongs_to", "has_one", "has_many", "has_and_belongs_to_many":
		addAssociation(x, call, strings.HasSuffix(name, "many"))
	case "delegate":
		to := option(call, "to")
		sendSymbols(x, send(x, instance, symbolName(to), to), call.Field("arguments"))
	case "rescue_from":
		sendSymbols(x, instance, option(call, "with"))
	case "validates":
	default:
		when, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(name, "skip_"), "prepend_"), "_")
		if when != "before" && when != "after" && when != "around" && name != "validate" && name != "helper_method" {
			return false
		}
		sendSymbols(x, instance, call.Field("arguments"))
	}
	sendSymbols(x, instance, option(call, "if"))
	sendSymbols(x, instance, option(call, "unless"))
	x.VisitExcept(call, call.Field("method"))
	return true
}

// sendSymbols records a call of the method that a symbol names, or of each in a list.
func sendSymbols(x *extract.Extractor, receiver facts.ExprID, n syntax.Node) {
	if n.Kind() == "simple_symbol" || n.Kind() == "bare_symbol" {
		send(x, receiver, symbolName(n), n)
	} else if n.Kind() == "argument_list" || n.KindEndsIn("array") {
		for c := range n.Children {
			sendSymbols(x, receiver, c)
		}
	}
}

// addAssociation adds a field whose type is the model that Rails would choose.
func addAssociation(x *extract.Extractor, call syntax.Node, many bool) {
	name := symbolName(call.Field("arguments").First())
	if name == "" {
		return
	}
	value := x.Ambient(placesOf(x.Owner, associatedClass(call, name, many)))
	if x.Mention(option(call, "class_name").Or(call.Field("arguments")).Start()+1, value); many {
		value = x.List(value)
	}
	addProperty(x, call, call.Field("arguments").First(), value)
}

// placesOf lists the full names that the class of an association may have. Rails tries each module
// in the name of the owner, whether or not the file opens it.
func placesOf(owner, class string) string {
	class = strings.ReplaceAll(class, "::", ".")
	if absolute, ok := strings.CutPrefix(class, "."); ok || class == "" {
		return absolute
	}
	var places string
	for ; owner != ""; owner = facts.OuterSpace(owner) {
		places += owner + "." + class + " "
	}
	return places + "." + class
}

// associatedClass returns the name of an association's model, or "" if the declaration does not tell.
func associatedClass(call syntax.Node, name string, many bool) string {
	if class := option(call, "class_name").Or(option(call, "source_type")); class.Exists() {
		return symbolName(class)
	}
	if option(call, "polymorphic").Exists() {
		return ""
	}
	if source := option(call, "source"); source.Exists() {
		name = symbolName(source)
	}
	if many {
		name = route.Singular(name)
	}
	return camelize(name)
}

// camelize turns hat_request into HatRequest.
func camelize(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' })
	for i, word := range words {
		words[i] = strings.ToUpper(word[:1]) + word[1:]
	}
	return strings.Join(words, "")
}
