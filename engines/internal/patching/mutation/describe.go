package mutation

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/learned"
)

// sharedWords undoes pythonWords, so that what one language teaches serves the others.
var sharedWords = map[string]string{"and": "&&", "or": "||", "not": "!", "True": "true", "False": "false", "elif": "if", "//": "/"}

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
		a, b := s.texts[o.From], o.holes[0][0].Text
		head, _ := feature.Shared([]byte(a), []byte(b))
		return strconv.Itoa(len(b)-len(a)) + strings.Join(conversion.FindAllString(b[max(strings.LastIndex(b[:head], "%"), 0):], 1), "")
	}
	return old + "→" + fresh.String()
}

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
	rule, language, opener := s.rule(o), s.File.Language.Name, s.opener(s.Index)
	left, right := s.abstract(s.Line.Tokens[max(o.From-1, 0):o.From]), s.abstract(s.Line.Tokens[o.To:min(o.To+1, len(s.texts))])
	role := strconv.Itoa(int(o.Side)) + strconv.Itoa(o.Depth-s.Line.Depth)
	switch {
	case o.node != nil && o.node.Parent != nil:
		role = o.node.Field + " of " + o.node.Parent.Kind
	case o.Side == Below:
		left, right = "after "+opener, "before "+s.opener(s.Index+1)
	default:
		left, right = "after "+s.opener(s.Index-1), "before "+opener
	}
	tags := []string{
		o.Source, o.Source + " in " + language, o.Source + " at " + opener, o.Source + " as " + role, o.Source + " " + left + "_" + right,
		rule, rule + " by " + o.Source, rule + " in " + language, rule + " at " + opener, rule + " as " + role, left + " " + rule, rule + " " + right,
	}
	return learned.Description{Measures: s.measures(o, rivals), Tags: tags}
}

func (s *Site) measures(o offer, rivals int) []float32 {
	old, fresh := s.texts, syntax.Texts(o.Tokens)
	if o.Side != Instead {
		old = nil
	}
	head, tail := feature.Shared(old, fresh)
	// fluency looks for the runs of a length that cross the change, elsewhere in the file.
	fluency := func(texts []string, length, own int) (novel, known float32) {
		for i := max(head-length+1, 0); i+length <= len(texts) && i < len(texts)-tail; i++ {
			n := s.Count(texts[i:i+length]...) - own
			novel, known = novel+feature.Flag(n <= 0), max(known, feature.Log(n))
		}
		return feature.Log(novel), known
	}
	row := make([]float32, 0, 40+3*variableMeasures)
	for _, length := range []int{2, 3} {
		a, b := fluency(old, length, 1)
		c, d := fluency(fresh, length, 0)
		row = append(row, a, b, c, d)
	}
	gone, come := old[head:len(old)-tail], fresh[head:len(fresh)-tail]
	var oldCount, newCount int
	var step, likeness float32
	if len(gone) == 1 && len(come) == 1 {
		oldCount, newCount, likeness = s.Count(gone[0]), s.Count(come[0]), feature.Similarity(gone[0], come[0])
		a, errA := strconv.ParseFloat(gone[0], 32)
		if b, errB := strconv.ParseFloat(come[0], 32); errA == nil && errB == nil && !math.IsNaN(b-a) && !math.IsInf(b-a, 0) {
			step = feature.Log(b - a)
		}
	}
	var was *variable
	if o.To == o.From+1 {
		was = s.named[s.texts[o.From]]
	}
	var now [2]*variable
	for i, hole := range o.holes[:min(len(o.holes), 2)] {
		if at := slices.IndexFunc(hole, func(t syntax.Token) bool { return s.named[t.Text] != nil }); at >= 0 {
			now[i] = s.named[hole[at].Text]
		}
	}
	row = append(row,
		feature.Log(rivals)/2, feature.Log(len(s.texts)), feature.Log(len(gone)), feature.Log(len(come)), feature.Log(o.To-o.From),
		feature.Log(head), feature.Log(tail), feature.Log(s.Line.Loops), feature.Flag(o.Side == Above), feature.Flag(o.Side == Below),
		feature.Flag(s.File.Language == syntax.C), feature.Flag(s.File.Language == syntax.Python), feature.Flag(s.Line.Bare()),
		feature.Flag(s.Index+1 == len(s.File.Code)), feature.Flag(s.depth(s.Index-1) > s.Line.Depth), feature.Flag(s.depth(s.Index+1) < s.Line.Depth),
		feature.Log(s.Copies(o.Tokens)), feature.Log(s.Copies(s.Line.Tokens)-1), feature.Log(oldCount), feature.Log(newCount), likeness, step,
		feature.Flag(step > 0 && step < 0.7 || step < 0 && step > -0.7), feature.Flag(len(come) == 1 && slices.Contains(old, come[0])),
		feature.Flag(len(gone) == 1 && slices.Contains(fresh, gone[0])), feature.Flag(was != nil && now[0] != nil && was.Type == now[0].Type),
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
