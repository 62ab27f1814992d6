package java

import (
	"darn/engines/internal/compilefix"
	"darn/engines/internal/compilefix/macer"
	"darn/engines/internal/compilefix/propose"
	"darn/models/weights"
)

// fixSources are Java's own sources of compile fixes. Each is in a file fix_*.go.
var fixSources = []propose.Source{
	{Name: "import", Suggest: imports},
	{Name: "completion", Suggest: completions},
	{Name: "elsewhere", Suggest: elsewhere},
}

var fixes = &compilefix.Language{
	Language: propose.Language{
		Errors: errorRules,
		MACER: macer.Language{
			Errors:         errorRules,
			Weights:        macer.Embedded(weights.MACERForJava),
			LibraryMembers: true,
		},
		Features:      features,
		Sources:       fixSources,
		Library:       standardLibrary,
		Borrowed:      borrowedWords,
		Parenthesised: []string{"if", "while", "switch", "printf"},
		Declarations:  &propose.Declarations{StringType: "String"},

		CharacterLiterals:  true,
		FunctionsInClasses: true,
		MembersInScope:     true,
	},
	FinishesPhases: true,
}
