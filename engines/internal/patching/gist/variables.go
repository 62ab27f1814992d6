package gist

import (
	"cmp"
	"slices"
)

// declarationFault recognises a change to a variable's type, size or first value.
func (c comparison) declarationFault(a, b *node) Fault {
	typed := a
	if a.Parent != nil && a.Parent.Field == "type" && len(a.Parent.Children) == 1 {
		typed = a.Parent
	}
	holder := a.Within("assign", "variable")
	switch {
	case typed.Field == "type" && !typed.Parent.Is("cast"):
		if slices.Contains(c.WholeTypes, a.Text()) && slices.Contains(c.FractionalTypes, b.Text()) {
			return wholeType
		}
		return wrongType
	case b.Is("variable") && a.Get("value") == nil && b.Get("value") != nil && a.Name() == b.Name():
		return noFirstValue
	case a.Field == "size" && b.Field == "size":
		return wrongSize
	case holder != nil && cmp.Or(holder.Get("value"), holder.Get("right")).Holds(a.Inner()) && startsVariable(holder):
		return wrongFirstValue
	}
	return Unknown
}

// startsVariable reports whether a node gives a variable a plain first value, which a later loop goes on to change.
func startsVariable(n *node) bool {
	name := target(n)
	value := cmp.Or(n.Get("value"), n.Get("right"))
	if !name.Is("name") || n.Is("assign") && !n.Does("=") || value.Has("call") {
		return false
	}
	scope := n
	for scope.Parent != nil && !scope.Is("function") {
		scope = scope.Parent
	}
	isMention := func(other *node) bool {
		declares := other.Field == "declarator" && other.Parent.Is("declaration") ||
			other.Parent.Is("variable") && other.Parent.Get("value") == nil
		return other.Is("name") && other.Text() == name.Text() && !declares
	}
	changesInLoop := func(write *node) bool {
		loop := write.Within(loops...)
		return loop != nil && loop.Start >= n.End
	}
	return scope.Find(isMention) == name && slices.ContainsFunc(writes(scope, name.Text()), changesInLoop)
}

// writes returns the assignments and steps, in some code, that change a variable.
func writes(code *node, name string) (found []*node) {
	for n := range code.All("assign", "update") {
		if target(n).Text() == name {
			found = append(found, n)
		}
	}
	return found
}
