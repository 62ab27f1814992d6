package cpp

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
)

// templateArguments gives a template the types that it lacks, or has in other brackets.
func templateArguments(p *problem) suggestions {
	first, last := p.LineTokens()
	for at := first; at < last; at++ {
		name := p.Text(at)
		if p.IsMember(at) || p.IsDeclared(name) || !slices.Contains(templateNames, name) {
			continue
		}
		inBrackets := p.IsOneOf(at+1, "(", "[") && (p.IsOneOf(at+2, builtInTypes...) || p.Text(at+2) == "string")
		switch end := angleEnd(p, at+1); {
		case inBrackets && isName(p, closer(p, at+1)+1):
			edits := append(replace(p, at+1, at+1, "<"), replace(p, closer(p, at+1), closer(p, at+1), ">")...)
			return offer(edits, "Put the type between '<' and '>'", certain,
				"These are not the brackets that a template takes.", "")
		case name == "array" && end > 0 && p.Find(at, ",") > end && p.Text(end+2) == "(":
			vector, include := standard(p, "vector")
			edits := append(include, replace(p, operandTo(p, at).first, at, vector)...)
			return offer(edits, "Replace 'array' with 'vector'", usual,
				"The size of an 'array' is fixed, and is part of its type.",
				"A 'vector' is given its size in parentheses.")
		case p.Is(templateUse) && (isName(p, at+1) || p.Text(at+1) == "&"):
			return itemTypes(p, at)
		}
	}
	return nil
}

// itemTypes gives a container the type of what is first put in it.
func itemTypes(p *problem, at int) suggestions {
	hint := fmt.Sprintf("A '%s' must say what type of items it holds.", p.Text(at))
	variable := p.Text(at + 1)
	for use := p.Find(at+2, variable); use < len(p.File.Tokens); use = p.Find(use+1, variable) {
		if p.Text(use+1) != "." || !p.IsOneOf(use+2, "push_back", "push", "insert") || p.Text(use+3) != "(" {
			continue
		}
		there := *p
		there.Visible = p.File.Visible(p.File.Tokens[use].Span)
		kind := typeOf(&there, until(p, use+4))
		if kind == literalText {
			kind, _ = standard(p, "string")
		}
		if kind != "" {
			whole := p.Text(at) + "<" + asWritten(p, kind) + ">"
			return swap(p, run{at, at}, whole, probable, hint, "Write '"+whole+"'.")
		}
	}
	return refuse(hint, "Write that between '<' and '>'.")
}

// templateHeadings adds the 'template <typename T>' that a definition lacks, and the '<T>' of its class.
func templateHeadings(p *problem) suggestions {
	if p.Says("need 'typename'", "missing 'typename'") {
		hint := p.Language.Errors.Explain(p.Error).Hint
		return offer(before(p, statementAround(p, p.Token).first, "typename "), "Insert 'typename'", certain, hint,
			"'typename' says so.")
	}
	headings := outerHeadings(p)
	i := slices.IndexFunc(headings, func(h heading) bool {
		return h.whole.first <= p.Token && p.Token < p.Find(h.name, "{")
	})
	if i < 0 {
		return nil
	}
	h := headings[i]
	line, _ := p.LineOf(h.whole.first)
	hasHeading := p.Text(h.whole.first) == "template"
	for _, owner := range classes(p) {
		start := statementAround(owner.in, owner.keyword).first
		at := p.Find(h.whole.first, owner.name)
		if owner.in.Text(start) != "template" || at > h.name || p.Text(h.name-1) != "::" {
			continue
		}
		var names []string
		for j := start; j < owner.keyword; j++ {
			if isName(owner.in, j) {
				names = append(names, owner.in.Text(j))
			}
		}
		edits := p.AddLineAbove(line, code(owner.in, run{start, owner.keyword - 1}))
		if hasHeading {
			edits = nil
		}
		if p.Text(h.name-2) == owner.name {
			edits = append(edits, after(p, h.name-2, "<"+strings.Join(names, ", ")+">")...)
		}
		whole := fmt.Sprintf("%s<%s>::%s", owner.name, strings.Join(names, ", "), h.called(p))
		hint := fmt.Sprintf("'%s' is a template, so each of its methods is one too.", owner.name)
		if edits != nil {
			return offer(edits, "Define it as the template '"+whole+"'", certain, hint,
				"It needs the class's 'template' line, and the name '"+whole+"'.")
		}
	}
	at := p.Find(h.whole.first, "T")
	isMissing := p.Is(explain.UnknownType, explain.UnknownName, missingType) && p.Visible["T"].Role != syntax.TypeName
	if !isMissing || hasHeading || at > p.Find(h.name, "{") || !isName(p, at+1) && !p.IsOneOf(at+1, "&", "*", ">") {
		return nil
	}
	return offer(p.AddLineAbove(line, "template <typename T>"), "Add 'template <typename T>'", usual,
		"'T' stands for a type only in a template.", "Each function needs a 'template' line of its own.")
}

// captures lets a lambda use the variables around it.
func captures(p *problem) suggestions {
	if !p.Says("is not captured", "implicitly captured") {
		return nil
	}
	for at := p.Token; at > 0; at-- {
		if p.Text(at) == "[" && p.Text(at+1) == "]" && p.IsOneOf(at+2, "(", "{") {
			hint := fmt.Sprintf("A lambda can use '%s' only if it captures it.", p.Name)
			return swap(p, run{at, at + 1}, "[&]", usual, hint, "'[&]' captures whatever it uses.")
		}
	}
	return nil
}
