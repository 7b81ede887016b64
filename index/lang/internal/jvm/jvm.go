// Package jvm holds what Java, Kotlin and Scala share: one space of packages, the
// source sets of their build tools, and their stack frames.
package jvm

import (
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
)

// Family lets the three languages name each other's definitions.
const Family = "java"

// TestDirs returns the source sets in which Gradle, Maven and sbt keep tests, such
// as test, testFixtures, commonTest and androidTestDebug.
func TestDirs() []string { return []string{"src/test*", "src/*Test", "src/androidTest*", "src/it"} }

// SourceDirs returns the source sets that are shipped, whatever their files are called.
func SourceDirs() []string { return []string{"src/main", "src/*Main"} }

// FramePath puts the folders of a method's package before the name of its file.
func FramePath(file, method string) string {
	pkg := facts.OuterSpace(facts.OuterSpace(method))
	return relpath.Join(strings.ReplaceAll(pkg, ".", "/"), file)
}
