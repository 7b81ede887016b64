package route

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/layer"
)

func harm(l layer.Loss) layer.Harm {
	if len(l.Now) > 0 {
		// A description that is out of date serves nothing, and a wider route may take the request by accident.
		isLesser := l.Now[0].Style == Described && l.Was.Style != Described || l.Style != Named && fixedSegments(l.Now[0].Key) < fixedSegments(l.Was.Key)
		if isLesser || l.Style == Named && !l.Sure {
			return layer.Doubtful
		}
		return layer.Harmless
	}
	if !l.Sure || l.Was.Uncertain || l.Was.Style == Described || l.Was.Test || mayNeedNoRoute(l) {
		return layer.Doubtful
	}
	return layer.Fatal
}

// mayNeedNoRoute reports whether a request is a plain link, which a static file, a proxy or a
// router in the browser may answer.
func mayNeedNoRoute(l layer.Loss) bool {
	methods, _ := split(l.Key)
	_, path := split(l.Was.Key)
	return l.Style == Link && !l.Test && (methods == "" || methods == Any || methods == "GET") && !slices.ContainsFunc(segmentsOf(path), baseSegment().MatchString)
}

// fixedSegments counts the segments of a route that have no parameter.
func fixedSegments(key string) int {
	_, path := split(key)
	return len(slices.DeleteFunc(segmentsOf(path), func(s string) bool { return strings.ContainsAny(s, "{*") }))
}
