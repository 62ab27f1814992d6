package python

import (
	"darn/engines/internal/compilefix"
	"darn/engines/internal/compilefix/macer"
	"darn/engines/internal/compilefix/propose"
	"darn/models/weights"
)

// fixSources are Python's own sources of compile fixes. Each is in a file fix_*.go.
var fixSources = []propose.Source{
	{Name: "indentation", Suggest: indentation},
	{Name: "syntax", Suggest: badSyntax},
	{Name: "import", Suggest: missingModule},
	{Name: "spelling", Suggest: misspeltMember},
	unknownNames("import"), unknownNames("quoting"), unknownNames("scope"), unknownNames("spelling"),
	unknownNames("syntax"),
}

var fixes = &compilefix.Language{
	Language: propose.Language{
		Errors: errorRules,
		MACER: macer.Language{
			Errors:         errorRules,
			Weights:        macer.Embedded(weights.MACERForPython),
			LibraryMembers: true,
		},
		Features:      features,
		Sources:       fixSources,
		Library:       standardLibrary,
		Borrowed:      borrowedWords,
		Parenthesised: []string{"print"},

		MembersInScope: true,
	},
	FinishesPhases: true,
}
