package cpp

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

// heading is where a function is defined outside every class.
type heading struct {
	name  int // its first token, which may be a '~'
	whole run
}

// outerHeadings lists the definitions that stand in no braces. It needs no tree, since a constructor that lacks its
// class has none.
func outerHeadings(p *problem) (all []heading) {
	for i := 0; i < len(p.File.Tokens); i++ {
		if p.Text(i) == "{" {
			i = closer(p, i)
		}
		open := i + 1
		if p.Text(i) == "operator" {
			open = p.Find(i+2, "(")
		} else if !isName(p, i) {
			continue
		}
		if p.Text(open) != "(" || !p.IsOneOf(closer(p, open)+1, "{", "const", ":", "override") {
			continue
		}
		body := p.Find(closer(p, open), "{")
		if p.Text(body) == "" {
			break
		}
		h := heading{i, run{statementAround(p, i).first, closer(p, body)}}
		if p.Text(i-1) == "~" {
			h.name--
		}
		all = append(all, h)
		i = h.whole.last
	}
	return all
}

func (h heading) called(p *problem) string {
	return strings.Join(syntax.Texts(p.File.Tokens[h.name:p.Find(h.name, "(")]), "")
}

// lacksBody reports whether a class declares a method that the file does not define.
func lacksBody(p *problem, m function) bool {
	defines := func(f function) bool { return f.Defined && f.takesTheSame(m) }
	return !m.Defined && !m.isPure() && !slices.ContainsFunc(functionsNamed(p, m.Owner, m.Name), defines)
}

// unownedMethods puts its class before the name of a method that is defined outside it.
func unownedMethods(p *problem) (found suggestions) {
	for _, h := range outerHeadings(p) {
		name := h.called(p)
		isAtFault := h.whole.holds(p.Token) || p.Says("undefined reference") && p.Says("::"+name+"'")
		if !isAtFault || p.Text(h.name-1) == "::" {
			continue
		}
		for _, owner := range classes(p) {
			awaited := func(m function) bool { return m.Name == name && lacksBody(p, m) }
			if !slices.ContainsFunc(owner.methods(), awaited) {
				continue
			}
			edits := before(p, h.name, owner.name+"::")
			if p.Text(h.name-2) == owner.name && p.IsOneOf(h.name-1, ".", ":", "->") {
				edits = replace(p, h.name-1, h.name-1, "::")
			}
			whole := owner.name + "::" + name
			hint := fmt.Sprintf("The definition of '%s' on line %d does not say that it belongs to '%s', "+
				"so it makes a separate function.",
				name, lineNumber(p, h.name)+1, owner.name)
			confidence := certain / float64(1+4*len(found)) // definitions tend to come in the order of their classes
			found = append(found,
				offer(edits, "Define it as '"+whole+"'", confidence, hint, "Outside its class, it is '"+whole+"'.")...)
		}
	}
	return found
}

// homelessFunctions puts its namespace before the name of a function that is defined outside it.
func homelessFunctions(p *problem) suggestions {
	space, name := "", p.Name
	if i := strings.LastIndex(p.Name, "::"); i >= 0 {
		space, name = p.Name[:i], p.Name[i+len("::"):]
	}
	if !p.Says("it is defined without") || space == "" || p.Text(p.Token) != name || p.Text(p.Token-1) == "::" ||
		!slices.ContainsFunc(outerHeadings(p), func(h heading) bool { return h.name == p.Token }) {
		return nil
	}
	hint := fmt.Sprintf("This definition of '%s' does not say that it belongs to '%s', so it makes a separate function.",
		name, space)
	return offer(before(p, p.Token, space+"::"), "Define it as '"+p.Name+"'", certain, hint,
		"Outside its namespace, it is '"+p.Name+"'.")
}

