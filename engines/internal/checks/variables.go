package checks

import (
	"iter"
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
)

// variable is one declared name, which may also be a function's.
type variable struct {
	declared *node   // its name in its declaration; in Python, where it is first bound
	scope    *node   // the function that it is local to, or nil
	mentions []*node // in the order of the text
	writes   []*node // the mentions that may give it a value
	shared   bool    // several functions have one of those

	kind      string // its type, once inferred
	inferring bool
}

var pythonScopes = []string{
	"function", "lambda", "class", "module", "list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression",
}

// names yields the names that may be variables.
func (s *scene) names() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for n := range s.root.All("name") {
			if !label(n) && !yield(n) {
				return
			}
		}
	}
}

func (s *scene) mention(v *variable, n *node, writes bool) {
	s.variables[n], v.mentions = v, append(v.mentions, n)
	if writes {
		v.writes = append(v.writes, n)
		v.shared = v.shared || n.Within("function") != v.writes[0].Within("function")
	}
}

func (s *scene) bindByDeclaration() {
	symbols := map[string][]syntax.Symbol{}
	for _, symbol := range s.Symbols {
		symbols[symbol.Name] = append(symbols[symbol.Name], symbol)
	}
	for n := range s.root.All("field_identifier") {
		if !n.Parent.Is("member") {
			s.members[n.Text()] = append(s.members[n.Text()], n)
		}
	}
	byPlace := map[int]*variable{}
	for n := range s.names() {
		at, start := -1, -1
		for _, symbol := range symbols[n.Text()] {
			inScope := symbol.At == n.Start || symbol.Scope.Start <= n.Start && n.Start < symbol.Scope.End
			if inScope && symbol.Scope.Start >= start && (s.java() && symbol.Role != syntax.Function || s.c() && symbol.Role != syntax.Member) {
				at, start = symbol.At, symbol.Scope.Start
			}
		}
		if at < 0 {
			continue
		}
		if byPlace[at] == nil {
			byPlace[at] = &variable{}
		}
		v := byPlace[at]
		if n.Start == at {
			v.declared, v.scope = n, n.Within("function")
			holder := n.Within("variable", "declaration", "parameter_declaration", "formal_parameter", "each")
			s.mention(v, n, !holder.Is("declaration") && (!holder.Is("variable") || holder.Get("value") != nil))
		} else {
			s.mention(v, n, changes(n))
		}
	}
}

// changes reports whether a mention in C or Java may change its variable.
func changes(n *node) bool {
	outer := n.Outer()
	return outer.Is("assign") && outer.Get("left") == n || outer.Is("update") || outer.Is("unary") && outer.Does("&")
}

func (s *scene) bindByAssignment() {
	type key struct {
		scope *node
		name  string
	}
	scopeOf := func(n *node) *node {
		if n.Field == "name" && n.Parent.Is("function", "class") {
			n = n.Parent
		}
		return n.Within(pythonScopes...)
	}
	bound, passed := map[key]*variable{}, map[key]bool{}
	for n := range s.names() {
		k := key{scopeOf(n), n.Text()}
		if n.Parent.Is("global_statement", "nonlocal_statement") {
			passed[k] = true
		} else if binds(n) && !passed[k] && bound[k] == nil {
			if bound[k] = (&variable{declared: n}); k.scope.Is("function") {
				bound[k].scope = k.scope
			}
		}
	}
	for n := range s.names() {
		for scope := scopeOf(n); scope != nil; scope = scope.Within(pythonScopes...) {
			if v := bound[key{scope, n.Text()}]; v != nil && (!scope.Is("class") || scope == scopeOf(n)) {
				s.mention(v, n, binds(n))
				break
			}
		}
	}
}

// binds reports whether a name in Python is being given a value.
func binds(n *node) bool {
	for n.Parent.Is("pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern", "dictionary_splat_pattern") {
		n = n.Parent
	}
	switch p := n.Parent; {
	case p.Is("assign", "each", "for_in_clause"):
		return n.Field == "left"
	case p.Is("function", "class", "default_parameter", "typed_default_parameter", "named_expression"):
		return n.Field == "name"
	default:
		return p.Is("parameters", "lambda_parameters", "typed_parameter", "aliased_import", "dotted_name") ||
			n.Within("as_pattern_target", "case_pattern") != nil
	}
}

// declaration returns the name in a variable's or a member's declaration.
func (s *scene) declaration(n *node) *node {
	if v := s.variables[n]; v != nil {
		return v.declared
	}
	if s.c() && n.Is("member") && len(s.members[n.Name()]) == 1 {
		return s.members[n.Name()][0]
	}
	return nil
}

// local returns a mention's variable if only the code in view can change it.
func (s *scene) local(n *node) *variable {
	v := s.variables[n]
	if v == nil || v.declared == nil || v.declared.Parent.Is("function", "function_declarator", "preproc_def") {
		return nil
	}
	owner := n.Within("function")
	shared := v.shared || len(v.writes) > 0 && v.writes[0].Within("function") != owner
	if v.scope != owner || shared || owner == nil && !s.python() {
		return nil
	}
	return v
}

func inside(nodes []*node, span analysis.Span) []*node {
	from := func(at int) int {
		i, _ := slices.BinarySearchFunc(nodes, at, func(n *node, at int) int { return n.Start - at })
		return i
	}
	return nodes[from(span.Start):from(max(span.Start, span.End))]
}

// steady reports whether no variable of an expression is written in a stretch of the text.
func (s *scene) steady(expression *node, span analysis.Span) bool {
	return expression.Find(func(n *node) bool {
		return s.variables[n] != nil && len(inside(s.variables[n].writes, span)) > 0
	}) == nil
}

// onlyValue returns the value of a variable that is given just one.
func (s *scene) onlyValue(n *node) *node {
	if v := s.variables[n]; v != nil && len(v.writes) == 1 {
		return valueOf(v.writes[0])
	}
	return nil
}

// valueOf returns what a mention is plainly assigned, if anything.
func valueOf(write *node) *node {
	switch p := write.Parent; {
	case p.Is("assign") && p.Does("=") && write.Field == "left":
		return p.Get("right")
	case p.Is("variable") && write.Field != "value":
		return p.Get("value")
	}
	return nil
}

// accumulates reports whether a write builds on the variable's own value, and returns the operator.
func accumulates(write *node) (operator string, ok bool) {
	switch p, value := write.Parent, valueOf(write); {
	case p.Is("update"), p.Is("assign") && p.Operator() != nil && !p.Does("="): // Python's "x: int" has none
		return p.Operator().Kind[:1], true
	case value.Is("binary") && contains(value, write):
		return value.Operator().Kind, true
	}
	return "", false
}
