package checks

import (
	"slices"
	"strings"
)

// This file says what references, streams and overloading let a mention do that it could not do in C.

var (
	// lookingMethods change neither their container nor their arguments.
	lookingMethods = strings.Fields("size length empty at front back top begin end find count substr c_str")
	// changingMethods change their container, and not their arguments.
	changingMethods = strings.Fields(`push_back emplace_back push_front push pop pop_back pop_front insert erase clear
		resize assign append replace`)
)

// mayChange is changes, for a language that may have references.
func (p *Pass) mayChange(n *node) bool {
	if changes(n) || !p.traits.References {
		return changes(n)
	}
	switch outer := n.Outer(); {
	case outer.Does(">>"):
		return outer.Get("right") == n && !isNumeric(p.TypeOf(outer.Get("left")))
	case outer.Is("argument_list"):
		return !p.takesByValue(outer, slices.IndexFunc(outer.Items(), func(item *node) bool { return item.Holds(n) }))
	case outer.Is("member") && outer.Field == "function":
		return !p.isArrow(outer) && !slices.Contains(lookingMethods, outer.Name())
	}
	return false
}

// takesByValue reports whether a call or a constructor surely leaves one of its arguments as it is.
func (p *Pass) takesByValue(arguments *node, i int) bool {
	call := arguments.Parent
	if !call.Is("call") {
		kind := typeName(call.Within("declaration").Get("type").Text())
		return isNumeric(kind) || p.isContainer(kind)
	}
	name := call.Name()
	if signatures := p.signaturesOf(name); len(signatures) > 0 {
		return every(signatures, func(signature *node) bool {
			parameter := signature.Get("parameters").Item(i).Text()
			return !strings.Contains(parameter, "&") || strings.HasPrefix(parameter, "const ")
		})
	}
	if Receiver(call) != nil {
		return slices.Contains(lookingMethods, name) || slices.Contains(changingMethods, name) || name == "reserve"
	}
	return slices.Contains(p.Language.Library, name) && !oneOf(name, "swap", "getline")
}

// isAliased reports whether a mention gives its variable a second name, or shows that it is one: it declares a
// reference, is bound to one, or is captured by a lambda.
func (p *Pass) isAliased(v *variable, n *node) bool {
	if !p.traits.References {
		return false
	}
	isBound := n.Outer().Is("variable") && n.Outer().Item(0).Is("reference_declarator")
	isCaptured := n.Within("lambda") != v.declared.Within("lambda")
	return n.Parent.Is("reference_declarator", "structured_binding_declarator") || isBound || isCaptured
}

func (p *Pass) isArrow(member *node) bool {
	return member.Is("member") && p.Tokens[p.TokenFrom(member.Children[0].End)].Text == "->"
}

func (p *Pass) isContainer(kind string) bool {
	return p.traits.IsContainer != nil && p.traits.IsContainer(kind)
}

// itemType returns the type of what a pointer, an array or a sequence holds, or "".
func (p *Pass) itemType(kind string) string {
	if isPointer(kind) || p.traits.ItemType == nil {
		return pointee(kind)
	}
	return typeName(p.traits.ItemType(kind))
}

// hasPlainOperators reports whether the operators surely have their usual meaning for a value.
func (p *Pass) hasPlainOperators(n *node) bool {
	kind := p.TypeOf(n)
	return !p.traits.Overloads || isNumeric(kind) || isPointer(kind) || kind == "string"
}

// isOverloaded reports whether functions with different parameters share a name.
func (p *Pass) isOverloaded(name string) bool {
	if !p.traits.Overloads {
		return false
	}
	types := func(signature *node) (all []string) {
		for _, parameter := range signature.Get("parameters").Items() {
			all = append(all, parameterType(parameter))
		}
		return all
	}
	signatures := p.signaturesOf(name)
	return !every(signatures, func(s *node) bool { return slices.Equal(types(s), types(signatures[0])) })
}

// isInput reports whether an expression is the stream of standard input, or a read from it.
func (p *Pass) isInput(n *node) bool {
	for n.Is("binary") && n.Does(">>") {
		n = n.Get("left")
	}
	return p.traits.InputStream != "" && n.Is("name", "qualified_identifier") && n.Name() == p.traits.InputStream
}

// isTyped reports whether a value is what standard input is read into.
func (p *Pass) isTyped(n *node) bool {
	outer := n.Outer()
	if outer.Is("argument_list") {
		return outer.Parent.Name() == "getline" && outer.Item(1) == n && p.isInput(outer.Item(0))
	}
	return outer.Does(">>") && outer.Get("right") == n && p.isInput(outer)
}

// inputStream returns the stream of standard input as the program must write it, or "" if it does not use streams.
func (p *Pass) inputStream() string {
	switch {
	case p.traits.InputStream == "" || !p.hasText("<iostream>") && !p.hasText("<bits/stdc++.h>"):
		return ""
	case p.hasText("using namespace std"):
		return p.traits.InputStream
	}
	return "std::" + p.traits.InputStream
}

// fieldNamedBy returns the declaration of the field that a bare name would stand for, were there no local of that name.
func (p *Pass) fieldNamedBy(name *node) *node {
	if !name.Is("name") || len(p.members[name.Text()]) == 0 {
		return nil
	}
	classes := p.ClassesAt(name.Span)
	for _, field := range p.members[name.Text()] {
		class := field.Within("class", "struct_specifier")
		if field.Within("field_declaration") != nil && !field.Parent.Is("function_declarator") &&
			slices.Contains(classes, class.Name()) {
			return field
		}
	}
	return nil
}

// constructedSize returns the n of "vector<int> v(n)", if nothing but its items changes after that.
func (p *Pass) constructedSize(sequence *node) *node {
	v := p.local(sequence)
	if v == nil || len(v.writes) != 1 || !strings.HasPrefix(p.TypeOf(sequence), "vector<") {
		return nil
	}
	if arguments := valueOf(v.declared); arguments.Is("argument_list") && isWhole(p.TypeOf(arguments.Item(0))) {
		return arguments.Item(0)
	}
	return nil
}