// mismatchedMethods brings a method's declaration and its definition into line.
func mismatchedMethods(p *problem) suggestions {
	headings := outerHeadings(p)
	i := slices.IndexFunc(headings, func(h heading) bool {
		return h.whole.first <= p.Token && p.Token <= p.Find(h.name, "{")
	})
	if i < 0 || !p.Is(noMatch, missingType, explain.ConflictingType) || p.Text(headings[i].name-1) != "::" {
		return nil
	}
	h := headings[i]
	owner, found := classNamed(p, p.Text(h.name-2))
	if !found {
		return nil
	}
	symbol := syntax.Symbol{Name: h.called(p), Owner: owner.name, At: p.File.Tokens[h.name].Start}
	definition := functionAt(p, symbol)
	var waiting []string
	for _, m := range owner.methods() {
		isOpen := lacksBody(p, m) || !m.Defined && m.takesTheSame(definition)
		if m.Name == symbol.Name && isOpen {
			return reconcile(p, m, definition)
		}
		if lacksBody(p, m) {
			waiting = append(waiting, m.Name)
		}
	}
	hint := fmt.Sprintf("'%s' does not declare this '%s'.", owner.name, symbol.Name)
	if near := propose.OneSlipFrom(symbol.Name, waiting); len(near) == 1 {
		return swap(p, run{h.name, h.name}, near[0], usual, hint, "It declares '"+near[0]+"'.")
	}
	last := owner.body.last - 1
	if owner.in != p || owner.access(last) != "public" || len(owner.members()) == 0 {
		return refuse(hint, "Every method needs a declaration inside its class.")
	}
	declaration := strings.TrimSpace(code(p, definition.result())+" "+code(p,
		run{h.name, definition.qualifiedEnd()})) + ";"
	indent := p.File.Lines.Indent(lineNumber(p, tokenOf(p, owner.members()[len(owner.members())-1])))
	return offer(addLineBelow(p, last, indent, declaration),
		fmt.Sprintf("Declare '%s' in '%s'", symbol.Name, owner.name), probable,
		hint, "Every method needs a declaration inside its class.")
}

// qualifiedEnd returns the last token of a function's parameters, or the 'const' after them.
func (f function) qualifiedEnd() int {
	if f.isConst() {
		return f.parameters.last + 1
	}
	return f.parameters.last
}

// reconcile adds what a definition left out, and otherwise makes the declaration say what the definition does.
func reconcile(p *problem, declaration, definition function) suggestions {
	name := definition.Name
	hint := fmt.Sprintf("The definition of '%s' does not match its declaration", name)
	result := code(declaration.in, declaration.result())
	switch {
	case definition.result().empty() && result != "":
		return offer(before(p, definition.start, result+" "), fmt.Sprintf("Insert '%s' before the definition", result),
			certain,
			hint+", since it has no type.", "It returns '"+result+"'.")
	case declaration.isConst() && !definition.isConst():
		return offer(after(p, definition.parameters.last, " const"), "Add 'const' to the definition of '"+name+"'",
			certain,
			hint+", which promises to change nothing.", "Both need the 'const'.")
	case declaration.in != p:
		whole := code(declaration.in, run{declaration.start, declaration.qualifiedEnd()})
		return refuse(hint+".", "That is "+quoted(whole)+".")
	}
	var edits analysis.Edits
	if own := code(p, definition.result()); result != "" && own != "" && own != result {
		edits = replace(p, declaration.result().first, declaration.result().last, own)
	}
	if !declaration.takesTheSame(definition) {
		edits = append(edits,
			replace(p, declaration.parameters.first, declaration.parameters.last, code(p, definition.parameters))...)
	}
	if definition.isConst() && !declaration.isConst() {
		edits = append(edits, after(p, declaration.parameters.last, " const")...)
	}
	if edits == nil {
		return nil
	}
	hint += fmt.Sprintf(" on line %d.", lineNumber(p, declaration.name)+1)
	return offer(edits, "Make the declaration of '"+name+"' match its definition", probable, hint,
		"Their types must be the same.")
}

// undefinedNames deals with what the linker cannot find: a static member, a function whose prototype has other
// types than its definition, or a method with no body.
func undefinedNames(p *problem) suggestions {
	if !p.Says("undefined reference") {
		return nil
	}
	ownerName, name, isMember := strings.Cut(p.Name, "::")
	if !isMember {
		all := functionsNamed(p, "", p.Name)
		if len(all) == 2 && !all[0].Defined && all[1].Defined {
			return reconcile(p, all[0], all[1])
		}
		return nil
	}
	owner, _ := classNamed(p, ownerName)
	i := slices.IndexFunc(owner.members(), named(name))
	if i < 0 || p.Says("it is defined without") {
		return nil
	}
	if member := owner.members()[i]; member.Role != syntax.Function && owner.in == p &&
		p.Text(owner.body.last+1) == ";" {
		definition := member.Written + " " + p.Name + ";"
		if isNumber(bare(member.Written)) {
			definition = member.Written + " " + p.Name + " = 0;"
		}
		hint := fmt.Sprintf("The static member '%s' is only declared in its class, and is not defined anywhere.", name)
		return offer(addLineBelow(p, owner.body.last+1, "", definition), "Add '"+definition+"'", usual, hint,
			"Its definition goes below the class.")
	}
	hint := fmt.Sprintf("'%s' is declared in '%s', and its body is nowhere to be found.", name, ownerName)
	if name == ownerName {
		hint = fmt.Sprintf("This constructor of '%s' is declared, and its body is nowhere to be found.", name)
	}
	return refuse(hint, fmt.Sprintf("Define '%s', or build this file together with the one that does.", p.Name))
}

