package c

import "darn/engines/internal/patching/mutation"

var mutations = &mutation.Language{
	Features: features,

	OperatorFamilies: []string{
		"< <= > >= == !=", "+ - * / %", "&& ||", "& && |", "| || ^", "<< >>", "++ --", "= += -= *= /= %=",
	},
	WordFamilies: []string{
		"break continue", "if while", "int float double long char", "abs fabs", "floor ceil", "true false",
		"toupper tolower", "INT_MAX INT_MIN",
	},

	NumberWrappers:     []string{"abs($0)", "fabs($0)", "-$0", "(float) $0", "(int) $0"},
	CollectionWrappers: []string{"&$0", "*$0", "$0[$1]", "$0[0]"},
	ArgumentWrappers:   []string{"&$0"},

	Increments:          []string{"$1++;", "$1--;"},
	ForgottenStatements: []string{`printf("\n");`},
	Initialisers:        []string{"$0 = 0", "$0 = 1"},
	ArrayInitialisers:   []string{"$0 = {0}"},
	Terminators:         map[string]string{"char*": `$1[$2] = '\0';`},

	Characters:    []string{`'\0'`, `'\n'`, `' '`},
	StringEndings: []string{`\n`, " "},

	FormatFunctions: []string{"printf", "scanf"},
	ExitFunctions:   []string{"main"},

	ElseTakesAnyStatement: true,
	MacrosAreVariables:    true,
}
