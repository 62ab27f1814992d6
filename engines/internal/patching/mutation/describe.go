package mutation

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/learned"
	"darn/engines/internal/common/patch"
)

// sharedWords are those that the ranker knows by another spelling, so that what one language teaches serves the
// others. They are part of its features, and the same for every language.
var sharedWords = map[string]string{
	"and": "&&", "or": "||", "not": "!", "True": "true", "False": "false", "elif": "if", "//": "/",
}

// abstract names what some code is, without the names and numbers of its own program.
func (s *Site) abstract(tokens []syntax.Token) string {
	const maxTokens = 3
	if len(tokens) > maxTokens {
		return s.abstract(tokens[:1]) + "…"
	}
	var out strings.Builder
	for _, t := range tokens {
		switch {
		case sharedWords[t.Text] != "":
			out.WriteString(sharedWords[t.Text])
		case t.Text == ";" && len(tokens) > 1:
		case s.named[t.Text] != nil:
			out.WriteString("v")
		case s.visible[t.Text].Name != "":
			out.WriteString("f")
		case t.Kind >= syntax.Number && !among(t.Text, "0 1"):
			out.WriteString([...]string{"#", `"`, "'"}[t.Kind-syntax.Number])
		default:
			out.WriteString(t.Text)
		}
	}
	return out.String()
}

// rule names an offer's change, in the same words wherever it is made.
func (s *Site) rule(o offer) string {
	var fresh strings.Builder
	old := s.abstract(s.tokens(o.Part))
	for _, t := range o.pattern {
		switch {
		case t.Text == "$0":
			old = "X"
			fresh.WriteString(old)
		case t.Text[0] == '$':
			fresh.WriteString(s.abstract(o.holes[t.Text[1]-'1']))
		case t.Text != ";":
			fresh.WriteString(s.abstract([]syntax.Token{t}))
		}
	}
	if o.Source == "conversion" {
		a, b := s.Texts[o.From], o.holes[0][0].Text
		head, _ := feature.Shared([]byte(a), []byte(b))
		changed := b[max(strings.LastIndex(b[:head], "%"), 0):]
		return strconv.Itoa(len(b)-len(a)) + conversion.FindString(changed)
	}
	return old + "→" + fresh.String()
}

// opener names the first word of File.Code[index], or nothing if there is no such line.
func (s *Site) opener(index int) string {
	if index < 0 || index >= len(s.File.Code) {
		return ""
	}
	tokens := s.File.Code[index].Tokens
	first := slices.IndexFunc(tokens, func(t syntax.Token) bool { return t.Kind != syntax.Punctuation })
	return s.abstract(tokens[max(first, 0):][:1])
}

// describe tells the ranker of an offer, which is one of so many from its template.
func (s *Site) describe(o offer, rivals int) learned.Description {
	rule := s.rule(o)
	language := s.fittedAs()
	opener := s.opener(s.Index)
	left := s.abstract(s.Line.Tokens[max(o.From-1, 0):o.From])
	right := s.abstract(s.Line.Tokens[o.To:min(o.To+1, len(s.Texts))])
	role := strconv.Itoa(int(o.Side)) + strconv.Itoa(o.Depth-s.Line.Depth)
	switch {
	case o.node != nil && o.node.Parent != nil:
		role = o.node.Field + " of " + o.node.Parent.Kind
	case o.Side == patch.Below:
		left, right = "after "+opener, "before "+s.opener(s.Index+1)
	default:
		left, right = "after "+s.opener(s.Index-1), "before "+opener
	}
	tags := []string{
		o.Source, o.Source + " in " + language, o.Source + " at " + opener, o.Source + " as " + role,
		o.Source + " " + left + "_" + right,
		rule, rule + " by " + o.Source, rule + " in " + language, rule + " at " + opener, rule + " as " + role,
		left + " " + rule, rule + " " + right,
	}
	return learned.Description{Measures: s.measures(o, rivals), Tags: tags}
}

