package checks

import (
	"iter"
	"slices"

	"darn/analysis/syntax"
)

// This file ties each name in the tree to its variable.

// names yields the names that may be variables.
func (p *Pass) names() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for n := range p.root.All("name") {
			if !isLabel(n) && !yield(n) {
				return
			}
		}
	}
}

// addMention records that a name refers to a variable, and whether it may give the variable a value.
func (p *Pass) addMention(v *variable, n *node, writes bool) {
	p.variables[n] = v
	v.mentions = append(v.mentions, n)
	if !writes {
		return
	}
	v.writes = append(v.writes, n)
	if n.Within("function") != v.writes[0].Within("function") {
		v.shared = true
	}
}

// bindByDeclaration ties each name to the innermost declaration that is in scope.
func (p *Pass) bindByDeclaration() {
	symbols := map[string][]syntax.Symbol{}
	for _, symbol := range p.Symbols {
		if !slices.Contains(p.traits.OwnNamespace, symbol.Role) {
			symbols[symbol.Name] = append(symbols[symbol.Name], symbol)
		}
	}
	for n := range p.root.All("field_identifier") {
		if !n.Parent.Is("member", "field_initializer") {
			p.members[n.Text()] = append(p.members[n.Text()], n)
		}
	}
	byPlace := map[int]*variable{}
	for n := range p.names() {
		at := declaredAt(n, symbols[n.Text()])
		if at < 0 {
			continue
		}
		if byPlace[at] == nil {
			byPlace[at] = &variable{}
		}
		v := byPlace[at]
		if n.Start != at {
			p.addMention(v, n, p.mayChange(n))
			v.shared = v.shared || p.isAliased(v, n)
			continue
		}
		v.declared = n
		v.scope = n.Within("function")
		holder := n.Within("variable", "declaration", "parameter_declaration", "formal_parameter", "each")
		unset := holder.Is("declaration", "variable") && holder.Get("value") == nil
		p.addMention(v, n, !unset || p.isContainer(typeName(holder.Get("type").Text())))
		v.shared = v.shared || p.isAliased(v, n)
	}
}

// declaredAt returns the offset of the innermost of some symbols that is in scope at a name, or -1.
func declaredAt(name *node, symbols []syntax.Symbol) int {
	at, innermost := -1, -1
	for _, symbol := range symbols {
		inScope := symbol.At == name.Start || symbol.Scope.Start <= name.Start && name.Start < symbol.Scope.End
		if inScope && symbol.Scope.Start >= innermost {
			at = symbol.At
			innermost = symbol.Scope.Start
		}
	}
	return at
}

// changes reports whether a mention of a declared variable may change it.
func changes(n *node) bool {
	outer := n.Outer()
	assigned := outer.Is("assign") && outer.Get("left") == n
	return assigned || outer.Is("update") || isAddress(outer)
}

// assignmentScopes are the kinds of node to which an assignment makes a name local.
var assignmentScopes = []string{
	"function", "lambda", "class", "module",
	"list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression",
}

// bindByAssignment ties each name to the innermost scope that assigns to it.
func (p *Pass) bindByAssignment() {
	type key struct {
		scope *node
		name  string
	}
	bound := map[key]*variable{}
	notLocal := map[key]bool{}
	for n := range p.names() {
		k := key{scopeOf(n), n.Text()}
		switch {
		case n.Parent.Is("global_statement", "nonlocal_statement"):
			notLocal[k] = true
		case binds(n) && !notLocal[k] && bound[k] == nil:
			bound[k] = &variable{declared: n}
			if k.scope.Is("function") {
				bound[k].scope = k.scope
			}
		}
	}
	for n := range p.names() {
		for scope := scopeOf(n); scope != nil; scope = scope.Within(assignmentScopes...) {
			v := bound[key{scope, n.Text()}]
			// A class's names are not seen from inside its methods.
			visible := !scope.Is("class") || scope == scopeOf(n)
			if v != nil && visible {
				p.addMention(v, n, binds(n))
				break
			}
		}
	}
}

// scopeOf returns the scope in which a name stands. A function's or a class's own name stands outside it.
func scopeOf(n *node) *node {
	if n.Field == "name" && n.Parent.Is("function", "class") {
		n = n.Parent
	}
	return n.Within(assignmentScopes...)
}

// binds reports whether a name is being given a value, in a language that binds by assignment.
func binds(n *node) bool {
	for n.Parent.Is("pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern", "dictionary_splat_pattern") {
		n = n.Parent
	}
	switch parent := n.Parent; {
	case parent.Is("assign", "each", "for_in_clause"):
		return n.Field == "left"
	case parent.Is("function", "class", "default_parameter", "typed_default_parameter", "named_expression"):
		return n.Field == "name"
	case parent.Is("parameters", "lambda_parameters", "typed_parameter", "aliased_import", "dotted_name"):
		return true
	}
	return n.Within("as_pattern_target", "case_pattern") != nil
}

// ScopeOf returns the scope in which a name stands, or that which is around another scope.
func ScopeOf(n *node) *node {
	if n == nil {
		return nil
	}
	return scopeOf(n)
}

// IsLabel reports whether a name is that of a member or a keyword argument, and so not a variable's.
func IsLabel(n *node) bool { return isLabel(n) }

// Bindings returns the names that each scope gives a value, in a language that binds by assignment.
func Bindings(root *node) map[*node][]*node {
	bound := map[*node][]*node{}
	for n := range root.All("name") {
		// In "from a import b" and "import a as b", only b is bound.
		isAliased := n.Parent.Is("dotted_name") && n.Parent.Parent.Is("aliased_import")
		isSource := isAliased || n.Parent.Field == "module_name"
		if !isLabel(n) && binds(n) && !isSource {
			bound[scopeOf(n)] = append(bound[scopeOf(n)], n)
		}
	}
	return bound
}
