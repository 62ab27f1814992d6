package checks

import (
	"fmt"
	"regexp"
	"slices"
)

var wrongArgumentCount = check{
	code:    "wrong-argument-count",
	at:      []string{"call"},
	certain: true,
	hint:    "This call does not pass what its function takes.",
	look: func(p *Pass, n *node) *Finding {
		spreads := func(a *node) bool { return a.Is("list_splat", "dictionary_splat") }
		isTested := n.Within("try", "with_statement") != nil && (p.hasText("TypeError") || p.hasText("except:"))
		if !n.Get("arguments").Is("argument_list") || slices.ContainsFunc(Arguments(n), spreads) || isTested {
			return nil
		}
		if p.CallsLibrary(n, "input", "len") && len(Arguments(n)) > 1 && !p.hasText("import *") {
			return p.tooManyForBuiltin(n)
		}
		callee := p.definition(n.Get("function"))
		if callee.Is("function") {
			return p.mismatch(n, callee, 0)
		}
		if _, complete := p.membersOf(callee); complete {
			return p.mismatchedConstruction(n, callee)
		}
		if class := p.classOfObject(Receiver(n)); class != nil && !p.isStoredAnywhere(n.Name()) {
			return p.mismatch(n, p.method(class, n.Name()), 1)
		}
		return p.calledOnClass(n)
	},
	examples: Examples{
		Python: []string{
			"class A:\n    def f(«→self, »k):\n        return k\n§A().f(1)",
			"class A:\n    def f(«→self»):\n        return 1\n§b = A()\nb.f()",
			"class A:\n    def f(self, k): pass\n    def g(self):\n        self.f(«self, →»1)\n§pass",
			"class A:\n    def f(self): pass\n§b = A«→()»\nb.f()",
			"def f(width): pass\n§f(«widht→width»=1)",
			"def f(a, s): pass\n§f(a«→, s»)",
			`input(«"Item", n, ": "→f"Item {n} : "»)`,
			"def f(k, j=0, *more, m=1): pass\n§f(1, 2, 3, m=4)",
			"class A:\n    @staticmethod\n    def f(k): pass\n§A().f(1)",
		},
	},
}

// signature is what a function takes.
type signature struct {
	names      []string // of all parameters that have one
	positional int      // how many of them may be passed by position
	required   []string
	// takesMore and takesAnyName say that it has *args and **kwargs.
	takesMore, takesAnyName bool
}

func signatureOf(function *node) (s signature) {
	byNameOnly := false
	for _, parameter := range function.Get("parameters").Items() {
		name := parameter.Find(func(n *node) bool { return n.Is("name") }).Text()
		switch {
		case parameter.Is("positional_separator"):
		case parameter.Has("dictionary_splat_pattern"):
			s.takesAnyName = true
		case parameter.Has("list_splat_pattern", "keyword_separator"):
			byNameOnly = true
			s.takesMore = name != ""
		default:
			s.names = append(s.names, name)
			if !byNameOnly {
				s.positional++
			}
			if parameter.Get("value") == nil {
				s.required = append(s.required, name)
			}
		}
	}
	return s
}

// mismatch compares a call with its function. Python itself passes the implicit arguments, which is to say the object.
func (p *Pass) mismatch(call, function *node, implicit int) *Finding {
	if function == nil {
		return nil
	}
	s := signatureOf(function)
	passed := implicit
	var given []string
	for _, argument := range Arguments(call) {
		keyword := argument.Get("name")
		switch {
		case !argument.Is("keyword_argument"):
			passed++
		case slices.Contains(s.names, keyword.Text()) || s.takesAnyName:
			given = append(given, keyword.Text())
		case Closest(keyword.Text(), s.names) != "":
			return found(keyword, "'%s' has no parameter %s.", call.Name(), keyword).
				patch(replace(keyword, Closest(keyword.Text(), s.names)))
		default:
			return found(keyword, "'%s' has no parameter %s.", call.Name(), keyword)
		}
	}
	if passed > s.positional && !s.takesMore {
		return tooMany(call, function, s, implicit)
	}
	given = append(given, s.names[:min(passed, s.positional)]...)
	missing := slices.DeleteFunc(s.required, func(name string) bool { return slices.Contains(given, name) })
	if len(missing) == 0 {
		return nil
	}
	f := found(call, "This call gives '%s' no value for its parameter '%s'.", call.Name(), missing[0])
	if len(missing) == 1 && len(given) == passed && p.isInScope(missing[0], call) && !p.passes(call, missing[0]) {
		if len(Arguments(call)) == 0 {
			return f.patch(between(call.End-1, call.End-1, missing[0]))
		}
		return f.patch(after(call.Get("arguments").Items()[passed-implicit-1], ", "+missing[0]))
	}
	return f
}

