package c

import (
	"slices"
	"strings"

	"darn/analysis/crash"
	"darn/engines/internal/crashes"
)

var crashWords = &crashes.Language{Null: "NULL", Rules: CrashRules, Headline: CrashHeadline}

// CrashHeadline gives a sanitizer's name for a fault as the words that it is known by.
func CrashHeadline(message string) string {
	fault, isSanitizers := strings.CutPrefix(message, "AddressSanitizer: ")
	if !isSanitizers {
		return message
	}
	words := strings.NewReplacer("SEGV", "segmentation fault", "BUS", "bus error", "FPE", "arithmetic fault",
		"attempting ", "", "unknown-crash", "bad memory access", "-", " ")
	return words.Replace(fault)
}

var say = crashes.Say

// isString reports whether a crash's subject is shown as a string. The subject itself may hold only its address.
func isString(c crash.Crash) bool {
	return c.Subject != nil && slices.ContainsFunc(c.Values, func(v crash.Value) bool {
		return v.Name == c.Subject.Name && strings.HasPrefix(v.Text, `"`)
	})
}

const (
	readers     = `^(?:f|s)?scanf$`
	copiers     = `^(?:strn?cpy|strn?cat|sprintf|gets|fgets|scanf|fscanf|sscanf)$`
	textReaders = `^(?:strlen|strn?cmp|printf|fprintf|puts|fputs|strchr|strstr|atoi)$`
	fileUsers   = `^(?:fscanf|fprintf|fgets|fputs|f?getc|f?putc|fread|fwrite|fclose|feof|fseek|rewind)$`
	badMemory   = `SEGV|BUS|segmentation fault|bus error|unknown-crash`
)

