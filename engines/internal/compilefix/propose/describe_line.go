package propose

import (
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
)

// measureSetting says how much is wrong around the error. The more there is, the less a small edit will mend it.
func (p *Problem) measureSetting() []float32 {
	line := p.File.Code[p.Line]
	onLine := 0
	for _, e := range p.Errors {
		if p.File.Lines.At(e.At) == line.Number {
			onLine++
		}
	}
	strangers := 0 // names that stand nowhere else
	for _, t := range line.Tokens {
		if _, known := p.Visible[t.Text]; t.Kind == syntax.Name && !known && p.Counts[t.Text] == 1 {
			strangers++
		}
	}
	imbalance := syntax.Imbalance(syntax.Texts(line.Tokens))
	return []float32{feature.Log(len(line.Tokens)), feature.Log(onLine), feature.Log(strangers), feature.Log(imbalance)}
}

// measureExchange says what edits throw away and what they make up.
func (p *Problem) measureExchange(edits analysis.Edits) []float32 {
	x := p.exchangeOf(edits)
	return []float32{feature.Log(len(x.lost)), feature.Log(len(x.gained)), feature.Flag(p.swapsVariable(x))}
}

// measureGrouping says how oddly the edited line is bracketed. A missing parenthesis compiles in many places, and
// most of them leave a condition that nobody would write.
func (p *Problem) measureGrouping(edits analysis.Edits) []float32 {
	_, line := p.firstEditedLine(edits)
	g := groupingOf(line)
	return []float32{feature.Log(len(g.joinDepths)), feature.Log(g.chained), feature.Log(g.inCall), feature.Log(g.idle)}
}

// grouping counts the odd things about a line's parentheses.
type grouping struct {
	joinDepths map[int]bool // the depths at which conditions are joined
	chained    int          // comparisons that follow another with nothing to join them
	inCall     int          // comparisons among a call's arguments
	idle       int          // pairs that hold only another pair, or all that follows "="
}

func groupingOf(tokens []syntax.Token) grouping {
	type pair struct {
		open     int
		compares bool
	}
	g := grouping{joinDepths: map[int]bool{}}
	stack := []pair{{open: -1}}
	lastOpen := -1 // of the pair that closed last
	for i, t := range tokens {
		top := &stack[len(stack)-1]
		switch {
		case t.Text == "(":
			stack = append(stack, pair{open: i})
		case t.Text == ")" && top.open >= 0:
			doubled := tokens[i-1].Text == ")" && lastOpen == top.open+1
			wholeValue := top.open > 0 && tokens[top.open-1].Text == "=" && i >= len(tokens)-2
			if doubled || wholeValue {
				g.idle++
			}
			lastOpen = top.open
			stack = stack[:len(stack)-1]
		case slices.Contains([]string{"&&", "||", "and", "or"}, t.Text):
			g.joinDepths[len(stack)] = true
			top.compares = false
		case t.Text == ";" || t.Text == ",":
			top.compares = false
		case slices.Contains([]string{"<", ">", "<=", ">=", "==", "!="}, t.Text):
			if top.compares {
				g.chained++
			}
			if top.open > 0 && tokens[top.open-1].Kind == syntax.Name {
				g.inCall++
			}
			top.compares = true
		}
	}
	return g
}
