package c

import (
	"slices"

	"darn/analysis/syntax"
	"darn/engines/internal/checks"
)

var checkTraits = &checks.Language{
	Examples: func(all checks.Examples) []string { return slices.Concat(all.Braces, all.C, all.OnlyC) },
	Title:    "C",
	Names: checks.Names{
		OwnNamespace:  []syntax.Role{syntax.Member},
		FreeFunctions: true,
		Macros:        true,
	},
	Types: checks.Types{
		ResultType:     resultType,
		StringType:     "char*",
		StringsCompare: checks.ByStrcmp,
		Unsigned:       true,
	},
	Sequences:   checks.Sequences{RawArrays: true},
	Printing:    checks.Printing{PrintFunction: "printf", FormatIndex: formatIndex, UncheckedFormats: true},
	Expressions: checks.Expressions{ComparesBeforeBitwise: true},
	Statements:  checks.Statements{Increment: "++;", Decrement: "--;"},
}

func resultType(p *checks.Pass, call *syntax.Node) string {
	if p.CallsLibrary(call, "pow", "sqrt", "fabs", "floor", "ceil") {
		return "double"
	}
	return p.DeclaredType(call.Get("function"))
}

// formatIndexes says which argument of each function is its format.
var formatIndexes = map[string]int{
	"printf": 0, "scanf": 0, "fprintf": 1, "fscanf": 1, "sprintf": 1, "sscanf": 1, "snprintf": 2,
}

func formatIndex(p *checks.Pass, call *syntax.Node) (int, bool) {
	index, known := formatIndexes[call.Name()]
	return index, known && p.CallsLibrary(call, call.Name())
}
