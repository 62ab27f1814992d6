package python

import "darn/engines/internal/patching/mutation"

var mutations = &mutation.Language{
	Features:  features,
	Spellings: map[string]string{"&&": "and", "||": "or", "!": "not", "true": "True", "false": "False", ";": ""},

	OperatorFamilies: []string{
		"< <= > >= == !=", "+ - * / // % **", "and or", "& | ^", "<< >>", "= += -= *= //=", "is == in",
	},
	WordFamilies: []string{
		"break continue pass", "if elif while", "True False None", "min max sum len", "any all", "floor ceil",
		"list tuple set sorted reversed", "int float str", "append extend remove pop add", "sort reverse",
		"keys values items", "upper lower", "index count",
	},

	NumberWrappers: []string{"abs($0)", "-$0", "int($0)", "max($0, $1)", "min($0, $1)"},
	CollectionWrappers: []string{
		"len($0)", "range($0)", "list($0)", "tuple($0)", "set($0)", "sorted($0)", "str($0)", "[$0]", "($0,)",
		"$0[$1]", "$0[0]", "$0[1]", "$0[-1]", "$0[1:]", "$0[:-1]", "$0[::-1]", "$0[:]",
	},

	VariableTests:   []string{"$1", "! $1"},
	CollectionTests: []string{"$1 in $2", "$1 not in $2", "$1 < len($2)"},

	Increments: []string{"$1 += 1", "$1 -= 1"},

	OptionalArguments: map[string]string{"sort": "reverse=true", "sorted": "reverse=true"},
	PrintsForReturn:   []string{"print"},

	DynamicTypes:       true,
	AssignsCollections: true,
	HasBooleans:        true,
	FlexibleCalls:      true,
}
