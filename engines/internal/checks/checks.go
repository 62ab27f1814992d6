// Package checks finds the logic mistakes that beginners make, and unsafe C, by reading a program's tree.
// A check speaks only where it can say why. It proposes patches, and does not know whether they compile.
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
	code string
	risk bool
	at   []string // the kinds of node to look at
	look func(*scene, *node) *Finding
	// A check runs in the languages that it has examples for; those in braces are both C and Java.
	// «bad→good» is a finding and its first patch. An example without one is a look-alike, which must
	// draw nothing. An example is a function's body, and what comes before a § stands outside the function.
	c, java, python, braces []string
}

var checks = []*check{
	&absOfFloat, &aliasedRows, &arrayAsValue, &assignmentInCondition, &bitwiseCondition, &boxedComparison,
	&brokenSwap, &chainedComparison, &changedWhileIterated, &constantAlternative, &digitCharacter,
	&discardedResult, &emptyBody, &fallThrough, &floatIndex, &formatCount, &formatType, &halfAverage,
	&hiddenField, &identityOfLiteral, &inPlaceResult, &integerDivision, &itemAsIndex, &lateWidening, &leftoverNewline,
	&loopDirection, &loopRunsOnce, &lostResult, &misleadingIndentation, &missingGlobal, &missingReturn,
	&mixedSequences, &mutableDefault, &notIterable, &overwrittenTotal, &pastTheEnd, &pointerMixUp, &quotedVariable,
	&repeatedCondition, &resetInLoop, &reusedCounter, &reversedCompound, &scanfAddress, &selfAssignment, &selfComparison,
	&settledCondition, &shadowedBuiltin, &shrinkingRange, &stringComparison, &stuckLoop, &swappedClauses, &textAsNumber,
	&uncalledMethod, &uninitialised, &unknownMethod, &wrongArguments, &wrongBrackets, &wrongCounter, &xorAsPower, &zeroProduct,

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

func (c *check) examples(language *syntax.Language) []string {
	switch language {
	case syntax.C:
		return slices.Concat(c.braces, c.c)
	case syntax.Java:
		return slices.Concat(c.braces, c.java)
	case syntax.Python:
		return c.python
	}
	return nil
}

// Find returns the findings in a program that builds, in the order of its text.
func Find(file *syntax.File, warnings []compiler.Warning) ([]Finding, error) {
	s, err := newScene(file, warnings)
	if err != nil {
		return nil, err
	}
	byKind := map[string][]*check{}
	for _, c := range checks {
		if len(c.examples(file.Language)) > 0 {
			for _, kind := range c.at {
				byKind[kind] = append(byKind[kind], c)
			}
		}
	}
	var findings []Finding
	for n := range s.root.All() {
		if len(byKind[n.Kind]) == 0 || s.misread(n) {
			continue
		}
		for _, c := range byKind[n.Kind] {
			if f := c.look(s, n); f != nil && (c.risk || len(f.Patches) > 0) {
				f.Code, f.Risk = c.code, c.risk
				f.finish(file)
				findings = append(findings, *f)
			}
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Or(a.Span.Start-b.Span.Start, cmp.Compare(a.Code, b.Code)) })
	return slices.CompactFunc(findings, func(a, b Finding) bool { return a.Span == b.Span && a.Code == b.Code }), nil
}
