package checks

import (
	"regexp"
	"slices"
	"strings"
)

var pointerTypeWarning = regexp.MustCompile(`incompatible-pointer-types\]`)

// The address of an array has the wrong type and the right value, so it counts only where the compiler rejects it.
var pointerType = check{
	code:          "pointer-type",
	readsWarnings: true,
	mendsErrors:   true,
	at:            []string{"call", "assign", "variable"},
	hint:          "This pointer is not of the type that is wanted here.",
	look: func(p *Pass, n *node) *Finding {
		for _, s := range p.warnedSlots(n, pointerTypeWarning) {
			if f := p.mistypedPointer(n, s); f != nil {
				return f.surely()
			}
		}
		return nil
	},
	examples: Examples{
		OnlyC: []string{
			`scanf(«→"%d", »&n);`,
			`void bump(int *p) { ++*p; } § int *p = &n; bump(«&→»p);`,
			`char «*→»name[20]; n = strlen(name);`,
			`int corner(int «**m→m[][3]») { return m[0][0]; } § int grid[2][3] = {0}; n = corner(grid);`,
			`int first(int *b) { return b[0]; } § n = first(&a);`,
		},
	},
}

func (p *Pass) mistypedPointer(n *node, s slot) *Finding {
	kind, operand := p.TypeOf(s.value), s.value.Item(0)
	declarator := p.declaration(s.value)
	takesPointers := s.wanted == kind && strings.Contains(s.parameter.Text(), "*")
	switch {
	case p.CallsLibrary(n, "scanf") && len(Arguments(n)) == 1 && verbFor(pointee(kind), true) != "":
		return found(n, "'scanf' needs a format first, to know what to read.").
			patch(before(s.value, `"%`+verbFor(pointee(kind), true)+`", `))
	case isAddress(s.value) && isPointer(p.TypeOf(operand)) && (p.rejected || !p.IsArray(operand)):
		return found(n, "%s is an address already, so it needs no '&'.", operand).patch(replace(s.value.Operator(), ""))
	case !s.value.Is("name") || !p.IsArray(s.value) || !strings.HasSuffix(kind, "**"):
	case declarator.Parent.Parent.Is("pointer_declarator") && kind == "char**" && p.isNeverIndexed(s.value):
		star := declarator.Parent.Parent.Start
		return found(n, "The '*' makes %s an array of pointers, and a string is an array of characters.", s.value).
			patch(between(star, star+1, "")).titled("Remove the '*' from the declaration of %s", s.value)
	case declarator.Parent.Parent.Is("array_declarator") && takesPointers:
		return p.rowsAsPointers(n, s, declarator.Parent.Parent.Get("size"))
	}
	return nil
}

func (p *Pass) isNeverIndexed(array *node) bool {
	return !p.variables[array].anyMention(func(m *node) bool { return m.Parent.Is("index") })
}

// rowsAsPointers words the finding for an array of rows that is given to a pointer to pointers.
func (p *Pass) rowsAsPointers(call *node, s slot, width *node) *Finding {
	i := slices.Index(s.parameter.Parent.Items(), s.parameter)
	f := found(call, "%s is an array of rows, which is not the same as a pointer to pointers.", s.value).patch()
	for _, signature := range p.signaturesOf(call.Name()) {
		if declarator := signature.Get("parameters").Item(i).Get("declarator"); declarator != nil {
			rows := replace(declarator, declarator.Name()+"[]["+width.Text()+"]")
			f.Patches[0].Edits = append(f.Patches[0].Edits, rows)
		}
	}
	return f.titled("Make '%s' take rows of %s", call.Name(), width.Text())
}
