package propose

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/compilefix/explain"
)

// nameMeasures is the length of what measureName returns.
const nameMeasures = 10

// measureName says how well the variable that a proposal writes suits its place. Several often compile there.
func (s *scene) measureName(p Proposal) []float32 {
	var name string
	for _, edit := range slices.Backward(p.Edits) {
		for _, t := range s.file.Language.Lex(edit.Text) {
			if symbol, ok := s.visible[t.Text]; ok && symbol.Role == syntax.Variable {
				name = t.Text
			}
		}
	}
	if name == "" {
		return make([]float32, nameMeasures)
	}
	at := s.file.TokenFrom(p.Edits[0].Start)
	reads, writes, later, lastWrite, sameArray := 0, 0, 0, 0, false
	for i, t := range s.file.Tokens {
		if t.Text != name || t.Start == s.visible[name].At || !s.visible[name].Scope.Touches(t.Span) {
			continue
		}
		if s.text(i-1) == "&" || slices.Contains([]string{"=", "+=", "-=", "*=", "++", "--"}, s.text(i+1)) {
			if writes++; i < at {
				lastWrite = i
			}
		} else if s.text(i-1) != "=" || s.text(i-2) != name { // "n = n + 1" does not put n to use
			reads++
		}
		if i > at {
			later++
		}
		sameArray = sameArray || s.text(i-1) == "[" && s.text(at-1) == "[" && s.text(i-2) == s.text(at-2)
	}
	loop := slices.Index(s.counters(at), name)
	return []float32{
		1, feature.Log(reads), feature.Flag(reads == 0), feature.Log(writes), feature.Log(later), feature.Log(at - lastWrite),
		feature.Flag(loop == 0), feature.Flag(loop > 0), feature.Flag(sameArray), feature.Flag(s.text(at-1) == "["),
	}
}

// counters returns the variables of the for loops that hold a token, innermost first.
func (s *scene) counters(token int) (names []string) {
	const reach = 300
	for i := min(token, len(s.file.Tokens)) - 1; i >= max(token-reach, 0); i-- {
		if s.text(i) != "for" || s.text(i+1) != "(" {
			continue
		}
		end := s.closer(i+1, ")") + 1
		for end < len(s.file.Tokens) && !strings.Contains("{;", s.text(end)) {
			end++
		}
		if s.text(end) == "{" {
			end = s.closer(end, "}")
		}
		first := i + 2
		if s.text(first) == "int" {
			first++
		}
		if token <= end {
			names = append(names, s.text(first))
		}
	}
	return names
}

// leftOver counts the uses of an unknown name that a proposal leaves as they are, if it changes any.
func (s *scene) leftOver(p Proposal) int {
	if !s.is(explain.UnknownName) || s.text(s.token) != s.Name {
		return 0
	}
	uses := s.unresolved()
	left := slices.DeleteFunc(slices.Clone(uses), func(use int) bool {
		t := s.file.Tokens[use]
		return slices.ContainsFunc(p.Edits, func(e analysis.Edit) bool { return e.Start <= t.Start && t.End <= e.End })
	})
	return len(left) % len(uses)
}
