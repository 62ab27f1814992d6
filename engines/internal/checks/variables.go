package checks

import (
	"slices"

	"darn/analysis"
)

// variable is one declared name, which may also be a function's.
type variable struct {
	declared *node   // its name in its declaration, or where it is first assigned if it needs none
	scope    *node   // the function that it is local to, or nil
	mentions []*node // in the order of the text
	writes   []*node // the mentions that may give it a value
	shared   bool    // more than one function writes to it, or it has another name

	kind      string // its type, once inferred
	inferring bool   // the inference of its type has begun
}

// anyMention reports whether one of a variable's mentions matches. A nil variable has none.
func (v *variable) anyMention(matches func(*node) bool) bool {
	return v != nil && slices.ContainsFunc(v.mentions, matches)
}

// declaration returns the name in a variable's or a member's declaration.
func (p *Pass) declaration(n *node) *node {
	if v := p.variables[n]; v != nil {
		return v.declared
	}
	if n.Is("member") && len(p.members[n.Name()]) == 1 {
		return p.members[n.Name()][0]
	}
	return p.fieldNamedBy(n)
}

// local returns a mention's variable if only the code in view can change it.
func (p *Pass) local(n *node) *variable {
	v := p.variables[n]
	if v == nil || v.declared == nil || v.declared.Parent.Is("function", "function_declarator", "preproc_def") {
		return nil
	}
	owner := n.Within("function")
	if owner == nil && !p.traits.TopLevelCode {
		return nil
	}
	writtenElsewhere := v.shared || len(v.writes) > 0 && v.writes[0].Within("function") != owner
	if v.scope != owner || writtenElsewhere {
		return nil
	}
	return v
}

// inside returns the nodes that start in a span. They must be in the order of the text.
func inside(nodes []*node, span analysis.Span) []*node {
	from := func(at int) int {
		i, _ := slices.BinarySearchFunc(nodes, at, func(n *node, at int) int { return n.Start - at })
		return i
	}
	return nodes[from(span.Start):from(max(span.Start, span.End))]
}

// unchanged reports whether no variable of an expression is written in a stretch of the text.
func (p *Pass) unchanged(expression *node, span analysis.Span) bool {
	written := func(n *node) bool {
		v := p.variables[n]
		return v != nil && len(inside(v.writes, span)) > 0
	}
	return expression.Find(written) == nil
}

// onlyValue returns the value of a variable that is given just one.
func (p *Pass) onlyValue(n *node) *node {
	if v := p.variables[n]; v != nil && len(v.writes) == 1 {
		return valueOf(v.writes[0])
	}
	return nil
}

// valueOf returns what a mention is plainly assigned, if anything.
func valueOf(write *node) *node {
	switch parent := write.Parent; {
	case parent.Is("assign") && parent.Does("=") && write.Field == "left":
		return parent.Get("right")
	case parent.Is("variable") && write.Field != "value":
		return parent.Get("value")
	}
	return nil
}

// accumulation returns the operator with which a write builds on the variable's own value, or "" if it does not.
func accumulation(write *node) string {
	parent := write.Parent
	// An annotation such as "x: int" is an assignment with no operator.
	compound := parent.Is("assign") && parent.Operator() != nil && !parent.Does("=")
	if compound || parent.Is("update") {
		return parent.Operator().Kind[:1]
	}
	if value := valueOf(write); value.Is("binary") && contains(value, write) {
		return value.Operator().Kind
	}
	return ""
}

// setsAfresh reports whether a write ignores the variable's old value.
func setsAfresh(write *node) bool { return accumulation(write) == "" }

// grows reports whether a mention is part of adding to its own variable.
func grows(mention *node) bool {
	if target := mention.Within("assign", "update").Item(0); target.Same(mention) {
		return !setsAfresh(target)
	}
	return receives(mention, "append")
}
