package cpp

import (
	"slices"

	"darn/analysis/syntax"
	"darn/engines/internal/compilefix"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/macer"
	"darn/engines/internal/compilefix/propose"
	"darn/engines/internal/languages/c"
	"darn/models/weights"
)

// fixSources are C++'s own sources of compile fixes. Each is in a file fix_*.go.
var fixSources = []propose.Source{
	{Name: "namespace", Suggest: unmasking(namespaceSlips, misnamedStreams, standardNames, misspeltStandard)},
	{Name: "namespace", Suggest: hiddenVariables},
	{Name: "stream", Suggest: firstOf(brokenChains, lineReading, streamCopies, chains)},
	{Name: "class", Suggest: unmasking(classEnds, labels, vexingDeclarations, enumerators, friends, initialiserLists)},
	{Name: "class", Suggest: firstOf(lateClasses, fields)},
	{Name: "definition", Suggest: firstOf(
		unmasking(unownedMethods, templateHeadings, spareWords), homelessFunctions, mismatchedMethods, undefinedNames,
		overrides, receivers,
	)},
	{Name: "access", Suggest: accesses},
	{Name: "const", Suggest: constMethods},
	{Name: "member", Suggest: firstOf(
		wholeContainers, unmasking(unknownMembers), parentheses, indexes, shadowedCalls, emptyResults,
	)},
	{Name: "conversion", Suggest: firstOf(
		cStringCalls, assignedConditions, iterators, conversions, calls, constructions, switches,
	)},
	{Name: "operands", Suggest: firstOf(comparedLiterals, joins, missingOperators, products)},
	{Name: "template", Suggest: firstOf(templateArguments, captures)},
	{Name: "meant", Suggest: firstOf(openLists, indentedBodies, strayQuotes, renamedFunctions)},
	{Name: "habit", Suggest: firstOf(
		unmasking(rangeLoops, foreignTypes, foreignArrays), foreignCalls, foreign, deletions, reservedNames,
		strayStatements,
	)},
}

// unmasking is firstOf for the mistakes that hide others. The compilers say nothing more of an expression that has an
// unknown name, or of any use of a variable whose declaration is broken.
func unmasking(ways ...func(*problem) suggestions) func(*problem) suggestions {
	return func(p *problem) suggestions {
		found := firstOf(ways...)(p)
		for i := range found {
			found[i] = found[i].Unmasking()
		}
		return found
	}
}

// inherited returns C's sources. They are kept off the names of C++'s library, which they would take for slips.
func inherited() (sources []propose.Source) {
	for _, source := range c.InheritedFixSources {
		suggest := func(p *problem) suggestions {
			if _, isNear := nearStandard(p, nameToken(p)); isNear || missingStandard(p) >= 0 {
				return nil
			}
			return source.Suggest(p)
		}
		sources = append(sources, propose.Source{Name: source.Name, Suggest: suggest})
	}
	return sources
}

// recode tells apart the errors that C's compilers word differently, and C++'s do not.
func recode(p *problem) explain.Code {
	at := p.Token
	isCall := p.Text(at) == p.Name && p.Text(at+1) == "("
	switch {
	case p.Is(explain.UnknownName) && isCall && !isQualified(p, at):
		return explain.UnknownFunction
	case p.Is(noMatch) && isCall && !p.IsMember(at) && p.Visible[p.Name].Name == "" &&
		len(functionsNamed(p, "", p.Name)) > 0:
		return explain.UnknownFunction // it is defined further down, and the library has one of that name
	case p.Is(noMatch) && isCall:
		if callee, isOwn := onlyFunction(p, at); isOwn && len(callee.parameterTypes()) != len(argumentsOf(p, at+1)) {
			return explain.ArgumentCount
		}
	case p.Is(explain.UnknownType, explain.UnknownName) && p.Text(at) == p.Name && p.Opener(at, "{", "}") < 0 &&
		p.Opener(at, "(", ")") < 0:
		_, declared := p.Visible[p.Name]
		if p.Text(at+1) == "=" && !declared && at == statementAround(p, at).first {
			return missingType
		}
		if p.IsOneOf(at+1, "<<", ">>", "=", ".", "++", "+=", "[") && !p.IsKind(at-1, syntax.Keyword) &&
			p.Text(at-1) != "=" {
			return outside
		}
	}
	return p.Code
}

// unlearned reports whether an error is about a class, a stream or a template. MACER's repairs would only hide it.
func unlearned(p *problem) bool {
	isMiscounted := p.Is(explain.ArgumentCount) && p.Says("no matching")
	if p.Says("not a structure or union") && p.Text(p.Token+1) == "(" {
		return true
	}
	restated := p.Error
	restated.Message = p.Restated
	return ownRules.Explain(restated).Code != explain.Other && !isMiscounted || missingStandard(p) >= 0
}

var fixes = func() *compilefix.Language {
	own := *c.Language.Fixes
	own.Title = "C++"
	own.Errors = errorRules
	own.MACER = macer.Language{Errors: errorRules, Weights: macer.Embedded(weights.MACERForCPP), LibraryMembers: true}
	own.Sources = slices.Concat(fixSources, inherited())
	own.Recode = recode
	own.Unlearned = unlearned
	own.RankedAs = c.Language.Name
	own.Library = standardLibrary
	own.Borrowed = borrowedWords
	return &own
}()
