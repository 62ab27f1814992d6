package java

import (
	"darn/analysis/crash"
	"darn/engines/internal/crashes"
)

var crashWords = &crashes.Language{Null: "null", Rules: crashRules}

var say = crashes.Say

func lacksSubject(c crash.Crash) bool { return c.Subject == nil }

const giveAnObject = "A field or an array's item starts as null, until it is given an object, as with 'new'."

var crashRules = []crashes.Rule{
	{
		Code:    "uncaught-exception",
		Message: `^(?:[\w.]+[.$])?(\w+)`,
		When:    func(c crash.Crash) bool { return c.Thrown },
		What:    say("This line throws {type 1}, and no try block around it catches that."),
	},

	// Places.
	{
		Kind: crash.OutOfRange, Message: `^StringIndex`, When: crashes.SubjectIsEmpty, What: crashes.OutOfRange,
		Why: say("If it came from nextLine straight after nextInt, that gave only the rest of the number's line."),
	},
	{
		Kind: crash.OutOfRange,
		When: func(c crash.Crash) bool { return crashes.SubjectIsEmpty(c) && c.Subject.Name == "args" },
		What: crashes.OutOfRange, Why: say("The program was started with no arguments."),
	},
	{
		Code: string(crash.OutOfRange), Message: `(?:begin |Range \[)(-?\d+), (?:end )?(-?\d+).* length (\d+)`,
		What: say("This line asks for the part from {1} up to {2}, of a string whose length is {3}."),
		Why:  say("The start must be at least 0, and the end must lie between the start and the length."),
	},
	{
		Code:    string(crash.OutOfRange),
		Message: `Index:? (-?\d+)(?: out of bounds for length|, Size:) 0$`,
		When:    lacksSubject,
		What:    say("This line asks for place {1} of something that is empty."),
	},
	{
		Code:    string(crash.OutOfRange),
		Message: `[Ii]ndex:? (-?\d+)(?: out of bounds for length|, Size:|, ?length) (\d+)`,
		When:    lacksSubject,
		What:    say("This line asks for place {1} of something whose length is {2}."),
		Why:     say("Places are counted from 0, so the last is one less than the length."),
	},
	{
		Code: "changed-in-loop", Message: `ConcurrentModificationException`,
		What: say("The collection was changed while this loop was going through it."),
		Why:  say("Loop over a copy, or make the changes afterwards."),
	},
	{
		Code: "empty-collection", Message: `EmptyStackException|NoSuchElementException`,
		When: func(c crash.Crash) bool { return c.Kind == crash.Other },
		What: say("{callee} was asked for an item, and there are none left.", "There is no item left to take."),
		Why:  say("Check that there is one first."),
	},

	// Null.
	{
		Kind: crash.NullValue, Message: `because the return value of "(?:\w+\.)*(\w+)\.(get|poll|peek|remove)\(`,
		What: say("'{2}' found nothing in the {1}, so it gave null, which this line then tries to use."),
		Why:  say("Check first that the item is there."),
	},
	{
		Kind: crash.NullValue, Message: `because the return value of "(?:[\w$]+\.)*(\w+)\(`,
		What: say("'{1}' gave null, which this line then tries to use."),
		Why:  say("Work out why it has nothing to give, or check for null first."),
	},
	{
		Kind: crash.NullValue, Message: `(?:because "([^"<]+)" is null)?$`,
		What: say("{subject} is null, so there is no object there to use.", "'{1}' is null, "+
			"so there is no object there to use.",
			"This line uses a value that is null."),
		Why: say(giveAnObject),
	},

	// Input.
	{
		Code: string(crash.BadInput), Message: `InputMismatchException: For input string: (".*")`,
		What: say("The input {1} is too large for the type that this line reads."),
	},
	{
		Code: string(crash.BadInput), Message: `InputMismatchException`,
		What: say("The next word of the input is {subject.text}, which {callee} cannot read.",
			"The next word of the input is not what {callee} reads.",
			"The next word of the input is not the kind of value that this line reads."),
		Why: say("Compare the order and the types of what the program reads with what was typed."),
	},
	{
		Code: string(crash.BadInput), Message: `NumberFormatException: (?:For input string: ""|empty String)`,
		What: say("{subject} is empty, so it cannot be read as a number.", "Empty text cannot be read as a number."),
		Why:  say("After nextInt, the next call of nextLine gives only the rest of that line, which is often empty."),
	},
	{
		Code: string(crash.BadInput), Message: `NumberFormatException: For input string: (".*")`, When: lacksSubject,
		What: say("The text {1} cannot be read as a number of this type."),
	},
	{
		Code: "file-error", Message: `Scanner closed|Stream closed`,
		What: say("This line reads or writes something that has already been closed."),
	},
	{
		Code:    "missing-file",
		Message: `FileNotFoundException: (.+) \((?:No such|The system cannot)|NoSuchFileException: (.+)`,
		What:    say("There is no file called '{1}'.", "There is no file called '{2}'."),
		Why: say("Check its spelling; " +
			"a name with no folder is looked for in the folder that you ran the program from."),
	},
	{
		Code: "file-error", Message: `FileNotFoundException: (.+) \((.+)\)`,
		What: say("The system refused to open '{1}', and says: {2}."),
	},

	// Types and formats.
	{
		Code:    "bad-cast",
		Message: `ClassCastException: class (?:\S+[.$])?(\w+) cannot be cast to class java.lang.Comparable`,
		What:    say("Java does not know how to put objects of the class {1} in order."),
		Why:     say("The class must implement Comparable, or the call needs a Comparator."),
	},
	{
		Code:    "bad-cast",
		Message: `ClassCastException: (?:class )?(?:\S+[.$])?(\w+) cannot be cast to (?:class )?(?:\S+[.$])?(\w+)`,
		What:    say("The object is {type 1}, and a cast cannot turn it into {type 2}."),
	},
	{
		Code: "bad-cast", Message: `ArrayStoreException: (?:\S+[.$])?(\w+)`,
		What: say("This array cannot hold {type 1}."),
	},
	{
		Code: "bad-format", Message: `IllegalFormatConversionException: (\w) != (?:\S+[.$])?(\w+)`,
		What: say("'%{1}' cannot print {type 2}."),
		Why:  say("%d is for whole numbers, %f for decimal numbers and %s for anything."),
	},
	{
		Code: "bad-format", Message: `MissingFormatArgumentException: Format specifier '(.+)'`,
		What: say("The format has no value for its '{1}'."),
		Why:  say("Each value comes after a comma, and not after a '+'."),
	},
	{
		Code: "bad-format", Message: `(?:UnknownFormat|IllegalFormat|FormatFlags|MissingFormatWidth)\w*Exception`,
		What: say("The format has a '%' that Java cannot read."), Why: say("A per cent sign itself is written '%%'."),
	},
	{
		Code: "bad-argument", Message: `PatternSyntaxException`,
		What: say("This text is read as a regular expression, and it is not a valid one."),
		Why:  say("A character such as '*', '+' or '(' stands for itself only after two backslashes."),
	},
	{
		Code: "unchangeable", Message: `UnsupportedOperationException`,
		What: say("This collection cannot be changed in this way."),
		Why:  say("A list from List.of or Arrays.asList has a fixed size, so copy it into a new ArrayList first."),
	},
	{
		Code: string(crash.BadSize), Message: `NegativeArraySizeException: (-\d+)`, When: lacksSubject,
		What: say("{holding 1} is {1}, and an array cannot have that size.", "An array cannot have the size {1}."),
	},
	{
		Code: "bad-argument", Message: `No enum constant (?:\S+\.)?(\w+)\.(.*)`,
		What: say("{1} has no constant called '{2}'."), Why: say("The spelling and the capitals must match exactly."),
	},
	{
		Code: "failed-assertion", Message: `AssertionError`,
		What: say("This assertion is false when {values}.", "This assertion is false."),
	},
	{
		Code: "bad-argument", Message: `IllegalArgumentException: (.+)`,
		What: say("{callee} refuses the value that it was given, and says: {1}."),
	},
}
