// Package plain describes the files that no grammar here reads. Whatever people
// edit is source like any other: a program in another language, a template, a style
// sheet, settings. So this package lists only the exceptions, which are data.
package plain

import "sextant/index/lang/internal/spec"

// Text describes a file that no other language claims.
func Text() spec.Language {
	return spec.Language{
		Name: "text",
		// Templates and fixtures live in the test folders of the language around them.
		TestDirs: []string{
			"test", "tests", "__tests__", "testdata", "*Tests", "src/androidTest", "src/testFixtures", "integration_test",
			"spec/fixtures", "spec/support", "spec/cassettes", "spec/vcr_cassettes",
		},
		TestFiles: []string{"*_test.?", "*.test.?", "*_spec.?", "*.bats", "*.feature"},
	}
}

// Languages returns the kinds of file that this package describes, beside [Text].
func Languages() []spec.Language {
	data := Text()
	data.Data = true
	data.Extensions = []string{
		// tables and records
		".csv", ".tsv", ".psv", ".jsonl", ".ndjson", ".geojson", ".topojson", ".arff", ".dat", ".data", ".dic", ".aff",
		".ics", ".vcf", ".eml", ".mbox", ".gpx", ".kml", ".fasta", ".fastq", ".ttl", ".nt",
		// what programs print
		".log", ".out", ".golden", ".expected", ".har", ".map", ".patch", ".diff", ".lcov", ".tfstate",
		// drawings, fonts and models
		".svg", ".eps", ".ps", ".pdf", ".drawio", ".excalidraw", ".xpm", ".xbm", ".pbm", ".pgm", ".ppm", ".afm", ".bdf", ".obj", ".stl", ".gltf",
		// keys and certificates
		".pem", ".crt", ".cer", ".csr", ".key", ".pub", ".asc",
	}
	return []spec.Language{data, {Name: "text", FileNames: []string{AttributesFile}, Manifest: readAttributes}}
}
