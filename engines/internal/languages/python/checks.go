package python

import (
	"darn/analysis/syntax"
	"darn/engines/internal/checks"
)

var checkTraits = &checks.Language{
	Examples: func(all checks.Examples) []string { return all.Python },
	Names:    checks.Names{BindsByAssignment: true, TopLevelCode: true, FreeFunctions: true},
	Types:    checks.Types{InferType: inferType, StringType: "str", StringsCompare: checks.ByOperator},
	Sequences: checks.Sequences{
		Measured:      measured,
		MayBeList:     func(string) bool { return true }, // most types are unknown
		ListCopier:    func(*checks.Pass) string { return "list" },
		RemovalInLoop: "skips items",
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
