package checks

import "strings"

// Where the compiler allows these they are often harmless, so only a main that is void and returns a status is marked.
var returnMismatch = check{
	code:        "return-mismatch",
	mendsErrors: true,
	at:          []string{"return"},
	hint:        "This 'return' does not agree with the type of its function.",
	look: func(p *Pass, n *node) *Finding {
		function, value := n.Within("function"), n.Item(0)
		name, result := function.Name(), p.ResultOf(function)
		isRejected := p.rejected && strings.Contains(p.warnings[0].Message, "return")
		switch {
		case value != nil && result == "void" && name == "main" && (isRejected || !p.rejected):
			return found(n, "'main' is declared 'void', so it cannot return a status.").
				patch(p.Retype(function, "int")...).titled("Declare 'main' as 'int'").surely()
		case !isRejected:
		case value != nil && result == "void":
			return p.returnFromVoid(n, function)
		case value == nil && name == "main":
			return found(n, "'main' returns a status, which is 0 when all went well.").
				patch(replace(n, "return 0;")).surely()
		case value == nil && ReturnedValue(function) == nil && !p.usesResultOf(name):
			return found(n, "'%s' returns no value, so its type should be 'void'.", name).
				patch(p.Retype(function, "void")...).titled("Declare '%s' as 'void'", name).surely()
		}
		return nil
	},
	examples: Examples{
		OnlyC: []string{
			"«void→int» main(void) { return 0; }\n#define main other\n§",
			`void stop(void) { return; } §`,
		},
	},
}

// ReturnedValue returns the first value that a function returns, or nil.
func ReturnedValue(function *node) *node {
	return function.Find(func(n *node) bool { return n.Is("return") && n.Item(0) != nil }).Item(0)
}

func (p *Pass) usesResultOf(name string) bool {
	usesResult := func(n *node) bool { return n.Is("call") && n.Name() == name && !n.Parent.Is("statement") }
	return p.root.Find(usesResult) != nil
}

// returnFromVoid words the finding for a value that a void function returns.
func (p *Pass) returnFromVoid(n, function *node) *Finding {
	name := function.Name()
	f := found(n, "'%s' is declared 'void', so it cannot return a value.", name)
	if equals(n.Item(0), 0) && !p.usesResultOf(name) {
		return f.patch(replace(n, "return;")).surely()
	}
	if kind := p.ReturnedType(function); kind != "" {
		return f.patch(p.Retype(function, kind)...).titled("Make '%s' return '%s'", name, kind).surely()
	}
	return f
}

// ReturnedType returns the type that suits all the values that a function returns, or "".
func (p *Pass) ReturnedType(function *node) (kind string) {
	for n := range function.All("return") {
		own := p.TypeOf(n.Item(0))
		if n.Item(0).Does(comparisons...) || n.Item(0).Does(logical...) {
			own = "int"
		}
		switch {
		case kind == "" || kind == own:
			kind = own
		case own != "":
			kind = wider(kind, own)
		}
	}
	return strings.Replace(kind, "struct", "struct ", 1)
}
