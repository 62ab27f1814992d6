// Package checks finds the logic mistakes that beginners make, and unsafe C, by reading a program's tree.
// A check speaks only where it can say why. It proposes patches, and does not know whether they compile.
// It knows a language only by the traits in Language.
//
// Each check is a file check_*.go or risk_*.go, with its own examples.
package checks

import (
	"cmp"
	"slices"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
)

type node = syntax.Node

type check struct {
	code          string
	risk          bool     // it finds code that works today, and is unsafe
	readsWarnings bool     // it rests on the compiler's warnings
	mendsErrors   bool     // some compilers reject what it finds, so its patches are compile fixes too
	certain       bool     // what it finds must fail, so it is shown even if it has no patch
	at            []string // the kinds of node to look at
	// hint stands in for a message that may quote or name the patch, where a course allows only hints.
	hint     string
	look     func(*Pass, *node) *Finding
	examples Examples
}

var checks = []*check{
	&absOfFloat, &aliasedRows, &arrayAsValue, &assignmentInCondition, &bitwiseCondition, &boxedComparison,
	&brokenSwap, &chainedComparison, &changedWhileIterated, &constantAlternative, &digitCharacter,
	&discardedResult, &emptyBody, &fallThrough, &floatIndex, &formatCount, &formatType, &halfAverage,
	&hiddenField, &identityOfLiteral, &inPlaceResult, &integerDivision, &itemAsIndex, &lateWidening,
	&leftoverNewline, &loopDirection, &loopRunsOnce, &lostResult, &misleadingIndentation, &missingGlobal,
	&missingReturn, &mixedSequences, &mutableDefault, &notIterable, &overwrittenTotal, &pastTheEnd, &pointerMixUp,
	&quotedVariable, &repeatedCondition, &resetInLoop, &reusedCounter, &reversedCompound, &scanfAddress,
	&selfAssignment, &selfComparison, &settledCondition, &shadowedBuiltin, &shrinkingRange, &stringComparison,
	&stuckLoop, &swappedClauses, &textAsNumber, &uncalledMethod, &uninitialised, &unknownMethod, &wrongArguments,
	&wrongBrackets, &wrongCounter, &xorAsPower, &zeroProduct,
	&computedEarly, &missingPrototype, &pointerType, &returnedLocal, &returnMismatch,
	&misnamedMethod, &nullField, &nullItems, &voidConstructor,

	&earlyBracket, &neverCalled, &neverSet, &notCallable, &unchangeable, &unknownAttribute,
	&wrongArgumentCount,

	&changedCopy, &erasedInLoop, &reserveForResize, &sizeBelowZero, &wrongDelete,

	&doubleFree, &formatFromInput, &outOfRange, &unboundedCopy, &unboundedRead, &unsetSize, &useAfterFree,
}

// Codes returns the code of every check. A course's settings may name one, so a code is never dropped.
func Codes() []string {
	var codes []string
	for _, c := range checks {
		codes = append(codes, c.code)
	}
	return codes
}

func (c *check) runsIn(language *Language) bool { return len(language.Examples(c.examples)) > 0 }

// checksByKind returns the checks that run in a language, by the kind of node that they look at.
func checksByKind(language *Language) map[string][]*check {
	byKind := map[string][]*check{}
	for _, c := range checks {
		if !c.runsIn(language) {
			continue
		}
		for _, kind := range c.at {
			byKind[kind] = append(byKind[kind], c)
		}
	}
	return byKind
}

// Find returns the findings in a program that builds, in the order of its text.
func Find(language *Language, file *syntax.File, warnings []compiler.Warning) ([]Finding, error) {
	p, err := newPass(language, file, warnings)
	if err != nil {
		return nil, err
	}
	byKind := checksByKind(language)
	var findings []Finding
	for n := range p.root.All() {
		if len(byKind[n.Kind]) == 0 || p.misread(n) {
			continue
		}
		for _, c := range byKind[n.Kind] {
			f := c.look(p, n)
			if f != nil && (c.risk || c.certain || len(f.Patches) > 0) {
				f.finish(c, file)
				findings = append(findings, *f)
			}
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(a.Span.Start-b.Span.Start, cmp.Compare(a.Code, b.Code))
	})
	return slices.CompactFunc(findings, func(a, b Finding) bool { return a.Span == b.Span && a.Code == b.Code }), nil
}
