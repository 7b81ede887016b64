package lang

import (
	"strconv"
	"strings"
	"sync"

	"sextant/index/lang/internal/spec"
)

// A Frame is a line of a stack trace. A part that the line lacks is zero.
type Frame struct {
	// Path is as the trace has it, with slashes.
	Path string
	Line int
	// Function is qualified as far as the trace has it.
	Function string
	// OutermostFirst says that the trace ends with the frame that failed.
	OutermostFirst bool
}

// frameFormats lists the formats of all languages, the loose ones last.
var frameFormats = sync.OnceValue(func() []spec.FrameFormat {
	var strict, loose []spec.FrameFormat
	for _, l := range known().all {
		for _, format := range l.spec.Frames {
			if format.Loose {
				loose = append(loose, format)
			} else {
				strict = append(strict, format)
			}
		}
	}
	return append(strict, loose...)
})

// ReadFrame reads a line, without white space around it, as a frame of any
// language's stack trace.
func ReadFrame(line string) (Frame, bool) {
	for _, format := range frameFormats() {
		if !strings.HasPrefix(line, format.Prefix) || !strings.Contains(line, format.Clue) || format.PathFirst && startsAsSentence(line) {
			continue
		}
		match := format.Pattern().FindStringSubmatch(line)
		if match == nil {
			continue
		}
		group := func(name string) string {
			if i := format.Pattern().SubexpIndex(name); i >= 0 {
				return match[i]
			}
			return ""
		}
		f := Frame{Path: strings.ReplaceAll(group("path"), `\`, "/"), Function: group("function"), OutermostFirst: format.OutermostFirst}
		f.Line, _ = strconv.Atoi(group("line")) // 0 stands for none
		if format.Path != nil {
			f.Path = format.Path(f.Path, f.Function)
		}
		return f, true
	}
	return Frame{}, false
}

// startsAsSentence tells a sentence such as "The bug in a.py in f" from a frame whose
// path has spaces. The first word of a path has a slash or a dot.
func startsAsSentence(line string) bool {
	first, _, spaced := strings.Cut(strings.TrimPrefix(line, "File "), " ")
	return spaced && !strings.ContainsAny(first, `/\.`)
}
