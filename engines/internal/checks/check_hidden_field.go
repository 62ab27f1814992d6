package checks

import (
	"slices"
	"strings"
)

var hiddenField = check{
	code: "hidden-field",
	at:   []string{"declaration"},
	look: func(p *Pass, n *node) *Finding {
		name, value := assignment(n)
		v := p.local(name)
		function := n.Within("function")
		if v == nil || value == nil {
			return nil
		}
		if p.traits.References {
			return p.hiddenMember(n, v)
		}
		field := fieldNamed(function.Parent, name.Text())
		if field == nil {
			return nil
		}
		inConstructor := function.Get("type") == nil
		isUnused := len(v.mentions) == 1
		// Where the local may be wanted for its own sake, the field must be shown to need it.
		isNeeded := func() bool {
			uses := p.usesOfField(field)
			sameType := n.Get("type").Text() == field.Parent.Get("type").Text()
			fits := sameType || value.Is("object_creation_expression")
			crashes := slices.ContainsFunc(uses, isDereferenced)
			return p.isNeverSet(field) && fits && len(uses) > 0 && (inConstructor || isUnused || crashes)
		}
		isPlain := inConstructor && isUnused
		if !isPlain && !isNeeded() {
			return nil
		}
		prefix := p.traits.FieldPrefix
		if strings.Contains(function.Item(0).Text(), "static") {
			prefix = ""
		}
		return found(n, "This declares a new %s, and leaves the field of that name unset.", name).
			patch(between(n.Start, name.Start, prefix))
	},
	examples: Examples{
		Cpp: []string{
			`class Box { int size = 0; Box(int k) { «int →»size = k; } }; §`,
			`class Box { int size; int twice() { int size = 2; return size; } }; §`,
		},
		Java: []string{
			`int size; Example(int k) { «int →this.»size = k; } §`,
			`private int size; void set(int k) { «int →this.»size = k; } § n = size;`,
			`private static int[] b; static void f() { «int[] →»b = new int[2]; b[0] = 1; } § n = b[0];`,
			`int size; Example(int k) { int size = k + 1; this.size = size; } §`,
		},
	},
}

// hiddenMember finds a local variable that a method sets and never uses, and that is named as a field is.
func (p *Pass) hiddenMember(declaration *node, v *variable) *Finding {
	name := v.declared
	if len(v.mentions) > 1 || !name.Parent.Is("variable") || p.fieldNamedBy(name) == nil {
		return nil
	}
	if valueOf(name).Is("argument_list") || p.Tokens[p.TokenFrom(name.End)].Text != "=" {
		return nil
	}
	return found(declaration, "This declares a new %s, and leaves the member of that name as it was.", name).
		patch(between(declaration.Start, name.Start, ""))
}
