package crashes

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"darn/analysis/crash"
)

// OutOfRange says that an index is outside its sequence. A language's rule may give it a cause of its own.
var OutOfRange = Say(
	"{index} is {index.text}, but {subject} {subject.places}.",
	"{subject} {subject.places}, so it has no place {index.text}.",
	"{subject} {subject.places}, and this line asks for a place that it does not have.",
	"{index} is {index.text}, and {subject} has no such place.",
	"{index} is {index.text}, and there is no such place.",
	"{subject} has no place {index.text}.",
	"This line asks for a place that does not exist.",
)

// shared has a rule for every kind but crash.Other, and ends each kind with one that always applies.
var shared = []Rule{
	{
		Kind: crash.OutOfRange, When: SubjectIsEmpty, What: OutOfRange,
		Why: Say("Check that it has an item before you use one."),
	},
	{
		Kind: crash.OutOfRange, When: isOnePastTheEnd, What: OutOfRange,
		Why: Say("Places are counted from 0, so the last is one less than the length."),
	},
	{Kind: crash.OutOfRange, What: OutOfRange},
	{
		Kind: crash.MissingKey,
		What: Say("{index} is {index.text}, and {subject} has no such key.", "{subject} has no key {index.text}.",
			"This line looks up a key that is not there."),
		Why: Say("A key must be stored before it can be read."),
	},
	{
		Kind: crash.NullValue,
		What: Say("{subject} is {null}, so there is nothing there to use.", "This line uses a value that is {null}."),
		Why:  Say("Give it a value first, or check for {null} before this line."),
	},
	{
		Kind: crash.BadPointer,
		What: Say("{subject} does not point at memory that the program owns.",
			"This line uses memory that the program does not own."),
		Why: Say("Look for a pointer that was never given a value, or an index far outside its array."),
	},
	{
		Kind: crash.BufferOverflow,
		What: Say("{callee} goes past the end of {subject}, which has room for {subject.length}.",
			"This line goes outside {subject}, which {subject.places}.",
			"{callee} goes past the end of an array.",
			"This line goes outside an array, or outside the memory that was set aside for it."),
	},
	{
		Kind: crash.FreedMemory,
		What: Say("{subject} points at memory that has already been freed.",
			"This line uses memory that has already been freed."),
		Why: Say("Read what you need from it before it is freed."),
	},
	{
		Kind: crash.DivisionByZero,
		What: Say("{subject} is {subject.text}, and nothing can be divided by zero.", "This line divides by zero."),
		Why:  Say("Work out why it is zero, or deal with that case before dividing."),
	},
	{
		Kind: crash.Overflow,
		What: Say("The result is too large for its type when {values}.", "The result is too large for its type."),
	},
	{
		Kind: crash.BadSize,
		What: Say("{subject} is {subject.text}, and an array cannot have that size.",
			"An array cannot have the size that this line gives it."),
	},
	{
		Kind: crash.EndlessLoop, When: nothingChanges,
		What: Say("This loop goes round and round: {steady}."),
		Why:  Say("Something in the loop must change what its condition tests."),
	},
	{
		Kind: crash.EndlessLoop,
		What: Say("This loop was still going round when it was stopped: {moving}, while {steady}.",
			"This loop was still going round when it was stopped, and {moving}.",
			"This loop was still going round when it was stopped."),
		Why: Say("Check that each turn brings it closer to its end, and cannot step over it."),
	},
	{
		Kind: crash.StillRunning,
		What: Say("{function} was still at work here when the program was stopped.",
			"The program was still at work here when it was stopped."),
		Why: Say("It may be doing far more work than it needs to."),
	},
	{
		Kind: crash.EndlessRecursion, When: func(c crash.Crash) bool { return !repeatsAtOnce(c) },
		What: Say("{function} and other functions keep calling each other, until there is no room for another call."),
		Why:  Say("One of them needs a case that returns without a call, and each round must come closer to it."),
	},
	{
		Kind: crash.EndlessRecursion,
		What: Say("{function} keeps calling itself until there is no room for another call, and by then {values}.",
			"{function} keeps calling itself until there is no room for another call.",
			"A function keeps calling itself until there is no room for another call."),
		Why: Say("It needs a case that returns without calling itself, and each call must come closer to that case."),
	},
	{
		Kind: crash.InputEnded,
		What: Say("This line asks for more input, but all of it has been read."),
		Why:  Say("Compare how many values the program reads with how many it was given."),
	},
	{
		Kind: crash.BadInput, When: subjectMatches(`^['"]\s*['"]$`),
		What: Say("{subject} is empty, so it cannot be read as a number.", "Empty text cannot be read as a number."),
		Why:  Say("Look for a blank line or a doubled space in the input."),
	},
	{
		Kind: crash.BadInput, When: subjectMatches(`\d,?\s+-?\d`),
		What: NotANumber, Why: Say("It holds several numbers, so split it and convert each one."),
	},
	{
		Kind: crash.BadInput, When: subjectMatches(`^['"]\s*-?\d*\.\d+\s*['"]$`),
		What: Say("{subject} is {subject.text}, which is not a whole number.",
			"The text {subject.text} is not a whole number."),
		Why: Say("It has a decimal point, so it must be read as a decimal number."),
	},
	{Kind: crash.BadInput, What: NotANumber},
	{
		Kind: crash.OutOfMemory,
		What: Say("The program ran out of memory here."),
		Why:  Say("Look for a size that is far too large, or for something that grows in a loop that never ends."),
	},
}

// NotANumber says that a text could not be converted.
var NotANumber = Say(
	"{subject} is {subject.text}, which cannot be read as a number.",
	"The text {subject.text} cannot be read as a number.",
	"The input is not the kind of value that this line reads.",
)

// SubjectIsEmpty reports whether a crash is about a sequence or a mapping with no items.
func SubjectIsEmpty(c crash.Crash) bool {
	return c.Subject != nil && c.Subject.Length != nil && *c.Subject.Length == 0
}

func isOnePastTheEnd(c crash.Crash) bool {
	isKnown := c.Subject != nil && c.Subject.Length != nil && c.Index != nil
	return isKnown && c.Index.Text == strconv.Itoa(*c.Subject.Length)
}

func nothingChanges(c crash.Crash) bool {
	return !slices.ContainsFunc(c.Values, func(v crash.Value) bool { return v.Changing })
}

// repeatsAtOnce reports whether a function calls itself directly, or nothing is known against that.
func repeatsAtOnce(c crash.Crash) bool {
	return len(c.Calls) < 2 || c.Calls[0].Repeats > 0 || c.Calls[0].Function == c.Calls[1].Function
}

func subjectMatches(pattern string) func(crash.Crash) bool {
	return func(c crash.Crash) bool {
		return c.Subject != nil && regexp.MustCompile(pattern).MatchString(c.Subject.Text)
	}
}

// failedRead describes a read that gave nothing, unless that is the crash itself.
func (l *Language) failedRead(c crash.Crash) string {
	read := c.FailedRead
	if read == nil || c.Kind == crash.InputEnded || c.Kind == crash.BadInput {
		return ""
	}
	why := cmp.Or(l.Misfit, "the input did not fit its format")
	if read.Ended {
		why = "the input had run out"
	}
	if c.Kind == crash.EndlessLoop {
		return fmt.Sprintf("The read on line %d keeps failing, because %s.", read.Line+1, why)
	}
	return fmt.Sprintf("Before this, the read on line %d failed, because %s.", read.Line+1, why)
}
