package slips

import (
	"slices"
	"strings"
)

// misfit is a way in which a statement does not fit the blocks around it.
type misfit uint8

const (
	fits misfit = iota
	emptyBlock
	tooDeep
	betweenLevels
	mixedTabs
	orphan // an 'else' or the like, with nothing to belong to
	unfinishedTry
)

// layout is a program's statements with an indentation for each, which may not be the one that it has in the text.
type layout struct {
	*program
	indents []string
}

func (p *program) layout() layout {
	l := layout{program: p}
	for _, s := range p.statements {
		l.indents = append(l.indents, s.indent)
	}
	return l
}

// width is -1 past either end.
func (l layout) width(i int) int {
	if i < 0 || i >= len(l.indents) {
		return -1
	}
	return width(l.indents[i])
}

func (l layout) head(i int) token {
	if i < 0 || i >= len(l.statements) {
		return token{}
	}
	return l.statements[i].head()
}

// owners gives the words that may open the statement above a clause, at its own level.
var owners = map[string]string{
	"elif": "if elif", "else": "if elif for while except async", "except": "try except", "finally": "try except else",
}

// firstMisfit returns the first statement that Python would refuse for where it stands. That is the one past the last
// if the text ends too soon, and -1 if there is none.
func (l layout) firstMisfit() (int, misfit) {
	open := []int{-1} // the latest statement at each level that is in use
	for i := range len(l.statements) + 1 {
		indent := ""
		if i < len(l.indents) {
			indent = l.indents[i]
		}
		opened := i > 0 && l.statements[i-1].last().is(":")
		order, consistent := l.compare(indent, open[len(open)-1])
		switch {
		case !consistent:
			return i, mixedTabs
		case opened && order <= 0:
			return i, emptyBlock
		case opened:
			open = append(open, -1)
		case order > 0:
			return i, tooDeep
		}
		for !opened && order < 0 {
			if l.head(open[len(open)-1]).is("try") {
				return i, unfinishedTry
			}
			open = open[:len(open)-1]
			order, consistent = l.compare(indent, open[len(open)-1])
			if !consistent {
				return i, mixedTabs
			} else if order > 0 {
				return i, betweenLevels
			}
		}
		above := l.head(open[len(open)-1])
		if allowed, isClause := owners[l.head(i).text]; isClause && !above.in(allowed) && !l.isVariable(i) {
			return i, orphan
		}
		lacksHandler := above.is("try") && !l.head(i).is("except", "finally")
		if lacksHandler && (i == len(l.statements) || isStatement(l.statements[i].tokens)) {
			return i, unfinishedTry
		}
		open[len(open)-1] = i
	}
	return -1, fits
}

// isVariable reports whether a statement assigns to its first word.
func (l layout) isVariable(i int) bool {
	tokens := l.statements[i].tokens
	return len(tokens) > 1 && tokens[1].is("=")
}

// compare orders an indentation against a statement's. Python wants the same order whatever the width of a tab.
func (l layout) compare(indent string, statement int) (order int, consistent bool) {
	other := ""
	if statement >= 0 {
		other = l.indents[statement]
	}
	wide, narrow := columns(indent, 8)-columns(other, 8), columns(indent, 1)-columns(other, 1)
	return wide, (wide < 0) == (narrow < 0) && (wide > 0) == (narrow > 0)
}

// unit returns the indentation that the program most often adds for a block.
func (l layout) unit() string {
	counts := map[string]int{}
	best := "    "
	for i := 1; i < len(l.indents); i++ {
		more, deeper := strings.CutPrefix(l.indents[i], l.indents[i-1])
		// A line that is out of step with its own block, or is under one that is, says nothing.
		isAlone := l.width(i+1) < l.width(i) && l.width(i+1) > l.width(i-1)
		isUnderOne := len(l.indents[i-1])%max(len(more), 1) != 0 || owners[l.head(i-1).text] != ""
		if !deeper || more == "" || isAlone || isUnderOne || !l.statements[i-1].last().is(":") {
			continue
		}
		counts[more]++
		if counts[more] > counts[best] {
			best = more
		}
	}
	return best
}

// blockEnd returns the index after a statement's block, and after any 'else' or the like that continues it.
func (l layout) blockEnd(i int) int {
	if !l.statements[i].opensBlock() {
		return i + 1
	}
	end := i + 1
	for l.width(end) > l.width(i) || l.width(end) == l.width(i) && owners[l.head(end).text] != "" && end > i+1 {
		end++
	}
	return end
}

// runEnd returns the index of the first statement after one that is indented less than it.
func (l layout) runEnd(i int) int {
	end := i + 1
	for l.width(end) >= l.width(i) {
		end++
	}
	return end
}

// enclosing returns the statements that head the blocks which are open at a statement, innermost first. The statement
// itself comes before them.
func (l layout) enclosing(i int) (chain []int) {
	for ; i >= 0; i-- {
		if len(chain) == 0 || l.width(i) < l.width(chain[len(chain)-1]) {
			chain = append(chain, i)
		}
	}
	return chain
}

// openAt returns the first word of the latest statement of some width whose level is still in use at another.
func (l layout) openAt(i, width int) token {
	for _, j := range l.enclosing(i) {
		if l.width(j) == width {
			return l.head(j)
		}
	}
	return token{}
}

// afterBlank reports whether an empty line comes before a statement.
func (l layout) afterBlank(i int) bool {
	for line := l.lines.At(l.statements[i-1].End) + 1; line < l.statements[i].line; line++ {
		if strings.TrimSpace(l.lines.Text(line)) == "" {
			return true
		}
	}
	return false
}

// moved returns the layout with some statements shifted together, so that the first has an indentation.
func (l layout) moved(from, to int, indent string) layout {
	indents := slices.Clone(l.indents)
	for i := from; i < to; i++ {
		more, deeper := strings.CutPrefix(l.indents[i], l.indents[from])
		if !deeper {
			more = strings.Repeat(" ", max(l.width(i)-l.width(from), 0))
		}
		indents[i] = indent + more
	}
	return layout{l.program, indents}
}
