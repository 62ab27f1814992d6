package lab

import (
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
)

// The slips in this file lose something that the rest of the program cannot tell. Nearly every proposal for them is
// wrong, which is how the ranker learns that a whole list can be.

// dropLines lists the ways to delete one of the wanted lines.
func (c *corruptor) dropLines(wanted func(index int, line syntax.Line) bool) (ways []analysis.Edits) {
	for i, line := range c.file.Code {
		if wanted(i, line) {
			whole := c.file.Lines.Whole(line.Number)
			ways = append(ways, edit(whole.Start, whole.End, ""))
		}
	}
	return ways
}

// dropDefinition deletes a line that gives a variable its first value.
func (c *corruptor) dropDefinition() []analysis.Edits {
	return c.dropLines(func(_ int, line syntax.Line) bool {
		declaredHere := func(s syntax.Symbol) bool {
			return s.Role == syntax.Variable && s.At >= line.Span().Start && s.At < line.Span().End
		}
		texts := syntax.Texts(line.Tokens)
		assigns := slices.Contains(texts, "=") && line.Statement != syntax.Loop && syntax.Imbalance(texts) == 0
		return assigns && slices.ContainsFunc(c.file.Symbols, declaredHere)
	})
}

// dropFunction gives a function another name where it is defined, as if its calls were of one that is elsewhere.
func (c *corruptor) dropFunction() (ways []analysis.Edits) {
	for _, s := range c.file.Symbols {
		if s.Role == syntax.Function && s.Name != "main" {
			ways = append(ways, edit(s.At, s.At+len(s.Name), pick(c, []string{"helper", "show", "compute", "step"})))
		}
	}
	return ways
}

// dropOperand deletes a name or a number that follows an operator.
func (c *corruptor) dropOperand() (ways []analysis.Edits) {
	operators := []string{"=", "+", "-", "*", "/", "%", "<", ">", "<=", ">=", "==", "!=", "+="}
	for i := 1; i < len(c.file.Tokens); i++ {
		t := c.file.Tokens[i]
		if (t.Kind == syntax.Name || t.Kind == syntax.Number) && slices.Contains(operators, c.file.Tokens[i-1].Text) {
			ways = append(ways, edit(t.Start, t.End, ""))
		}
	}
	return ways
}

// dropArgument deletes a call's last argument, if that is one token.
func (c *corruptor) dropArgument() (ways []analysis.Edits) {
	t := c.file.Tokens
	for i := 0; i+2 < len(t); i++ {
		if t[i].Text == "," && t[i+2].Text == ")" {
			ways = append(ways, edit(t[i].Start, t[i+1].End, ""))
		}
	}
	return ways
}

// dropHeader deletes the line that opens a branch or a loop.
func (c *corruptor) dropHeader() []analysis.Edits {
	return c.dropLines(func(_ int, line syntax.Line) bool {
		return slices.Contains([]string{"if", "for", "while", "try"}, line.Tokens[0].Text)
	})
}

// dropBody deletes the only line of a block.
func (c *corruptor) dropBody() []analysis.Edits {
	code := c.file.Code
	return c.dropLines(func(i int, line syntax.Line) bool {
		return i > 0 && code[i-1].Depth < line.Depth && (i+1 == len(code) || code[i+1].Depth < line.Depth)
	})
}

// leaveUnfinished cuts off the end of a line.
func (c *corruptor) leaveUnfinished() (ways []analysis.Edits) {
	for _, line := range c.file.Code {
		if n := len(line.Tokens); n > 4 {
			last := line.Tokens[c.random.IntN(n-3)]
			ways = append(ways, edit(last.End, line.Span().End, ""))
		}
	}
	return ways
}

// garble changes a line in two places, as one does who has not yet learned the form of a statement.
func (c *corruptor) garble() (ways []analysis.Edits) {
	for _, line := range c.file.Code {
		n := len(line.Tokens)
		if n < 5 {
			continue
		}
		i := 1 + c.random.IntN(n-3)
		first := line.Tokens[i]
		second := line.Tokens[i+1+c.random.IntN(min(n-i-1, 4))]
		swapped := edit(first.Start, first.End, second.Text+" ")
		ways = append(ways, append(swapped, edit(second.Start, second.End, " "+first.Text)...))
	}
	return ways
}
