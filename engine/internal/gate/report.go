package gate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sextant/engine/answer"
)

// A report says where something was masked.
type report struct {
	files []maskedFile
	// elsewhere is set for text that is no file's, or whose line is not known.
	elsewhere bool
}

type maskedFile struct {
	name  string
	lines []int
}

func (r *report) add(at place, line int) {
	if at.path == "" || line == 0 {
		r.elsewhere = true
		return
	}
	name := answer.InFolder(at.folder, at.path)
	i := slices.IndexFunc(r.files, func(f maskedFile) bool { return f.name == name })
	if i < 0 {
		i, r.files = len(r.files), append(r.files, maskedFile{name: name})
	}
	r.files[i].lines = append(r.files[i].lines, line)
}

// An agent's answer has few tokens to spare. Both limits were chosen by eye.
const (
	mostFiles  = 10
	mostRanges = 8
)

// String returns the warning, or "" if nothing was masked.
func (r *report) String() string {
	var places []string
	for _, f := range r.files[:min(len(r.files), mostFiles)] {
		places = append(places, f.name+":"+ranges(f.lines))
	}
	if more := len(r.files) - mostFiles; more > 0 {
		places = append(places, fmt.Sprintf("%d more files", more))
	}
	if r.elsewhere {
		places = append(places, "a quoted goal, name or commit")
	}
	if len(places) == 0 {
		return ""
	}
	return "masked what may be secrets in " + strings.Join(places, "; ")
}

// ranges writes lines as "3,7-9".
func ranges(lines []int) string {
	slices.Sort(lines)
	lines = slices.Compact(lines)
	var list []string
	for i := 0; i < len(lines); i++ {
		if len(list) == mostRanges {
			return strings.Join(list, ",") + ",…"
		}
		first := i
		for i+1 < len(lines) && lines[i+1] == lines[i]+1 {
			i++
		}
		text := strconv.Itoa(lines[first])
		if i > first {
			text += "-" + strconv.Itoa(lines[i])
		}
		list = append(list, text)
	}
	return strings.Join(list, ",")
}
