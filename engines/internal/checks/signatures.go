package checks

import (
	"slices"
	"strings"

	"darn/analysis"
)

// This file reads C's declarators: what is an array, and what a function takes and gives.

// IsArray reports whether a name, a member or a row is an array, and not a pointer or a parameter.
func (p *Pass) IsArray(n *node) bool {
	rows := 0
	for ; n.Is("index"); n = n.Get("object") {
		rows++
	}
	declarator := p.declaration(n)
	if declarator == nil || declarator.Within("parameter_declaration") != nil && rows == 0 {
		return false
	}
	for range rows + 1 {
		declarator = declarator.Parent
		if !declarator.Is("array_declarator") {
			return false
		}
	}
	return true
}

// Declaration returns the name in the declaration of a variable, a member or a function, or nil.
func (p *Pass) Declaration(mention *node) *node { return p.declaration(mention) }

// Definition returns the program's own function of a name, or nil.
func (p *Pass) Definition(name string) *node {
	for _, n := range p.root.Items() {
		if n.Is("function") && n.Name() == name {
			return n
		}
	}
	return nil
}

// Signature returns the declarator of a function or a prototype that holds its name and parameters.
func Signature(function *node) *node {
	return function.Find(func(n *node) bool { return n.Is("function_declarator") })
}

// signaturesOf returns those of a function's prototypes and of its definition.
func (p *Pass) signaturesOf(name string) []*node {
	if p.signatures == nil {
		p.signatures = map[string][]*node{}
		for n := range p.root.All("function_declarator") {
			p.signatures[n.Name()] = append(p.signatures[n.Name()], n)
		}
	}
	return p.signatures[name]
}

// parameterOf returns the parameter that takes a call's argument, if the program declares the function.
func (p *Pass) parameterOf(call *node, i int) *node {
	all := p.signaturesOf(call.Name())
	if len(all) == 0 {
		return nil
	}
	return all[len(all)-1].Get("parameters").Item(i)
}

// parameterType returns a parameter's type, in the form of TypeOf.
func parameterType(parameter *node) string {
	if parameter.Get("type") == nil {
		return ""
	}
	declarator := parameter.Get("declarator").Text()
	stars := strings.Count(declarator, "*") + strings.Count(declarator, "[")
	return typeName(parameter.Get("type").Text()) + strings.Repeat("*", stars)
}

// ResultOf returns the type that a function is declared to return.
func (p *Pass) ResultOf(function *node) string {
	return p.DeclaredType(Signature(function).Get("declarator"))
}

// Retype changes the type that a function returns, in its prototypes too. It takes a type in the form of TypeOf.
func (p *Pass) Retype(function *node, kind string) (edits analysis.Edits) {
	written := kind + " "
	if isPointer(kind) {
		written = pointee(kind) + " *"
	}
	for _, signature := range p.signaturesOf(function.Name()) {
		if old := signature.Parent.Get("type"); old != nil {
			edits = append(edits, between(old.Start, signature.Start, written))
		}
	}
	return edits
}

// Prototype adds one for a function. It goes above the first function that follows the types which it names,
// and above that function's comment.
func (p *Pass) Prototype(function *node) analysis.Edit {
	head := p.Text[function.Start:Signature(function).End]
	var next *node
	for _, n := range p.root.Items() {
		namesType := func(name *node) bool {
			inHead := func(use *node) bool { return use.End <= Signature(function).End && use.Same(name) }
			return name.Is("type_identifier", "name") && name.Field != "type" && function.Find(inHead) != nil
		}
		switch {
		case n.Start > function.Start:
		case n.Is("function") && next == nil:
			next = n
		case n.Is("struct_specifier", "enum_specifier", "type_definition", "preproc_def") && n.Find(namesType) != nil:
			next = nil
		}
	}
	if next == nil {
		next = function
	}
	line := next.Line()
	previous := -1
	if i := p.TokenFrom(next.Start); i > 0 {
		previous = p.Lines.At(p.Tokens[i-1].Start)
	}
	top := line
	for top > previous+1 && strings.TrimSpace(p.Lines.Text(top-1)) != "" {
		top--
	}
	at := next.Start
	opening := strings.TrimSpace(p.Lines.Text(top))
	if top < line && (strings.HasPrefix(opening, "//") || strings.HasPrefix(opening, "/*")) {
		at = p.Lines.Span(top).Start
	}
	return between(at, at, head+";"+p.Lines.Ending())
}

// isGivenString reports whether a name is a parameter to which some call passes a string.
func (p *Pass) isGivenString(name *node) bool {
	parameter := p.declaration(name).Within("parameter_declaration")
	if parameter == nil {
		return false
	}
	i := slices.Index(parameter.Parent.Items(), parameter)
	function := parameter.Within("function").Name()
	return p.root.Find(func(n *node) bool {
		return n.Is("call") && n.Name() == function && p.TypeOf(Argument(n, i)) == "char*"
	}) != nil
}
