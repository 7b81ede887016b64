package files

import "sextant/index/internal/coding"

// Encode returns the stored form of a survey that [Survey.IsProved]. Such a one has no warnings.
func (s *Survey) Encode() []byte {
	var numbers coding.Encoder
	var texts []byte // end to end, so that they are decoded with one allocation
	text := func(t string) {
		numbers.Int(len(t))
		texts = append(texts, t...)
	}
	list := func(all []string) {
		numbers.Int(len(all))
		for _, t := range all {
			text(t)
		}
	}
	numbers.Uint64(s.gitState)
	list(s.Paths)
	numbers.Int(len(s.Skipped))
	for _, skip := range s.Skipped {
		text(skip.Path)
		text(string(skip.Reason))
	}
	numbers.Int(len(s.witnesses))
	for _, w := range s.witnesses {
		text(w.path)
		numbers.Uint64(w.stamp)
		numbers.Uint64(w.entries)
		list(w.telling)
	}
	var all coding.Encoder
	all.Bytes(texts)
	return append(all, numbers...)
}

// DecodeSurvey reads what [Survey.Encode] wrote.
func DecodeSurvey(d coding.Decoder) *Survey {
	texts := d.String()
	text := func() (t string) {
		size := d.Int()
		t, texts = texts[:size], texts[size:]
		return t
	}
	list := func() []string {
		all := make([]string, d.Int())
		for i := range all {
			all[i] = text()
		}
		return all
	}
	s := &Survey{gitState: d.Uint64()}
	s.Paths = list()
	for range d.Int() {
		s.Skipped = append(s.Skipped, Skip{text(), Reason(text())})
	}
	s.witnesses = make([]witness, d.Int())
	for i := range s.witnesses {
		s.witnesses[i] = witness{text(), d.Uint64(), d.Uint64(), list()}
	}
	return s
}
