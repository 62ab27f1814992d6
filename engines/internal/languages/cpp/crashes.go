package cpp

import (
	"regexp"
	"slices"
	"strings"

	"darn/analysis/crash"
	"darn/engines/internal/crashes"
	"darn/engines/internal/languages/c"
)

var crashWords = &crashes.Language{
	Null:     "nullptr",
	Rules:    slices.Concat(containerCrashes, exceptionCrashes, objectCrashes, c.CrashRules),
	Headline: crashHeadline,
	Misfit:   "the input was not the kind of value that it reads",
}

// crashHeadlines says the library's and the sanitizers' messages more briefly. The first that matches applies.
var crashHeadlines = []struct{ pattern, words string }{
	{`^failed library check: .*iterator.*`, "use of a bad iterator"},
	{`^failed library check: .*empty.*`, "the container is empty"},
	{`^failed library check: .*(?:size\(\)|bounds|range).*`, "index out of range"},
	{`^failed library check: .*`, "a check in the standard library failed"},
	{`^(uncaught exception std::\w+): (?:\w+::|(?:sto\w+|vector|deque|basic_string)(?:$|:)|cannot create std).*`, "$1"},
	{`^(uncaught exception std::(?:__cxx11::)?)basic_string<.*`, "uncaught exception std::string"},
	{`.*(?:alloc-dealloc|new-delete-type)-mismatch.*`, "mismatched delete"},
	{`.*container-overflow.*`, "access past a container's items"},
	{`^(?:reference binding to|member (?:call on|access within)) null pointer.*`, "use of a null pointer"},
	{`^(?:reference binding to|member (?:call on|access within)) .*address.*`, "use of a bad pointer"},
	{`^execution reached the end of a value-returning.*`, "a function ended without returning a value"},
}

func crashHeadline(message string) string {
	for _, row := range crashHeadlines {
		if pattern := regexp.MustCompile(row.pattern); pattern.MatchString(message) {
			return pattern.ReplaceAllString(message, row.words)
		}
	}
	return c.CrashHeadline(message)
}

var telling = crashes.Say

func subjectHasType(types ...string) func(crash.Crash) bool {
	return func(c crash.Crash) bool { return c.Subject != nil && slices.Contains(types, c.Subject.Type) }
}

func hasValue(matches func(crash.Value) bool) func(crash.Crash) bool {
	return func(c crash.Crash) bool { return slices.ContainsFunc(c.Values, matches) }
}

func isEmptyContainer(v crash.Value) bool { return v.Length != nil && *v.Length == 0 }

// hasWrapped reports whether a number is not far below the largest unsigned one of 64 or 32 bits.
func hasWrapped(v crash.Value) bool {
	return regexp.MustCompile(`^(?:1844674\d{13}|429496\d{4})$`).MatchString(v.Text)
}

func indexHasWrapped(c crash.Crash) bool { return c.Index != nil && hasWrapped(*c.Index) }

func isInDestructor(c crash.Crash) bool {
	return len(c.Calls) > 0 && strings.HasPrefix(c.Calls[0].Function, "~")
}

const (
	checkEmptyFirst = "Test 'empty()' first, or work out why it has no items by now."
	findGivesEnd    = "It may be 'end()', which 'find' gives when it finds nothing, or its container may have changed since."
)

