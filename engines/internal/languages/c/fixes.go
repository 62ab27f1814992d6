package c

import (
	"regexp"
	"slices"

	"darn/engines/internal/compilefix"
	"darn/engines/internal/compilefix/macer"
	"darn/engines/internal/compilefix/propose"
	"darn/models/weights"
)

// InheritedFixSources are C's sources of compile fixes that hold in C++ too. Each is in a file fix_*.go.
var InheritedFixSources = []propose.Source{
	{Name: "import", Suggest: includes},
	{Name: "header", Suggest: headers},
	{Name: "near-name", Suggest: nearNames},
	{Name: "prototype", Suggest: typed(concernsFunction, prototypes)},
	{Name: "completion", Suggest: completions},
	{Name: "nesting", Suggest: unnestings},
	{Name: "nesting", Suggest: functionBraces},
	{Name: "misconception", Suggest: declaredArguments},
	{Name: "misconception", Suggest: conditions},
	{Name: "misconception", Suggest: digitFirst},
	{Name: "misconception", Suggest: comparisons},
	{Name: "misconception", Suggest: loopHeads},
	{Name: "algebra", Suggest: calledVariables},
	{Name: "algebra", Suggest: groupings},
	{Name: "character", Suggest: emptyCharacters},
	{Name: "character", Suggest: bareEscapes},
	{Name: "character", Suggest: letterForZero},
	{Name: "format", Suggest: formatQuotes},
	{Name: "format", Suggest: addressCommas},
	{Name: "stray", Suggest: commentMarks},
	{Name: "stray", Suggest: loneNames},
	{Name: "directive", Suggest: directives},
	{Name: "types", Suggest: typed(onceAWarning, checkedPatches)},
	{Name: "types", Suggest: typed(assignsArray, arrayAssignments)},
	{Name: "types", Suggest: typed(says("expected expression"), lateLists)},
	{Name: "types", Suggest: typed(initialisesArray, arrayInitialisers)},
	{Name: "types", Suggest: typed(misusesMember, members)},
	{Name: "types", Suggest: typed(misusesOperator, arithmetic)},
	{Name: "types", Suggest: typed(lacksType, missingTypes)},
	{Name: "types", Suggest: typed(usesVoid, voidResults)},
	{Name: "types", Suggest: caseLabels},
	{Name: "habit", Suggest: mathModules},
}

// ownFixSources are those that hold in C alone.
var ownFixSources = []propose.Source{
	{Name: "types", Suggest: booleans},
	{Name: "habit", Suggest: foreign},
	{Name: "habit", Suggest: foreignForms},
	{Name: "habit", Suggest: stringTypes},
	{Name: "habit", Suggest: typed(usesForeignCall, foreignCalls)},
}

var fixes = &compilefix.Language{
	Language: propose.Language{
		Title:  "C",
		Errors: errorRules,
		MACER: macer.Language{
			Errors:  errorRules,
			Weights: macer.Embedded(weights.MACERForC),
		},
		Features:      features,
		Sources:       slices.Concat(InheritedFixSources, ownFixSources),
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
