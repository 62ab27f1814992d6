package checks

import (
	"slices"
	"strings"
)

// This file reads the fields of classes. A field may be reached through any object, so it is known by its name alone.

// fieldNamed returns the variable of a class's body that declares a field, or nil.
func fieldNamed(body *node, name string) *node {
	for _, declaration := range body.Items() {
		for _, variable := range declaration.Items() {
			if declaration.Is("field_declaration") && variable.Is("variable") && variable.Name() == name {
				return variable
			}
		}
	}
	return nil
}

// usesOfField returns the names and members that may stand for a field.
func (p *Pass) usesOfField(field *node) (uses []*node) {
	own := p.variables[field.Get("name")]
	for n := range p.root.All("name") {
		switch v := p.variables[n]; {
		case n.Text() != field.Name() || n.Parent == field:
		case n.Field == "name" && n.Parent.Is("member"):
			uses = append(uses, n.Parent)
		case !isLabel(n) && (v == own || v == nil):
			uses = append(uses, n)
		}
	}
	return uses
}

// isNeverSet reports whether nothing can give a field a value. Other files can reach one that is not private, unless
// this file is a whole program, and a framework can set one that is annotated.
func (p *Pass) isNeverSet(field *node) bool {
	declaration := field.Parent
	words := strings.Fields(p.Text[declaration.Start:declaration.Get("type").Start])
	outOfReach := slices.Contains(words, "private") || p.hasText("void main(")
	annotated := strings.Contains(declaration.Text(), "@") || declaration.Within("class").Item(0).Has("annotation",
		"marker_annotation")
	return field.Get("value") == nil && outOfReach && !annotated && !slices.ContainsFunc(p.usesOfField(field), changes)
}

// isDereferenced reports whether an expression must not be null where it stands.
func isDereferenced(n *node) bool {
	return n.Field == "object" && n.Parent.Is("call", "member", "index") || isLoopedOver(n)
}

// constructorsIn returns those of a class's body.
func constructorsIn(body *node) []*node {
	return slices.DeleteFunc(slices.Clone(body.Items()), func(n *node) bool {
		return !n.Is("function") || n.Get("type") != nil
	})
}

// usualClasses names the class that is usually made for each of the library's interfaces.
var usualClasses = map[string]string{
	"List": "ArrayList", "Collection": "ArrayList", "Map": "HashMap", "Set": "HashSet", "Queue": "LinkedList",
	"Deque": "ArrayDeque",
}

// NewObject returns the code that makes an empty object of a type. The function names one of the utility classes.
func NewObject(kind string, utility func(class string) string) string {
	class, _, isGeneric := strings.Cut(kind, "<")
	if usual, ok := usualClasses[class]; ok {
		class = utility(usual)
	}
	switch {
	case class == "String":
		return `""`
	case class == "Scanner":
		return "new Scanner(System.in)"
	case isGeneric:
		return "new " + class + "<>()"
	}
	return "new " + class + "()"
}

func (p *Pass) newObject(kind string) string {
	return NewObject(kind, func(class string) string { return p.traits.LibraryClass(p, class) })
}