var containerCrashes = []crashes.Rule{
	{
		Code: "changed-in-loop", When: func(c crash.Crash) bool { return c.Resized },
		What: telling("This loop goes through {subject} while items are added to it or removed, so it has lost its place."),
		Why:  telling("Loop over a copy, or carry on from the iterator that 'erase' returns."),
	},
	{
		Code: "empty-collection", Kind: crash.OutOfRange, Callee: `^pop`,
		What: telling("{subject} is empty, so {callee} has no item to remove."), Why: telling(checkEmptyFirst),
	},
	{
		Code: "empty-collection", Kind: crash.OutOfRange, Callee: `^(?:front|back|top)$`,
		What: telling("{subject} is empty, so {callee} has no item to give."), Why: telling(checkEmptyFirst),
	},
	{
		Code: "empty-collection", Kind: crash.OutOfRange, Message: `empty`,
		What: telling("This line asks an empty container for an item."), Why: telling(checkEmptyFirst),
	},
	{
		Kind: crash.OutOfRange, When: indexHasWrapped, What: crashes.OutOfRange,
		Why: telling("An unsigned number, such as a size, cannot go below zero, and becomes huge instead."),
	},
	{
		Kind: crash.OutOfRange, When: subjectHasType("reserved"), What: crashes.OutOfRange,
		Why: telling("It has room and no items, as after 'reserve' or 'clear'; 'resize' and 'push_back' make items."),
	},
	{
		Kind: crash.OutOfRange, What: crashes.OutOfRange,
		When: func(c crash.Crash) bool { return c.Index != nil && crashes.SubjectIsEmpty(c) },
		Why:  telling("An index never adds an item, so give it a size first, or add items with 'push_back'."),
	},
	{
		Kind: crash.OutOfRange, Message: `basic_string::(\w+): __pos \(which is (?:18446744073709551615|4294967295)\)`,
		What: telling("'{1}' was asked to start at 'npos', which is no place in a string."),
		Why:  telling("'find' gives 'npos' when it finds nothing, so test for that first."),
	},
	{
		Kind: crash.OutOfRange, Message: `basic_string::(\w+): __pos \(which is (\d+)\).*\(which is (\d+)\)`,
		What: telling("'{1}' was asked to start at place {2}, but the length of {subject} is only {3}.",
			"'{1}' was asked to start at place {2}, but the string's length is only {3}."),
	},
	{
		Kind: crash.OutOfRange, Message: `__n \(which is (\d+)\) >= .*\(which is (\d+)\)`,
		When: func(c crash.Crash) bool { return c.Index == nil },
		What: telling("'at' was asked for place {1} of a container whose size is {2}."),
		Why:  telling("Places are counted from 0, so the last is one less than the size."),
	},
	{
		Kind: crash.OutOfRange, Message: `heap-buffer|insufficient space`, What: crashes.OutOfRange,
		Why: telling("Check the index, and the size of the array when it was made."),
	},
	{
		Kind: crash.BadPointer, What: telling("{subject} does not point at an item."),
		When: func(c crash.Crash) bool { return subjectHasType("iterator")(c) && hasValue(isEmptyContainer)(c) },
		Why:  telling("An empty container has none, so test 'empty()' first."),
	},
	{
		Kind: crash.BadPointer, When: subjectHasType("iterator"),
		What: telling("{subject} does not point at an item."), Why: telling(findGivesEnd),
	},
	{
		Kind: crash.BadPointer, Message: `^failed library check`,
		What: telling("This line uses an iterator that does not point at an item."), Why: telling(findGivesEnd),
	},
	{
		Code: "bad-argument", Message: `irreflexive|strict.weak`,
		What: telling("The comparison that this line sorts by says that an item comes before itself."),
		Why:  telling("It must be false for equal items, as '<' and '>' are, and '<=' and '>=' are not."),
	},
	{
		Code: string(crash.OutOfRange), Message: `container-overflow`,
		What: telling("This line uses a place after the last item of a vector."),
		Why:  telling("Look for an iterator or a reference that was kept while the vector got shorter."),
	},
	{
		Code: "empty-collection", Message: `is_engaged|disengaged|bad_optional_access`,
		What: telling("This line takes the value of an optional that has none."),
		Why:  telling("Test 'has_value()' first."),
	},
	{
		Kind: crash.EndlessLoop, When: hasValue(func(v crash.Value) bool { return v.Text == "not open" }),
		What: telling("This loop waits for the end of a file that is not open, and so never comes to its end."),
		Why:  telling("Check the file's name, test 'is_open()', and make the read itself the loop's condition."),
	},
	{
		Kind: crash.EndlessLoop, When: hasValue(func(v crash.Value) bool { return v.Text == "failed" }),
		What: telling("A read from the file has failed, so it goes no further, and this loop never reaches its end."),
		Why:  telling("Compare what is read with what the file holds, and make the read itself the loop's condition."),
	},
	{
		Kind: crash.EndlessLoop, When: hasValue(hasWrapped),
		What: telling("This loop was still going round when it was stopped, and {moving}."),
		Why:  telling("An unsigned number, such as a size, cannot go below zero, and becomes huge instead."),
	},
}

var exceptionCrashes = []crashes.Rule{
	{
		Kind: crash.Overflow, Message: `out_of_range: (sto\w+)`,
		What: telling("{subject} is {subject.text}, which is too large a number for '{1}'.",
			"The number is too large for '{1}'."),
	},
	{
		Kind: crash.BadSize, Message: `^uncaught`,
		What: telling("{subject} is {subject.text}, and a size cannot be below zero.",
			"This line asks for a size that is far too large, as any number below zero becomes."),
		Why: telling("Check that the size has its value by this line."),
	},
	{
		Kind: crash.NullValue, Message: `basic_string`,
		What: telling("{subject} is nullptr, and a string cannot be made from that.",
			"This line makes a string from a null pointer."),
		Why: telling(`Where a string is wanted, 0 and NULL count as null pointers; the empty string is "".`),
	},
	{
		Code: "uncaught-exception", Kind: crash.Other, Message: `^uncaught exception (?:std::)?([\w:]+): (.+)`,
		What: telling(`This line throws {type 1} that says "{2}", and nothing catches it.`), Why: catchIt,
	},
	{
		Code: "uncaught-exception", Kind: crash.Other, Message: `^uncaught exception (?:char const\*|std::basic_string)`,
		What: telling("This line throws a text, and nothing catches it."),
		Why:  telling("A text in quotes is caught only as 'const char *', and a string only as a string."),
	},
	{
		Code: "uncaught-exception", Kind: crash.Other, Message: `^uncaught exception (.+)\*$`,
		What: telling("This line throws a pointer, and nothing catches it."),
		Why:  telling("Throw the exception itself, without 'new'."),
	},
	{
		Code: "uncaught-exception", Kind: crash.Other, Message: `^uncaught exception (?:std::)?(.+)`,
		What: telling("This line throws {type 1}, and nothing catches it."), Why: catchIt,
	},
}

