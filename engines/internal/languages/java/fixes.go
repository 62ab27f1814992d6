package java

import (
	"darn/engines/internal/compilefix"
	"darn/engines/internal/compilefix/macer"
	"darn/engines/internal/compilefix/propose"
	"darn/models/weights"
)

// fixSources are Java's own sources of compile fixes. Each is in a file fix_*.go.
var fixSources = []propose.Source{
	{Name: "elsewhere", Suggest: elsewhere},
	on("release", `; ([^;]+) needs Java (\d+), and this is Java (\d+)$`,
		explainOnly("This is not a slip: %s needs Java %s or later, and this is Java %s. | Install a newer JDK.")),

	{Name: "import", Suggest: listedImports},
	on("name", `^cannot find symbol|^package \S+ does not exist`, firstOf(badImports, members, unknownNames)),
	on("name",
		`^reference to (\w+) is ambiguous; both \w+ \w+ in ([a-z.]+) and \w+ \w+ in ([a-z.]+)`, ambiguousClasses),

	on("access", `^(\w+)\S* has private access in (\w+)`, accessors),
	on("access", `^non-static \w+ (\w+)`, staticUses),
	on("access", `^(\w+)\(.*weaker access privileges; was (public|protected)`, weakerAccess),

	on("variable", `^variable (\w+) might not have been initialized`, firstValues),
	on("variable", `^variable (\w+) is already defined in (?:method|constructor)`, secondDeclarations),
	on("variable", `^cannot assign a value to (?:static )?final variable (\w+)`,
		explainOnly("'%s' is final, so its value cannot be changed.")),
	on("variable", `^local variables referenced from .* must be final`,
		explainOnly("A lambda or an inner class can use only those local variables that never change.")),

	on("conversion", `^incompatible types: (.+) cannot be converted to ([^;]+)$`,
		firstOf(misorderedArguments, conversions)),
	on("conversion", `^incompatible types: possible lossy conversion from (\w+) to (\w+)`, lossyConversions),
	on("conversion", `^integer number too large`, longLiterals),
	on("conversion", `^unexpected type; required: reference; found: (\w+)`, boxedArguments),
	on("conversion", `^'void' type not allowed here`,
		explainOnly("This method gives nothing back, so its call has no value. | Call it on a line of its own.")),

	on("operands", `^bad operand types .*; first type: (.+); second type: (.+)`, operands),
	on("operands", `^incomparable types: (.+) and (.+)`, operands),
	on("operands", `^bad operand type (.+) for unary operator '!'`, negations),
	on("operands", `^unexpected type; required: variable`, assignments),
	on("operands", `^array required, but (.+) found`, subscripts),
	on("operands", `^(\w+) cannot be dereferenced`, primitiveMembers),
	on("operands", `^for-each not applicable.*found: (.+)`, loopsOverText),

	on("method",
		`^(?:constructor|method) (\w+) in .* cannot be applied`, firstOf(constructorsWithType, wrongArguments)),
	on("method", `^no suitable \w+ found for (\w+)`, firstOf(constructorsWithType, wrongArguments)),
	on("method", `^invalid method declaration; return type required`, returnTypes),
	on("method", `^incompatible types: unexpected return value`, valuesFromVoid),
	on("method", `^missing return statement`, missingReturns),
	on("method", `^unreachable statement`, unreachableStatements),
	on("method", `^method does not override`, misspelledOverrides),
	on("method", `^(\w+) is not abstract and does not override abstract method (\w+).* in (\w+)`, unimplementedMethods),
	on("method", `^(?:no )?interface expected here`, parentKinds),
	on("method", `^(\S+) is abstract; cannot be instantiated`, abstractObjects),
	on("method", `^method (\w+)\(.* is already defined`,
		explainOnly("There is already a method '%s' with these types of parameter. | Rename one, or remove one.")),
	on("throws", `^unreported exception`, throwsClauses),

	onTokens("habit", foreignComments, foreignKeywords, wordOperators, misspelledOperators, powers, singleQuotes,
		impliedProducts, conversionCalls, backslashes),
	onTokens("form", sizedDeclarations, arrayValues, typedArguments, untypedParameters, missingParameterLists,
		uncalledStatements, loopHeaders, unjoinedText, localModifiers),
	on("form", `^illegal initializer for`, scalarInitialisers),
	on("form", `^missing method body|^return outside method|^cannot find symbol`, endedHeaders),
	{Name: "ending", Suggest: endings},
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
