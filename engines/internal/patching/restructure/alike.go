package restructure

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/common/rewrite"
)

// A slip is often made at each place that is like the first.

// Everywhere returns patches that make a small edit, and the same change at the places that are like its own.
func (p *Program) Everywhere(found patch.Patch) (patches []patch.Patch) {
	const chance = 0.25
	if found.Line == nil || found.Line.Side != patch.Instead {
		return nil
	}
	found = p.Finish(found)
	for i, more := range p.Elsewhere(found) {
		if edits, ok := inOrder(found.Edits, more.Edits); ok {
			patches = append(patches, patch.Patch{
				Edits:  edits,
				Title:  found.Title + ", and " + strings.ToLower(more.Title[:1]) + more.Title[1:],
				Origin: more.Origin,
				Prior:  found.Prior * chance / float64(i+1),
			})
		}
	}
	return patches
}

// Elsewhere returns patches that make a patch's change at other places, and not at its own. The most alike come first.
func (p *Program) Elsewhere(found patch.Patch) (patches []patch.Patch) {
	const maxSingle = 3
	var groups []analysis.Edits
	if c, ok := p.changeOf(found); ok {
		groups = c.groups()
	}
	if len(groups) > 0 && len(groups[0]) > 1 && len(groups[0]) <= maxSingle {
		groups = append(groups, slices.Collect(slices.Chunk(groups[0], 1))...)
	}
	for i, edits := range groups {
		if !slices.ContainsFunc(groups[:i], func(earlier analysis.Edits) bool { return slices.Equal(earlier, edits) }) {
			origin := patch.Origin{Generator: Generator, Rule: "alike"}
			patches = append(patches, patch.Patch{Edits: edits, Title: "Do the same on " + p.linesOf(edits), Origin: origin})
		}
	}
	return patches
}

func (p *Program) linesOf(edits analysis.Edits) string {
	var numbers []string
	for _, e := range edits {
		numbers = append(numbers, fmt.Sprint(p.File.Lines.At(e.Start)+1))
	}
	numbers = slices.Compact(numbers)
	if len(numbers) == 1 {
		return "line " + numbers[0]
	}
	return "lines " + rewrite.List(numbers)
}

// change is one edit, with the tokens that it replaces or stands in.
type change struct {
	*Program
	analysis.Edit
	from, to int // in File.Tokens
	line     int
}

// changeOf takes a patch apart, if it makes one change within a line, or the same one several times.
func (p *Program) changeOf(found patch.Patch) (c change, ok bool) {
	const maxOld = 8
	if len(found.Edits) == 0 {
		return c, false
	}
	first := found.Edits[0]
	c = change{Program: p, Edit: first, line: p.File.Lines.At(first.Start), from: p.File.TokenFrom(first.Start)}
	c.to = c.from
	for c.to < len(p.File.Tokens) && p.File.Tokens[c.to].Start < first.End {
		c.to++
	}
	differs := func(e analysis.Edit) bool { return e.Text != first.Text || p.File.Lines.At(e.End) != c.line }
	isOne := !slices.ContainsFunc(found.Edits, differs) && !strings.ContainsAny(first.Text, "\r\n")
	return c, isOne && c.to-c.from <= maxOld && c.from < len(p.File.Tokens)
}

// groups returns the change as it would be made at each kind of like place.
func (c change) groups() (groups []analysis.Edits) {
	if c.to == c.from+1 && c.File.Tokens[c.from].Kind >= syntax.String {
		groups = c.inStrings()
	} else {
		function := c.Site(c.File.CodeFrom(c.line)).Function
		groups = []analysis.Edits{
			c.inCode(c.Root, 2, 2), c.inCode(c.Root, 1, 1), c.inCode(function, 1, 0), c.inCode(function, 0, 1),
		}
		if c.from < c.to {
			groups = append(groups, c.inCode(function, 0, 0))
		}
	}
	return slices.DeleteFunc(groups, func(edits analysis.Edits) bool { return len(edits) == 0 })
}

// inCode repeats the change on a node's other lines, where so many tokens before and after it are the same too.
func (c change) inCode(within *syntax.Node, before, after int) (edits analysis.Edits) {
	tokens := c.File.Tokens
	if c.from < before || c.to+after > len(tokens) {
		return nil
	}
	pattern := tokens[c.from-before : c.to+after]
	same := func(a, b syntax.Token) bool { return a.Text == b.Text }
	for _, start := range c.Uses[pattern[0].Text] {
		from, to := start+before, start+len(pattern)-after
		if start+len(pattern) >= len(tokens) || !slices.EqualFunc(tokens[start:start+len(pattern)], pattern, same) {
			continue
		}
		e := analysis.Edit{Span: analysis.Span{Start: tokens[from].Start, End: tokens[from].Start}, Text: c.Text}
		switch {
		case from < to:
			e.End = tokens[to-1].End
		case c.Start < tokens[c.from].Start && from > 0: // it is written against the token before
			e.Span = analysis.Span{Start: tokens[from-1].End, End: tokens[from-1].End}
		}
		isApart := len(edits) == 0 || edits[len(edits)-1].End < e.Start
		if within.Touches(e.Span) && c.File.Lines.At(e.Start) != c.line && isApart {
			edits = append(edits, e)
		}
	}
	return edits
}

// inStrings repeats a change of a string in the other lines' strings, where the characters beside it are the same.
func (c change) inStrings() (groups []analysis.Edits) {
	own := c.File.Tokens[c.from]
	narrow := analysis.Edits{c.Edit}.Narrowed(c.File.Text)
	if len(narrow) == 0 || narrow[0].Start <= own.Start || narrow[0].End >= own.End {
		return nil
	}
	e := narrow[0]
	for _, margin := range [][2]int{{2, 2}, {0, 2}, {0, 1}, {2, 0}} {
		start, end := max(e.Start-margin[0], own.Start), min(e.End+margin[1], own.End)
		var edits analysis.Edits
		for _, t := range c.File.Tokens {
			at := strings.LastIndex(t.Text, c.File.Text[start:end])
			if t.Kind >= syntax.String && at >= 0 && c.File.Lines.At(t.Start) != c.line && c.inSameCall(t, own) {
				shift := t.Start + at - start
				edits = append(edits, edit(e.Start+shift, e.End+shift, e.Text)...)
			}
		}
		groups = append(groups, edits)
	}
	return groups
}

// inSameCall reports whether two strings follow the same two tokens, such as a function's name and its bracket.
func (c change) inSameCall(a, b syntax.Token) bool {
	i, j := c.File.TokenFrom(a.Start), c.File.TokenFrom(b.Start)
	return c.Program.Text(i-1) == c.Program.Text(j-1) && c.Program.Text(i-2) == c.Program.Text(j-2)
}