var catchIt = telling("Work out why it came to that, or put the call in a 'try' whose 'catch' takes that type.")

var objectCrashes = []crashes.Rule{
	{
		Kind: crash.NullValue, Callee: `^$`,
		What: telling("{subject} is nullptr, so it points at nothing.", "This line follows a pointer that is nullptr."),
		Why:  telling("Make it point at something first, or check for nullptr before this line."),
	},
	{
		Kind: crash.NullValue, Callee: `^(?:str|mem|ato)`,
		What: telling("{subject} is nullptr, and {callee} cannot work with that.", "{callee} was given nullptr."),
		Why:  telling("Make it point at something first, or check for nullptr before this line."),
	},
	{
		Kind: crash.FreedMemory, When: isInDestructor,
		What: telling("{subject} points at memory that has been deleted already.",
			"This destructor uses memory that has been deleted already."),
		Why: telling("A copy of an object shares its pointers, unless the class has a copy constructor and an " +
			"assignment of its own. Passing it by value makes one."),
	},
	{
		Kind: crash.FreedMemory, Callee: `^delete$`,
		What: telling("{subject} has been deleted already.", "This memory has been deleted already."),
		Why:  telling("Each 'new' is matched by exactly one 'delete'."),
	},
	{
		Kind: crash.FreedMemory, Callee: `^$`,
		What: telling("{subject} points at memory that has been deleted."),
		Why:  telling("Read what you need from it before it is deleted."),
	},
	{
		Kind: crash.FreedMemory, Callee: `^$`,
		What: telling("This line uses memory that has been given back."),
		Why: telling("Look for a use after 'delete', or for a reference into a vector that has grown since, " +
			"which moves its items."),
	},
	{
		Kind: crash.BadPointer, Message: `use-after-(?:return|scope)`,
		What: telling("This line uses a variable that no longer exists."),
		Why: telling("A local variable ends with its function or its block, " +
			"so a reference or a pointer to it must not be kept."),
	},
	{
		Kind: crash.BufferOverflow, Message: `heap-buffer|insufficient space`, Callee: `^$`,
		What: telling("This line goes outside the memory that was set aside for it."),
		Why:  telling("Check each index, and the size of the array when it was made."),
	},
	{
		Code: "bad-free", Message: `mismatch \(operator new \[\] vs operator delete\)`,
		What: telling("This memory came from 'new[]', so it needs 'delete[]', and not 'delete'."),
	},
	{
		Code: "bad-free", Message: `mismatch \(operator new vs operator delete \[\]\)`,
		What: telling("This is one object from 'new', so it needs 'delete', and not 'delete[]'."),
	},
	{
		Code: "bad-free", Message: `alloc-dealloc-mismatch`,
		What: telling("This memory is given back in another way than it was got."),
		Why:  telling("'new' goes with 'delete', and 'malloc' with 'free'."),
	},
	{
		Code: "bad-free", Message: `new-delete-type-mismatch`,
		What: telling("This line deletes an object through a pointer to another type, such as its base class."),
		Why:  telling("The base class then needs a virtual destructor."),
	},
	{
		Code: "bad-free", Callee: `^delete$`, Message: `bad-free|attempting free|free\(\): invalid|munmap_chunk`,
		What: telling("This line deletes an address that 'new' did not give."),
		Why:  telling("A variable that was declared is never deleted, and a pointer must not be moved before it is."),
	},
	{
		Code: string(crash.BadPointer), Message: `^(?:reference binding to|member (?:call on|access within)) .*address`,
		What: telling("{subject} does not point at an object.", "This line uses a pointer that points at no object."),
		Why:  telling("Look for a pointer that was never given a value, such as a member that its constructor leaves out."),
	},
	{
		Code: "missing-result", Message: `end of a value-returning function`,
		What: telling("{function} came to its end without returning a value.",
			"This function came to its end without returning a value."),
		Why: telling("Each way through it needs a 'return', unless its type is 'void'."),
	},
	{
		Code: "not-a-function", Message: `[Pp]ure virtual`,
		What: telling("This line calls a pure virtual method, which has no body."),
		Why:  telling("In a constructor or a destructor, a call never reaches the method of a derived class."),
	},
}
