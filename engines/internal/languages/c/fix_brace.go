package c

import (
	"fmt"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/propose"
)

// functionBraces closes a function that runs on into the next, if the indentation shows that it lacks only its last
// brace.
func functionBraces(p *propose.Problem) suggestions {
	if p.Counts["{"] <= p.Counts["}"] {
		return nil
	}
	var open []syntax.Line // the first line of each open block
	var function string
	for i, line := range p.File.Code {
		name := functionBegun(p, line)
		if name != "" && len(open) == 1 && function != "" && p.Width(line) == p.Width(open[0]) {
			return closeFunction(p, function, open[0], p.File.Code[i-1])
		}
		if len(open) == 0 && name != "" {
			function = name
		}
		for j, t := range line.Tokens {
			switch {
			case t.Text == "{":
				open = append(open, line)
			case t.Text != "}":
			case len(open) == 0, j == 0 && p.Width(line) != p.Width(open[len(open)-1]):
				return nil
			case len(open) == 1:
				open, function = nil, ""
			default:
				open = open[:len(open)-1]
			}
		}
	}
	return nil
}

// functionBegun returns the name of the function whose definition starts on a line, or "".
func functionBegun(p *propose.Problem, line syntax.Line) string {
	first := p.File.TokenFrom(line.Tokens[0].Start)
	open := first
	for p.IsKind(open, syntax.Name, syntax.Keyword) || p.Text(open) == "*" {
		open++
	}
	isHead := open >= first+2 && p.Text(open) == "(" && p.IsKind(open-1, syntax.Name) && p.Text(first) != "else"
	if !isHead || p.Text(p.Closer(open, ")")+1) != "{" {
		return ""
	}
	return p.Text(open - 1)
}

func closeFunction(p *propose.Problem, name string, first, last syntax.Line) suggestions {
	indent := p.File.Lines.Indent(first.Number)
	edits := analysis.Edits{p.Writer.LineAfter(last.Tokens, indent, "}")}
	title := fmt.Sprintf("Insert '}' after line %d, to end '%s'", last.Number+1, name)
	confidence := certain
	if p.Width(last) <= p.Width(first) && last.Number != first.Number { // nothing is indented, so that is no guide
		confidence = likely
	}
	hint := fmt.Sprintf("'%s' never ends, so the next function starts inside it.", name)
	return offer(edits, title, confidence, hint, fmt.Sprintf("Its '}' belongs after line %d.", last.Number+1))
}
