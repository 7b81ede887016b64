package node

import (
	"strings"

	"sextant/index"
	"sextant/index/lang"
)

// matchFields finds the fields that fit a name, which may be qualified.
func (q *search) matchFields(name string) {
	if parts := splitQualified(name); len(parts) > 1 {
		q.matchQualifiedFields(parts)
		return
	}
	if bare := withoutFieldMark(name); bare != name && len(q.s.FieldsNamed(name)) == 0 {
		name = bare
	}
	lower := strings.ToLower(name)
	for hitName, hit := range q.hits(lower, q.s.FieldsNamed, q.s.FieldsContaining) {
		q.offerHit(hit, name, bestMatch(hit, hitName, name, lower))
	}
}

// matchQualifiedFields finds the fields that have the last part for a name. A mark
// before that does not count, so "User.name" and "User::$name" fit "@name" and "name".
func (q *search) matchQualifiedFields(parts []string) {
	last := len(parts) - 1
	owner, bare := strings.Join(parts[:last], "."), withoutFieldMark(parts[last])
	hits := q.s.FieldsNamed(bare)
	for _, mark := range lang.AllConventions().FieldMarks {
		hits = append(hits, q.s.FieldsNamed(mark+bare)...)
	}
	for _, hit := range hits {
		def := q.def(hit.DefRef)
		def.Name = withoutFieldMark(def.Name)
		q.offerDef(hit.DefRef, q.compareQualified(hit.File, def, owner+"."+bare))
	}
}

// withoutFieldMark drops the "$" or the "@" with which some languages spell a field.
func withoutFieldMark(name string) string {
	for _, mark := range lang.AllConventions().FieldMarks {
		if bare, ok := strings.CutPrefix(name, mark); ok && bare != "" {
			return bare
		}
	}
	return name
}

// namesakes returns the definitions of a name in any case, fields included.
func (q *search) namesakes(name string) []index.NameHit {
	return append(q.s.Defining(name), q.s.FieldsNamed(name)...)
}
