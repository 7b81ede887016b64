package goal

import (
	"slices"
	"strings"

	"sextant/index/lang"
)

// A Frame is a line of a stack trace.
type Frame struct {
	// Path is as the trace has it, with slashes. A Java frame's package is put
	// before its file name, and a .NET frame may have none.
	Path string
	Line int
	// Function is qualified as far as the trace has it.
	Function string
	// Depth counts from 0 at the innermost frame of the same trace.
	Depth int
}

// maxFrameGap is how many other lines may lie between two frames of one trace.
// Go and Rust print a line of their own above each frame.
const maxFrameGap = 2

// readFrames groups frames into traces, and numbers each trace from the inside out.
func readFrames(lines []Line) []Frame {
	var all []Frame
	var trace []lang.Frame
	endTrace := func() {
		if len(trace) > 0 && trace[0].OutermostFirst {
			slices.Reverse(trace)
		}
		for depth, f := range trace {
			all = append(all, Frame{Path: f.Path, Line: f.Line, Function: f.Function, Depth: depth})
		}
		trace = nil
	}
	gap := 0
	for _, line := range lines {
		if f, ok := lang.ReadFrame(line.Text); ok {
			trace, gap = append(trace, f), 0
			continue
		}
		if line.Part != Trace {
			gap++
		}
		if gap > maxFrameGap || startsTrace(line.Text) {
			endTrace()
		}
	}
	endTrace()
	return all
}

func startsTrace(line string) bool {
	return slices.ContainsFunc(lang.AllConventions().TraceHeadings, func(heading string) bool { return strings.HasPrefix(line, heading) })
}
