package java

import "darn/engines/internal/patching/mutation"

var mutations = &mutation.Language{
	Features: features,

	OperatorFamilies: []string{"< <= > >= == !=", "+ - * / %", "&& ||", "& | ^", "<< >>", "++ --", "= += -= *= /= %="},
	WordFamilies: []string{
		"break continue", "if while", "int long double", "min max", "floor ceil round", "true false",
		"print println", "MAX_VALUE MIN_VALUE",
	},

	NumberWrappers: []string{
		"Math.abs($0)", "-$0", "(double) $0", "(long) $0", "Math.max($0, $1)", "Math.min($0, $1)",
	},
	CollectionWrappers: []string{"$0[$1]"},

	Increments:   []string{"$1++;", "$1--;"},
	Initialisers: []string{"$0 = 0", "$0 = 1"},

	Characters:    []string{`'\0'`, `'\n'`, `' '`},
	StringEndings: []string{`\n`, " "},

	// Java has no such argument, and the compiler turns it down. It counts among the offers that the ranker was
	// fitted to, so it can go only when the ranker is refitted.
	OptionalArguments: map[string]string{"sort": "reverse=true", "sorted": "reverse=true"},

	AssignsCollections:    true,
	HasBooleans:           true,
	FlexibleCalls:         true,
	ElseTakesAnyStatement: true,
	MembersAreVariables:   true,
}