// spareWords removes from a heading what does not belong there.
func spareWords(p *problem) suggestions {
	heading := statementAround(p, p.Token)
	hint := p.Language.Errors.Explain(p.Error).Hint
	remove := func(edits analysis.Edits, r run) suggestions {
		return offer(edits, "Remove "+quoted(code(p, r)), certain, hint, "")
	}
	switch {
	case p.Says("to have static linkage", "only be specified inside", "outside class d", "outside a class d",
		"when defining"):
		at := p.Find(heading.first, "static", "virtual", "explicit", "override")
		if at <= heading.last {
			return remove(drop(p, at, at), run{at, at})
		}
	case p.Says("return type specification", "cannot have a return type") && p.IsOneOf(heading.first, builtInTypes...):
		return remove(drop(p, heading.first, heading.first), run{heading.first, heading.first})
	case p.Says("extra qualification"):
		for at := min(p.Find(heading.first, "("), heading.last); at > heading.first; at-- {
			if p.Text(at) == "::" {
				return remove(replace(p, at-1, at, ""), run{at - 1, at})
			}
		}
	case p.Says("default argument given", "redefinition of default argument"):
		var edits analysis.Edits
		for _, parameter := range argumentsOf(p, p.Find(heading.first, "(")) {
			if at := p.Find(parameter.first, "="); at < parameter.last {
				edits = append(edits, dropLast(p, at, parameter.last)...)
			}
		}
		return offer(edits, "Remove the default values from the definition", certain, hint, "")
	case p.Says("main' must return") && p.Text(heading.first+1) == "main":
		return swap(p, run{heading.first, heading.first}, "int", certain, hint, "")
	case p.Says("initialization of non-const static", "non-const static data member"):
		return offer(before(p, heading.first, "inline "), "Make it 'inline static'", usual, hint,
			"Make it 'inline', or define it below the class.")
	}
	return nil
}

// overrides makes a method match the virtual one that it was meant to override, and says which ones a class lacks.
func overrides(p *problem) suggestions {
	if !p.Is(badOverride) {
		return nil
	}
	name := family(p.Name)
	if name == "" {
		name = enclosingClass(p, p.Token)
	}
	heir, found := classNamed(p, name)
	if !found {
		return nil
	}
	base, _ := classNamed(p, heir.in.Text(heir.body.first-1))
	if base.name == heir.name {
		return refuse(fmt.Sprintf("'%s' has a virtual method with no body, so no object of it can be made.", name),
			"Make an object of a class that inherits from it, and use that through a pointer or a reference.")
	}
	for _, virtual := range base.methods() {
		isMeant := func(m function) bool {
			return len(propose.OneSlipFrom(m.Name, []string{virtual.Name})) > 0 || m.Name == virtual.Name
		}
		i := slices.IndexFunc(heir.methods(), isMeant)
		if i < 0 && virtual.isPure() && p.Name != "" {
			return refuse(fmt.Sprintf("'%s' has no '%s' of its own, and that of '%s' has no body. "+
				"So no object of it can be made.",
				name, virtual.Name, base.name), "Define that method in '"+name+"'.")
		}
		if i >= 0 && heir.in == p {
			if found := override(p, heir.methods()[i], virtual); found != nil {
				return found
			}
		}
	}
	return nil
}

// override mends the one way in which a method differs from its base class's.
func override(p *problem, own, virtual function) suggestions {
	hint := fmt.Sprintf("This class's '%s' does not override '%s::%s'", own.Name, virtual.Owner, virtual.Name)
	isVirtual := virtual.in.Find(virtual.start, "virtual") < virtual.name
	switch {
	case isVirtual && own.Name != virtual.Name:
		title := fmt.Sprintf("Rename '%s' to '%s'", own.Name, virtual.Name)
		return offer(p.RenameAll(own.name, virtual.Name), title, usual, hint+", since their names differ.", "")
	case isVirtual && virtual.isConst() && !own.isConst():
		return offer(markConst(p, own.Owner, own.Name), "Mark '"+own.Name+"' as 'const'", certain,
			hint+", since only one of them is 'const'.", "")
	case !isVirtual && virtual.in == p && p.Find(own.name, "override") < p.Find(own.name, "{", ";"):
		return offer(before(p, virtual.start, "virtual "), "Make '"+virtual.Owner+"::"+virtual.Name+"' virtual", usual,
			hint+", since that is not virtual.", "")
	}
	return nil
}
