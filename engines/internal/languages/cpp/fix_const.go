package cpp

import (
	"fmt"
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
)

// markConst adds 'const' to each declaration and definition of a method.
func markConst(p *problem, owner, name string) (edits analysis.Edits) {
	for _, m := range functionsNamed(p, owner, name) {
		if !m.isConst() {
			edits = append(edits, after(p, m.parameters.last, " const")...)
		}
	}
	return edits
}

// constMethods marks a method that is called on a constant, and unmarks one that changes its own object.
func constMethods(p *problem) suggestions {
	if !p.Is(constMismatch, notAssignable) {
		return nil
	}
	first, last := p.LineTokens()
	if family(p.Name) == "map" || family(p.Name) == "unordered_map" {
		return constLookups(p)
	}
	for _, from := range []int{max(p.Token-1, first), first} {
		for at := from; at < last && p.Name != ""; at++ {
			if found := promise(p, family(p.Name), p.Text(at)); found != nil && p.Text(at+1) == "(" {
				return found
			}
		}
	}
	for _, operator := range []string{p.Text(p.Token), "<", "==", "()"} {
		if found := promise(p, family(p.Name), "operator"+operator); found != nil && p.Name != "" {
			return found
		}
	}
	own, inMethod := enclosingFunction(p, p.Token)
	target := statementAround(p, p.Token).first
	for p.IsOneOf(target, "++", "--", "this", "->") {
		target++
	}
	if !inMethod || !own.isConst() || p.Visible[p.Text(target)].Role != syntax.Member {
		return nil
	}
	var edits analysis.Edits
	for _, m := range functionsNamed(p, own.Owner, own.Name) {
		if m.isConst() {
			edits = append(edits, dropLast(p, m.parameters.last+1, m.parameters.last+1)...)
		}
	}
	hint := fmt.Sprintf("The 'const' of '%s' promises that it changes no member, and it changes '%s'.", own.Name,
		p.Text(target))
	return offer(edits, "Remove 'const' from '"+own.Name+"'", probable, hint, "")
}

// promise marks one of a class's methods as 'const', if it is not yet.
func promise(p *problem, owner, name string) suggestions {
	edits := markConst(p, owner, name)
	if edits == nil || name == owner || slices.ContainsFunc(functionsNamed(p, owner, name), function.isConst) {
		return nil
	}
	hint := fmt.Sprintf("The '%s' is 'const' here, and '%s' does not promise to leave it unchanged.", owner, name)
	return offer(edits, "Mark '"+name+"' as 'const'", usual, hint, "A 'const' after its parentheses does.")
}

// constLookups reads a constant map with 'at'.
func constLookups(p *problem) suggestions {
	open := p.Token
	switch p.Text(open) {
	case "]":
		open = p.Opener(open, "[", "]")
	case "[":
	default:
		open++
	}
	if p.Text(open) != "[" || p.IsOneOf(closer(p, open)+1, "=", "++", "--", "+=", "-=") {
		return nil
	}
	edits := append(replace(p, open, open, ".at("), replace(p, closer(p, open), closer(p, open), ")")...)
	return offer(edits, "Look it up with 'at'", usual, "'[...]' adds a key that is missing, and this map is 'const'.",
		"'at' only looks.")
}

// constParameter lets a reference parameter take a constant or a value that is no variable.
func constParameter(p *problem, callee function, i int) suggestions {
	var edits analysis.Edits
	for _, f := range functionsNamed(p, callee.Owner, callee.Name) {
		if types := f.parameterTypes(); i < len(types) && p.Text(types[i].first) != "const" {
			edits = append(edits, before(p, types[i].first, "const ")...)
		}
	}
	if edits == nil {
		return nil
	}
	hint := fmt.Sprintf("'%s' takes a reference through which it could change this argument, "+
		"and that cannot be changed.", callee.Name)
	return offer(edits, "Make the parameter of '"+callee.Name+"' 'const'", probable, hint,
		"A 'const' reference takes any value.")
}
