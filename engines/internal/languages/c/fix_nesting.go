package c

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

// unnestings ends a function above the next one, when its closing brace has been put below that one instead.
func unnestings(p *propose.Problem) []propose.Suggestion {
	if !p.Is(explain.NestedFunction, explain.MissingBrace) || p.Counts["{"] != p.Counts["}"] {
		return nil
	}
	var outer syntax.Symbol
	for _, s := range p.File.Symbols {
		if s.Role != syntax.Function || !s.Defined {
			continue
		}
		opener := p.Opener(p.File.TokenFrom(s.At), "{", "}")
		if opener < 0 {
			outer = s
		} else if outer.Name != "" && p.Opener(opener, "{", "}") < 0 {
			return endAbove(p, outer, s, p.Closer(opener, "}"))
		}
	}
	return nil
}

// endAbove moves the outer function's closing brace, which is at a token, to above the inner function.
func endAbove(p *propose.Problem, outer, inner syntax.Symbol, closer int) []propose.Suggestion {
	if closer == len(p.File.Tokens) || p.Text(closer-1) != "}" {
		return nil
	}
	lines := p.File.Lines
	outerHeader, _ := p.LineOf(p.File.TokenFrom(outer.At))
	innerHeader, _ := p.LineOf(p.File.TokenFrom(inner.At))
	if innerHeader.Number == outerHeader.Number {
		return nil
	}
	last, _ := p.LineOf(p.File.TokenFrom(innerHeader.Span().Start) - 1)
	looksClosed := last.Tokens[0].Text == "}" && p.Width(last) <= p.Width(outerHeader)
	if looksClosed { // the brace that is missing is of some block inside it
		return nil
	}
	removed := p.File.Tokens[closer].Span
	if number := lines.At(removed.Start); strings.TrimSpace(lines.Text(number)) == "}" {
		removed = analysis.Span{Start: lines.Span(number - 1).End, End: lines.Span(number).End}
	}
	added := p.Writer.LineAfter(last.Tokens, lines.Indent(outerHeader.Number), "}")
	edits := slices.Concat(analysis.Edits{added}, propose.Replace(removed, ""))
	title := fmt.Sprintf("Move the '}' of '%s' to above '%s'", outer.Name, inner.Name)
	hint := fmt.Sprintf("'%s' is defined inside '%s'. In %s, each function ends before the next begins.",
		inner.Name, outer.Name, p.Language.Title)
	cause := fmt.Sprintf("%s The '}' that ends '%s' belongs after line %d.", hint, outer.Name, last.Number+1)
	return []propose.Suggestion{propose.Suggest(edits, title, "").WithConfidence(0.8).Because(cause, hint)}
}
