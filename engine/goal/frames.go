package goal

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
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

	outermostFirst bool
}

var (
	pythonFrame  = pattern(`File "([^"]+)", line (\d+)(?:, in (\S+))?`)
	ipythonFrame = pattern(`^(?:File )?(\S.*\.py)(?::(\d+)[,:])? in ([\w.<>]+)`) // pytest's too
	javaFrame    = pattern(`^at (?:\S+/)?([\w$.]+)\.([\w$<>]+)\(([\w$]+\.\w+)(?::(\d+))?\)`)
	dotnetFrame  = pattern(`^at ([\w.<>+` + "`" + `\[\],|]+)\(.*\)(?: in (.+):line (\d+))?$`)
	nodeFrame    = pattern(`^at (?:(?:async |new )?(\S+) (?:\[as \S+\] )?\()?(.+?\.\w+):(\d+):\d+\)?$`) // Rust's too
	goFrame      = pattern(`^(\S.*\.go):(\d+)(?: \+0x[0-9a-f]+.*)?$`)
	rustPanic    = pattern(`panicked at (?:'.*', )?(\S+\.rs):(\d+)`)
)

// parseFrame looks for a telltale before each pattern, as most lines are prose.
func parseFrame(line string) (Frame, bool) {
	var m []string
	match := func(telltale bool, re func() *regexp.Regexp) bool {
		if telltale {
			m = re().FindStringSubmatch(line)
		}
		return telltale && m != nil
	}
	at := strings.HasPrefix(line, "at ")
	var f Frame
	switch {
	case match(strings.Contains(line, `File "`), pythonFrame),
		match(strings.Contains(line, ".py") && strings.Contains(line, " in ") && !hasProse(line), ipythonFrame):
		f = Frame{Path: m[1], Line: number(m[2]), Function: m[3], outermostFirst: true}
	case match(at, javaFrame):
		dir := m[1][:strings.LastIndexByte(m[1], '.')+1]
		f = Frame{Path: strings.ReplaceAll(dir, ".", "/") + m[3], Line: number(m[4]), Function: m[1] + "." + m[2]}
	case match(at, nodeFrame), match(at, dotnetFrame):
		f = Frame{Path: m[2], Line: number(m[3]), Function: m[1]}
	case match(strings.Contains(line, ".go:") && !hasProse(line), goFrame), match(strings.Contains(line, "panicked at"), rustPanic):
		f = Frame{Path: m[1], Line: number(m[2])}
	default:
		return Frame{}, false
	}
	f.Path = strings.ReplaceAll(f.Path, `\`, "/")
	return f, true
}

// hasProse tells "The bug in a.py in f" from a frame whose path has spaces.
func hasProse(line string) bool {
	first, _, spaced := strings.Cut(strings.TrimPrefix(line, "File "), " ")
	return spaced && !strings.ContainsAny(first, `/\.`)
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // 0 stands for none
	return n
}

// maxFrameGap is how many other lines may lie between two frames of one trace.
const maxFrameGap = 2

func readFrames(lines []Line) []Frame {
	var all, trace []Frame
	flush := func() {
		if len(trace) > 0 && trace[0].outermostFirst {
			slices.Reverse(trace)
		}
		for depth, f := range trace {
			f.Depth = depth
			all = append(all, f)
		}
		trace = nil
	}
	gap := 0
	for _, line := range lines {
		if f, ok := parseFrame(line.Text); ok {
			trace, gap = append(trace, f), 0
			continue
		}
		if line.Part != Trace {
			gap++
		}
		if gap > maxFrameGap || strings.HasPrefix(line.Text, "Traceback") || strings.HasPrefix(line.Text, "Caused by") ||
			strings.HasPrefix(line.Text, "goroutine ") {
			flush()
		}
	}
	flush()
	return all
}
