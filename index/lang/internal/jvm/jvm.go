// Package jvm holds what Java, Kotlin and Scala share: one space of packages, the
// source sets of their build tools, and their stack frames.
package jvm

import (
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/spec"
)

// Family lets the three languages name each other's definitions.
const Family = "java"

// TestDirs returns the source sets in which Gradle, Maven and sbt keep tests, such
// as test, testFixtures, commonTest and androidTestDebug.
func TestDirs() []string { return []string{"src/test*", "src/*Test", "src/androidTest*", "src/it"} }

// Runnable describes what JUnit and the other frameworks find: a class that is not
// abstract, and that has tests or is named as one that inherits them.
func Runnable() []spec.Runnable {
	const concrete = `^\s*(@\w+(\(.*\))? +)*((public|internal|final|open) +)*(class|object) `
	return []spec.Runnable{
		spec.Runs([]string{"*"}, concrete, `@([\w.]+\.)?(Test|\w+edTest|TestFactory|TestTemplate|Theory|Property|Suite|ArchTest)\b|\bvoid test\w*\(\)`),
		spec.Runs([]string{"*"}, `^(final )?(class|object) \w+(\(.*\))?\s+extends [\w.]*(Suite|Spec|Specification|Properties)\b`),
		spec.Runs([]string{"*Test.?", "*Tests.?", "*IT.?", "*Spec.?", "*Suite.?"}, concrete+`\w+[^{]*(:|\bextends\b)`),
	}
}

// SourceDirs returns the source sets that are shipped, whatever their files are called.
func SourceDirs() []string { return []string{"src/main", "src/*Main"} }

// FramePath puts the folders of a method's package before the name of its file.
func FramePath(file, method string) string {
	pkg := facts.OuterSpace(facts.OuterSpace(method))
	return relpath.Join(strings.ReplaceAll(pkg, ".", "/"), file)
}