// measures returns the numbers that the ranker reads. Their order is fixed by its weights.
func (s *Site) measures(o offer, rivals int) []float32 {
	old, fresh := s.Texts, syntax.Texts(o.Tokens)
	if o.Side != patch.Instead {
		old = nil
	}
	head, tail := feature.Shared(old, fresh)
	// fluency looks elsewhere in the file for the runs of a length that cross the change. It returns how many are
	// nowhere else, and how often the commonest is. The line's own runs have been counted once already.
	fluency := func(texts []string, length, own int) (novel, known float32) {
		for i := max(head-length+1, 0); i+length <= len(texts) && i < len(texts)-tail; i++ {
			n := s.Count(texts[i:i+length]...) - own
			novel += feature.Flag(n <= 0)
			known = max(known, feature.Log(n))
		}
		return feature.Log(novel), known
	}
	row := make([]float32, 0, 40+3*variableMeasures)
	for _, length := range []int{2, 3} {
		oldNovel, oldKnown := fluency(old, length, 1)
		freshNovel, freshKnown := fluency(fresh, length, 0)
		row = append(row, oldNovel, oldKnown, freshNovel, freshKnown)
	}

	// The size and the place of the change.
	removed, inserted := old[head:len(old)-tail], fresh[head:len(fresh)-tail]
	row = append(row,
		feature.Log(rivals)/2, feature.Log(len(s.Texts)),
		feature.Log(len(removed)), feature.Log(len(inserted)), feature.Log(o.To-o.From),
		feature.Log(head), feature.Log(tail), feature.Log(s.Line.Loops),
		feature.Flag(o.Side == patch.Above), feature.Flag(o.Side == patch.Below),
	)

	// The line, in its program.
	row = append(row,
		feature.Flag(s.language.Features.IsC), feature.Flag(s.language.Features.IsPython),
		feature.Flag(s.Line.Bare()), feature.Flag(s.Index+1 == len(s.File.Code)),
		feature.Flag(s.DepthAt(s.Index-1) > s.Line.Depth), feature.Flag(s.DepthAt(s.Index+1) < s.Line.Depth),
		feature.Log(s.Copies(o.Tokens)), feature.Log(s.Copies(s.Line.Tokens)-1),
	)

	// A change of one token for another.
	var oldCount, newCount int
	var step, likeness float32
	if len(removed) == 1 && len(inserted) == 1 {
		oldCount, newCount = s.Count(removed[0]), s.Count(inserted[0])
		likeness = feature.Similarity(removed[0], inserted[0])
		step = numericStep(removed[0], inserted[0])
	}
	const stepOfOne = 0.7 // just above the logarithm that a difference of 1 has
	row = append(row,
		feature.Log(oldCount), feature.Log(newCount), likeness, step,
		feature.Flag(step != 0 && -stepOfOne < step && step < stepOfOne),
		feature.Flag(len(inserted) == 1 && slices.Contains(old, inserted[0])),
		feature.Flag(len(removed) == 1 && slices.Contains(fresh, removed[0])),
	)

	// The variable that goes, and those that come.
	was, now := s.variablesOf(o)
	row = append(row,
		feature.Flag(was != nil && now[0] != nil && was.Type == now[0].Type),
		feature.Flag(was != nil && was.Type == "float"), feature.Flag(o.Source == "none"),
	)
	for _, v := range []*variable{was, now[0], now[1]} {
		if v == nil {
			row = append(row, make([]float32, variableMeasures)...)
		} else {
			row = append(row, v.measures...)
		}
	}
	return row
}

// numericStep measures the difference between two tokens. It is 0 unless both are numbers.
func numericStep(old, fresh string) float32 {
	a, errA := strconv.ParseFloat(old, 32)
	b, errB := strconv.ParseFloat(fresh, 32)
	if errA != nil || errB != nil || math.IsNaN(b-a) || math.IsInf(b-a, 0) {
		return 0
	}
	return feature.Log(b - a)
}

// variablesOf returns the variable that an offer replaces, and the first in each of its first two holes.
// Any of them may be nil.
func (s *Site) variablesOf(o offer) (was *variable, now [2]*variable) {
	if o.To == o.From+1 {
		was = s.named[s.Texts[o.From]]
	}
	for i, hole := range o.holes[:min(len(o.holes), 2)] {
		at := slices.IndexFunc(hole, func(t syntax.Token) bool { return s.named[t.Text] != nil })
		if at >= 0 {
			now[i] = s.named[hole[at].Text]
		}
	}
	return was, now
}