// CrashRules explain the reports of the sanitizers, the C library and the system.
var CrashRules = []crashes.Rule{
	{
		Kind: crash.NullValue, Callee: fileUsers,
		What: say("{subject} is NULL, so {callee} has no file to use.", "{callee} was given NULL in place of a file."),
		Why:  say("fopen gives NULL when it cannot open a file, so check the file's name, and test for NULL."),
	},
	{
		Code: string(crash.BadPointer), Callee: readers, Message: badMemory + `|null pointer`,
		What: say("{callee} tried to store a value in memory that the program does not own."),
		Why:  say("It needs an address: '&' before a number or a character, or an array that has room for a word."),
	},
	{
		Kind: crash.NullValue, Callee: `.`,
		What: say("{subject} is NULL, and {callee} cannot work with that.", "{callee} was given NULL."),
		Why:  say("Make it point at something first, or check for NULL before this line."),
	},
	{
		Kind: crash.NullValue,
		What: say("{subject} is NULL, so it points at nothing.", "This line follows a pointer that is NULL."),
		Why:  say("Make it point at something first, or check for NULL before this line."),
	},
	{
		Kind: crash.BadPointer, Message: `use-after-(?:return|scope)`,
		What: say("{subject} points at a variable that no longer exists.",
			"This line uses a variable that no longer exists."),
		Why: say("A local variable ends with its function or its block, so its address must not be kept."),
	},
	{
		Kind: crash.BadPointer, Callee: `^f?printf$`,
		What: say("{callee} took one of its values for an address, and the program does not own that memory."),
		Why:  say("Check that each %s has a string, and not a number or a single character."),
	},
	{
		Kind: crash.BadPointer, Callee: `^(?:strn?cpy|strn?cat|strtok|sprintf|gets|fgets|memcpy|memset)$`,
		What: say("{callee} tried to use memory that the program does not own or may not change."),
		Why:  say("A pointer needs an array or malloc's memory to point at, and a string in quotes cannot be changed."),
	},
	{
		Kind: crash.BufferOverflow, Callee: readers, When: func(c crash.Crash) bool { return !isString(c) },
		What: say("{callee} stores more than there is room for."),
		Why: say("Check that each variable has the type that its format names, " +
			"and that each index is inside its array."),
	},
	{
		Kind: crash.BufferOverflow, Callee: copiers,
		What: say("{subject} has room for {subject.length} characters, and {callee} goes past its end.",
			"{callee} goes past the end of an array."),
		Why: say("A string needs a place for each character, and one more for the '\\0' that ends it."),
	},
	{
		Kind: crash.OutOfRange, Message: `heap-buffer|insufficient space`, What: crashes.OutOfRange,
		Why: say("Check the index, and that malloc was asked for the number of items times the size of one."),
	},
	{
		Kind: crash.BadPointer, Callee: `^$`, When: isString,
		What: say("{subject} points at characters that the program may not change."),
		Why:  say("A string in quotes cannot be changed through a pointer, so keep it in an array of char."),
	},
	{
		Kind: crash.BufferOverflow, Callee: textReaders,
		What: say("{callee} reads past the end of {subject}.", "{callee} reads past the end of a string."),
		Why:  say("A string must end with '\\0', and its array needs room for that."),
	},
	{
		Kind: crash.BufferOverflow, Message: `stack smashing`,
		What: say("Something wrote past the end of a local array, which was noticed only as its function returned."),
	},
	{
		Kind: crash.BufferOverflow, Message: `heap-buffer|insufficient space`, Callee: `^$`,
		What: say("This line goes outside the memory that was set aside for it."),
		Why:  say("malloc counts in bytes, so check that it was asked for the number of items times the size of one."),
	},
	{
		Code: string(crash.FreedMemory), Callee: `^free$`, Message: `double.free|use-after-free`,
		What: say("{subject} has been freed already.", "This memory has been freed already."),
		Why:  say("Each block from malloc is freed exactly once."),
	},
	{
		Code: "bad-free", Message: `bad-free|attempting free|free\(\): invalid|munmap_chunk|realloc\(\): invalid`,
		What: say("This line frees an address that malloc did not give."),
		Why:  say("An array that was declared is never freed, and a pointer must not be moved before it is freed."),
	},
	{
		Kind: crash.Overflow, Message: `overflow: (.+) cannot be represented in type '(.+?)'`,
		What: say("The result of {1} does not fit in the type {2}."),
		Why: say("Check that each variable was given a starting value; if the number really is so large, " +
			"use a larger type."),
	},
	{
		Kind: crash.BadSize, Message: `non-positive value (-?\d+)`,
		What: say("{subject} is {1}, and an array needs a size of at least 1.", "This array would have the size {1}."),
		Why:  say("Its size is fixed on this line, so the variable must have its value before then."),
	},
	{
		Kind: crash.OutOfMemory, Message: `stack.overflow`,
		What: say("There is not enough room for this function's arrays when {values}.",
			"There is not enough room for this function's arrays."),
		Why: say("Check that a size has its value before the array is declared; a very large array needs malloc."),
	},
	{
		Code: "failed-assertion", Message: `Assertion`,
		What: say("This assertion is false when {values}.", "This assertion is false."),
	},
	{
		Code: "bad-shift", Message: `shift exponent (-?\d+)`,
		What: say("A number of this type cannot be shifted by {1} bits."),
	},
	{
		Code:    "bad-shift",
		Message: `left shift of negative value (-\d+)`,
		What:    say("{1} is negative, so it cannot be shifted left."),
	},
	{
		Code: "unset-variable", Message: `load of value \d+, which is not a valid value for type '(.+?)'`,
		What: say("This line reads a {1} that was never given a value."),
	},
	{
		Code: "overlapping-copy", Message: `(\w+)-param-overlap`,
		What: say("'{1}' cannot copy between two places that overlap."), Why: say("Copy by way of a second array."),
	},
	{
		Code: string(crash.BadSize), Message: `negative-size-param`,
		What: say("{callee} was given a size below zero.", "This call was given a size below zero."),
	},
	{
		Code: string(crash.BadPointer), Message: `pointer index expression|applying .*offset`,
		What: say("This line moves a pointer far outside its array."), Why: say("Check the value of the index."),
	},
	{
		Code: "corrupt-heap", Message: `malloc\(\): |corrupt`,
		What: say("The memory that malloc manages was damaged earlier, and that came to light here."),
		Why:  say("Look for a line that writes past the end of a block from malloc."),
	},
	{
		Code: "aborted", Message: `^abort`, Callee: `^abort$`,
		What: say("This line calls abort, which ends the program at once."),
	},
}
