package checks

import (
	"slices"
	"strings"

	"darn/analysis"
)

var unknownAttribute = check{
	code:    "unknown-attribute",
	at:      []string{"member", "import_from_statement"},
	certain: true,
	look: func(p *Pass, n *node) *Finding {
		if n.Within("try") != nil || p.hasText("hasattr") || p.hasText("setattr") {
			return nil
		}
		if n.Is("import_from_statement") {
			return p.unknownImport(n)
		}
		if strings.HasPrefix(n.Name(), "__") || isStored(n) {
			return nil
		}
		if class := p.classOfObject(n.Get("object")); class != nil {
			return p.unknownInClass(n, class)
		}
		return p.unknownInModule(n)
	},
	examples: Examples{
		Python: []string{
			"class A:\n    total = 0\n    def f(self):\n        return self.«totl→total»\n§pass",
			"class A:\n    def speak(self): pass\n§b = A()\nb.«speek→speak»()",
			"class A:\n    def __init__(self):\n        «→self.»size = 0\n§print(A().size)",
			"class A:\n    def __init__(self, k):\n        self.j = 0«→\n        self.k = k»\n§print(A(1).k)",
			"import math\n§print(math.«sqr→sqrt»(n))",
			"import datetime\n§print(datetime.«→datetime.»now())",
			"from random import «randInt→randint»\n§print(«randInt→randint»(1, 6))",
			"import turtle\n§t = turtle.Turtle()\nt.«foward→forward»(n)",
			"class A:\n    def f(self):\n        return self.size\nclass B(A):\n    size = 1\n§pass",
			"import os\n§os.startfile(s)",
		},
	},
}

// sameAttribute returns the name in each expression that reads an attribute of the same name as one.
func (p *Pass) sameAttribute(member *node) (names []*node) {
	for other := range p.root.All("member") {
		if other.Name() == member.Name() {
			names = append(names, other.Get("name"))
		}
	}
	return names
}

func replaceAll(nodes []*node, text string) (edits []analysis.Edit) {
	for _, n := range nodes {
		edits = append(edits, replace(n, text))
	}
	return edits
}

func (p *Pass) unknownInClass(n, class *node) *Finding {
	members, complete := p.membersOf(class)
	name := n.Get("name")
	if !complete || slices.ContainsFunc(members, name.Same) || p.isDefinedAnywhere(name) {
		return nil
	}
	f := found(name, "An object of the class '%s' has no attribute %s.", class.Name(), name)
	mentions := p.sameAttribute(n)
	if mentions[0] != name && p.classOfObject(mentions[0].Parent.Get("object")) == class {
		return nil // it has been said
	}
	constructor := p.method(class, "__init__")
	local := p.variables[constructor.Find(func(other *node) bool { return name.Same(other) && !isLabel(other) })]
	var known []string
	for _, member := range members {
		known = append(known, member.Text())
	}
	switch near := Closest(name.Text(), known); {
	case near != "" && len(mentions) > 1 && strings.Count(p.Text, near) == 1:
		return f.patch(replace(members[slices.Index(known, near)], name.Text())).titled("Rename '%s' to %s", near, name)
	case near != "":
		isOther := func(m *node) bool { return p.classOfObject(m.Parent.Get("object")) != class }
		mentions = slices.DeleteFunc(mentions, isOther)
		return f.patch(replaceAll(mentions, near)...).titled("Replace %s with '%s'", name, near)
	case local != nil && local.scope == constructor && local.declared.Parent.Is("assign"):
		return f.patch(replaceAll(local.mentions, "self."+name.Text())...).
			titled("Write 'self.%s' in '__init__'", name.Text())
	case local != nil && local.scope == constructor && len(local.writes) == 1:
		store := "self." + name.Text() + " = " + name.Text()
		return f.patch(p.insertAfter(lastStatement(constructor.Get("body")), store)).titled("Add '%s'", store)
	case local != nil && local.scope == constructor:
		return f.patch(before(local.writes[1], "self.")).titled("Write 'self.%s' in '__init__'", name.Text())
	}
	// A class that nothing here makes an object of may be the base of one elsewhere, which has the attribute.
	if p.root.Find(func(call *node) bool { return call.Is("call") && call.Name() == class.Name() }) == nil {
		return nil
	}
	return f
}

// isDefinedAnywhere reports whether something in the program stores an attribute of a name, or any class defines one.
func (p *Pass) isDefinedAnywhere(name *node) bool {
	return p.root.Find(func(other *node) bool {
		if !other.Is("name") || other.Text() != name.Text() {
			return false
		}
		if isLabel(other) {
			return isStored(other.Parent)
		}
		return binds(other) && scopeOf(other).Is("class")
	}) != nil
}

// libraryOwner returns the library's name for the module that an expression is, or for its class.
func (p *Pass) libraryOwner(object *node) string {
	if value := p.onlyValue(object); value.Is("call") && p.libraryModule(Receiver(value)) != "" {
		return p.libraryModule(Receiver(value)) + "." + value.Name()
	}
	return p.libraryModule(object)
}

func (p *Pass) libraryModule(object *node) string {
	v := p.variables[object]
	if v == nil || v.declared.Within("import_statement") == nil {
		return ""
	}
	if slices.ContainsFunc(v.writes, func(write *node) bool { return write.Within("import_statement") == nil }) {
		return ""
	}
	if v.declared.Field == "alias" {
		return v.declared.Parent.Get("name").Text()
	}
	return object.Text()
}

func (p *Pass) unknownInModule(n *node) *Finding {
	owner, name := p.libraryOwner(n.Get("object")), n.Get("name")
	known := p.traits.Attributes(owner)
	if len(known) == 0 || slices.Contains(known, name.Text()) || name.Text()[0] == '_' || p.isDefinedAnywhere(name) {
		return nil
	}
	f := found(name, "%s has no attribute %s.", n.Get("object"), name)
	if owner == "datetime" && oneOf(name.Text(), "now", "today", "strptime") {
		return f.patch(before(name, "datetime."))
	}
	if near := Closest(name.Text(), known); near != "" {
		mentions := slices.DeleteFunc(p.sameAttribute(n), func(m *node) bool { return !m.Parent.Same(n) })
		if mentions[0] != name {
			return nil // it has been said
		}
		return f.patch(replaceAll(mentions, near)...).titled("Replace %s with '%s'", name, near)
	}
	// Other modules differ from one system or version to the next.
	if oneOf(owner, "math", "random", "turtle.Turtle") {
		return f
	}
	return nil
}

func (p *Pass) unknownImport(statement *node) *Finding {
	module := statement.Item(0)
	known := p.traits.Attributes(module.Text())
	for _, item := range statement.Items()[1:] {
		name := item.Item(0)
		if !item.Is("dotted_name") || slices.Contains(known, name.Text()) || name.Text()[0] == '_' {
			continue
		}
		if near := Closest(name.Text(), known); near != "" && p.variables[name] != nil {
			return found(name, "The module %s has nothing called %s.", module, name).
				patch(replaceAll(p.variables[name].mentions, near)...).titled("Replace %s with '%s'", name, near)
		}
	}
	return nil
}