func (p *Pass) passes(call *node, name string) bool {
	return slices.ContainsFunc(Arguments(call), func(a *node) bool { return a.Text() == name })
}

// isInScope reports whether a variable is given a value before a node, in the same scope.
func (p *Pass) isInScope(name string, at *node) bool {
	return scopeOf(at).Find(func(n *node) bool {
		isEarlier := n.Is("name") && n.Text() == name && n.End < at.Start
		return isEarlier && !isLabel(n) && binds(n) && scopeOf(n) == scopeOf(at)
	}) != nil
}

func tooMany(call, function *node, s signature, implicit int) *Finding {
	parameters, arguments := function.Get("parameters"), Arguments(call)
	hasSelf := len(s.names) > 0 && oneOf(s.names[0], "self", "this", "cls")
	switch {
	case implicit == 1 && !hasSelf && len(arguments) == s.positional:
		f := found(parameters, "Line %d calls '%s' on an object, and it has no parameter to receive that object.",
			call.Line()+1, function.Name())
		if s.positional == 0 {
			return f.patch(replace(parameters, "(self)")).titled("Add 'self' to the parameters")
		}
		return f.patch(before(parameters.Item(0), "self, ")).titled("Add 'self' to the parameters")
	case implicit == 1 && len(arguments) == s.positional && arguments[0].Same(Receiver(call)):
		end := call.End - 1
		if len(arguments) > 1 {
			end = arguments[1].Start
		}
		return found(call, "Python passes %s by itself, so this call passes it twice.", arguments[0]).
			patch(between(arguments[0].Start, end, ""))
	}
	takes := countOfArguments(s.positional - implicit)
	return found(call, "'%s' takes %s, and this call passes %d.", call.Name(), takes, len(arguments))
}

func countOfArguments(n int) string {
	switch {
	case n <= 0:
		return "no arguments"
	case n == 1:
		return "1 argument"
	}
	return fmt.Sprint(n, " arguments")
}

func (p *Pass) mismatchedConstruction(call, class *node) *Finding {
	if constructor := p.method(class, "__init__"); constructor != nil {
		return p.mismatch(call, constructor, 1)
	}
	members, _ := p.membersOf(class)
	// A constructor whose name is wrong has a mark of its own.
	mayConstruct := func(m *node) bool { return m.Text() == "__init__" || p.specialMethodMeant(m.Parent) == "__init__" }
	if len(Arguments(call)) == 0 || slices.ContainsFunc(members, mayConstruct) {
		return nil
	}
	return found(call, "The class '%s' has no '__init__' method to take these arguments.", class.Name())
}

// calledOnClass finds a method that is called on its class, where an object was meant.
func (p *Pass) calledOnClass(call *node) *Finding {
	alias := p.onlyValue(Receiver(call))
	class := p.definition(alias)
	if alias == nil {
		class = p.definition(Receiver(call))
	}
	if !class.Is("class") || p.method(class, call.Name()) == nil {
		return nil
	}
	s := signatureOf(p.method(class, call.Name()))
	if len(s.required) != len(Arguments(call))+1 || s.required[0] != "self" {
		return nil
	}
	if alias != nil {
		return found(alias, "Without '()', this is the class itself, and line %d needs an object.", call.Line()+1).
			patch(after(alias, "()"))
	}
	return found(call, "'%s' is called on the class here, and needs an object of it.", call.Name())
}

// tooManyForBuiltin finds a call of input that is written like one of print.
func (p *Pass) tooManyForBuiltin(call *node) *Finding {
	f := found(call, "'%s' takes 1 argument, and this call passes %d.", call.Name(), len(Arguments(call)))
	prompt := ""
	for _, argument := range Arguments(call) {
		text := argument.Text()
		if prompt != "" && prompt[len(prompt)-1] != ' ' {
			prompt += " "
		}
		switch {
		case argument.Is("string") && plainString.MatchString(text):
			prompt += text[1 : len(text)-1]
		case argument.Has("string", "keyword_argument"):
			return f
		default:
			prompt += "{" + text + "}"
		}
	}
	if call.Name() != "input" {
		return f
	}
	return f.patch(replace(call.Get("arguments"), `(f"`+prompt+`")`))
}

var plainString = regexp.MustCompile(`^["'][^"{}]*["']$`)
