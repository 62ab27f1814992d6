package c

import (
	"fmt"
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

// completions adds what a declaration lacks: 'struct', or an array's size.
func completions(p *propose.Problem) suggestions {
	switch {
	case p.Is(explain.UnknownType, explain.UnknownName) && p.Text(p.Token) == p.Name && !hasOwnHeaders(p):
		return tags(p)
	case p.Is(explain.NoSize) && p.Text(p.Token+1) == "[" && p.Text(p.Token+2) == "]":
		size := p.UsualSize()
		edits, _ := p.ReplaceTokens(p.Token+2, 0, size)
		title := fmt.Sprintf("Give '%s' the size %s", p.Text(p.Token), size)
		return suggestions{propose.Suggest(edits, title, "size")}
	}
	return nil
}

var tagKeywords = []string{"struct", "union", "enum"}

// tags puts 'struct', 'union' or 'enum' before each use of a tag that lacks it.
func tags(p *propose.Problem) suggestions {
	var edits analysis.Edits
	keyword := ""
	for i, t := range p.File.Tokens {
		if t.Text == p.Name && p.Text(i+1) == "{" && p.IsOneOf(i-1, tagKeywords...) {
			keyword = p.Text(i - 1)
		}
	}
	body := p.Opener(p.Token, "{", "}")
	end := len(p.File.Tokens)
	if body >= 0 && p.Text(p.Closer(body, "}")+1) == p.Name { // its typedef is not yet complete
		end = p.Closer(body, "}")
		if p.Text(body-1) == "struct" {
			keyword = "struct"
			edits = propose.Insert(p.File.Tokens[body-1].End, " "+p.Name)
		}
	}
	hint := fmt.Sprintf("'%s' is only a tag here, and not the whole name of a type.", p.Name)
	if keyword == "" {
		if !p.Says("use 'struct'") {
			return nil
		}
		keyword = "struct" // a header defines it
	}
	for i := p.Token; i < end; i++ {
		declares := p.IsKind(i+1, syntax.Name) || p.Text(i+1) == "*"
		measured := p.Text(i-2) == "sizeof" && p.Text(i+1) == ")"
		if p.Text(i) == p.Name && !p.IsOneOf(i-1, tagKeywords...) && !p.IsMember(i) && (declares || measured) {
			edits = append(edits, propose.Insert(p.File.Tokens[i].Start, keyword+" ")...)
		}
	}
	if !slices.ContainsFunc(edits, func(e analysis.Edit) bool { return e.Start == p.File.Tokens[p.Token].Start }) {
		return nil
	}
	title := fmt.Sprintf("Insert '%s' before '%s'", keyword, p.Name)
	return offer(edits, title, certain, hint, fmt.Sprintf("The type is '%s %s'.", keyword, p.Name))
}
