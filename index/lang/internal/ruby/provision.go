package ruby

import (
	"path"
	"strings"

	"sextant/index/lang/internal/provision"
)

var provided = provision.Rules{
	Dynamic:              true,
	InheritsConstructors: true,
	Universal: `new initialize class name hash inspect to_s dup clone freeze frozen? nil? eql? equal? is_a? kind_of?
		respond_to? send method tap then display open == != === <=> =~ !
		Array Class Comparable Date DateTime Dir Enumerable Exception File Float Hash IO Integer Kernel Module NilClass
		Numeric Object Proc Range Regexp Set String StringIO Symbol Thread Time URI`,
	EmptyBases: "Object Concern Comparable Singleton",
	Super:      "super",
	Hooks:      "method_missing const_missing delegate_missing_to SimpleDelegator DelegateClass",
	Generators: "define_method define_singleton_method class_eval module_eval instance_eval const_set Struct.new Data.define",
	Guards:     "defined? respond_to? method_defined? const_defined?",
	Rescues:    "LoadError NameError NoMethodError",
	MayReopen:  mayReopen,
}

// mayReopen takes a class or a module for the project's own if it names a superclass,
// or if its file is named after it and is not kept among patches.
func mayReopen(file, line, name string) bool {
	const patches provision.Words = "ext core_ext extensions patches monkey_patches initializers"
	stem := strings.ReplaceAll(strings.TrimSuffix(path.Base(file), path.Ext(file)), "_", "")
	return !strings.Contains(line, "<") && (!strings.EqualFold(stem, name) || patches.In(path.Dir(file)))
}
