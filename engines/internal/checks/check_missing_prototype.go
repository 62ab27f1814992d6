package checks

// With no prototype, an argument is passed as it is, and a result is taken for an int. Only the calls that this
// garbles count.
var missingPrototype = check{
	code: "missing-prototype",
	at:   []string{"call"},
	hint: "The compiler has not met this function yet, and guesses its types wrongly.",
	look: func(p *Pass, n *node) *Finding {
		name := n.Name()
		if p.CallsLibrary(n, "atof", "strtod", "strtof") && p.Definition(name) == nil && p.lacksHeader("stdlib.h") {
			return found(n, "Without <stdlib.h>, the result of '%s' is taken for an int.", name).
				patch(p.including("stdlib.h")...).titled("Add '#include <stdlib.h>'")
		}
		if !p.CallsLibrary(n, name) || p.hasText(`#include "`) || p.hasText(`#include"`) {
			return nil
		}
		function := p.Definition(name)
		if function == nil || function.Start < n.Start {
			return nil
		}
		for i, argument := range Arguments(n) {
			given, wanted := p.TypeOf(argument), parameterType(p.parameterOf(n, i))
			garbled := isFractional(given) != isFractional(wanted) || wanted == "float"
			if isNumeric(given) && isNumeric(wanted) && garbled {
				const message = "'%s' is called above its definition, so %s is not converted to '%s'."
				return found(n, message, name, argument, wanted).
					patch(p.Prototype(function)).titled("Add a prototype for '%s'", name)
			}
		}
		return nil
	},
	examples: Examples{
		OnlyC: []string{
			"«→int half(double v);\n»int two(void) { return half(4); }\nint half(double v) { return v / 2; }\n§",
			"int two(void) { return half(4); }\nint half(int v) { return v / 2; }\n§",
		},
	},
}

// lacksHeader reports whether a header is surely not included, even by way of one of the program's own.
func (p *Pass) lacksHeader(header string) bool {
	return !p.hasText(header) && !p.hasText(`.h"`) && !p.hasText("cs50.h")
}
