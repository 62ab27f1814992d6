package python

import (
	"slices"

	"darn/analysis/syntax"
	"darn/engines/internal/checks"
	"darn/engines/internal/languages/python/stdlib"
)

var checkTraits = &checks.Language{
	Examples: func(all checks.Examples) []string { return all.Python },
	Names:    checks.Names{BindsByAssignment: true, TopLevelCode: true, FreeFunctions: true, Attributes: attributes},
	Types:    checks.Types{InferType: inferType, StringType: "str", StringsCompare: checks.ByOperator},
	Sequences: checks.Sequences{
		Measured:             measured,
		RefusesRemovalInLoop: func(kind string) bool { return kind == "dict" || kind == "set" },
		ListCopier:           func(*checks.Pass) string { return "list" },
		RemovalInLoop:        "stops the program with an error",
	},
	Printing:    checks.Printing{PrintFunction: "print", InterpolationPrefix: "f"},
	Expressions: checks.Expressions{PowerOperator: "**"},
	Statements: checks.Statements{
		Increment:          " += 1",
		Decrement:          " -= 1",
		MultipleAssignment: true,
		CountsWithRange:    true,
		RaisesOnPurpose:    true,
	},
}

// measured returns x from len(x).
func measured(p *checks.Pass, n *syntax.Node) *syntax.Node {
	if p.CallsLibrary(n, "len") {
		return checks.Argument(n, 0)
	}
	return nil
}

// attributes knows the built-in types, and the modules that are much the same on every system.
func attributes(owner string) []string {
	if slices.Contains(stdlib.Common, owner) || owner == "turtle.Turtle" {
		return stdlib.Attributes(owner)
	}
	return stdlib.Attributes("builtins." + owner)
}
