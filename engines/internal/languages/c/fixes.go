package c

import (
	"regexp"

	"darn/engines/internal/compilefix"
	"darn/engines/internal/compilefix/macer"
	"darn/engines/internal/compilefix/propose"
	"darn/models/weights"
)

// fixSources are C's own sources of compile fixes. Each is in a file fix_*.go.
var fixSources = []propose.Source{
	{Name: "import", Suggest: includes},
	{Name: "prototype", Suggest: prototypes},
	{Name: "completion", Suggest: completions},
	{Name: "nesting", Suggest: unnestings},
}

var fixes = &compilefix.Language{
	Language: propose.Language{
		Errors: errorRules,
		MACER: macer.Language{
			Errors:  errorRules,
			Weights: macer.Embedded(weights.MACERForC),
		},
		Features:      features,
		Sources:       fixSources,
		Library:       standardLibrary,
		Borrowed:      borrowedWords,
		Parenthesised: []string{"if", "while", "switch", "printf"},
		Declarations:  &propose.Declarations{SizedArrays: true, AtTopOfFunction: true},

		CharacterLiterals:       true,
		DeclaresBeforeUse:       true,
		FittedToStudents:        true,
		MisspelledKeywordsParse: true,
	},
	TypeWarnings: regexp.MustCompile(`makes (?:pointer|integer) from|incompatible (?:pointer|integer)|` +
		`comparison (?:between|of) (?:distinct )?pointer|multi-character|character constant too long|` +
		`cast (?:from|to) (?:pointer|smaller)`),
}
