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
func (p *Problem) measureName(edits analysis.Edits) []float32 {
	var name string
	for _, edit := range slices.Backward(edits) {
		for _, t := range p.File.Language.Lex(edit.Text) {
			if symbol, ok := p.Visible[t.Text]; ok && symbol.Role == syntax.Variable {
				name = t.Text
			}
		}
	}
	if name == "" {
		return make([]float32, nameMeasures)
	}
	at := p.File.TokenFrom(edits[0].Start)
	var reads, writes, later, lastWrite int
	sameArray := false
	for i, t := range p.File.Tokens {
		if t.Text != name || t.Start == p.Visible[name].At || !p.Visible[name].Scope.Touches(t.Span) {
			continue
		}
		if p.Text(i-1) == "&" || slices.Contains([]string{"=", "+=", "-=", "*=", "++", "--"}, p.Text(i+1)) {
			writes++
			if i < at {
				lastWrite = i
			}
		} else if p.Text(i-1) != "=" || p.Text(i-2) != name { // "n = n + 1" does not put n to use
			reads++
		}
		if i > at {
			later++
		}
		sameArray = sameArray || p.Text(i-1) == "[" && p.Text(at-1) == "[" && p.Text(i-2) == p.Text(at-2)
	}
	loop := slices.Index(p.counters(at), name)
	return []float32{
		1, feature.Log(reads), feature.Flag(reads == 0), feature.Log(writes),
		feature.Log(later), feature.Log(at - lastWrite),
		feature.Flag(loop == 0), feature.Flag(loop > 0), feature.Flag(sameArray), feature.Flag(p.Text(at-1) == "["),
	}
}

// counters returns the variables of the for loops that hold a token, innermost first.
func (p *Problem) counters(token int) (names []string) {
	const reach = 300
	for i := min(token, len(p.File.Tokens)) - 1; i >= max(token-reach, 0); i-- {
		if p.Text(i) != "for" || p.Text(i+1) != "(" {
			continue
		}
		end := p.Closer(i+1, ")") + 1
		for end < len(p.File.Tokens) && !strings.Contains("{;", p.Text(end)) {
			end++
		}
		if p.Text(end) == "{" {
			end = p.Closer(end, "}")
		}
		first := i + 2
		if p.Text(first) == "int" {
			first++
		}
		if token <= end {
			names = append(names, p.Text(first))
		}
	}
	return names
}

// leftOver counts the uses of an unknown name that a proposal leaves as they are, if it changes any.
func (p *Problem) leftOver(edits analysis.Edits) int {
	if !p.Is(explain.UnknownName) || p.Text(p.Token) != p.Name {
		return 0
	}
	uses := p.unresolved()
	left := 0
	for _, use := range uses {
		t := p.File.Tokens[use]
		if !slices.ContainsFunc(edits, func(e analysis.Edit) bool { return e.Start <= t.Start && t.End <= e.End }) {
			left++
		}
	}
	if left == len(uses) {
		return 0
	}
	return left
}
