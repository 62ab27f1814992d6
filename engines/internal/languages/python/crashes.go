package python

import (
	"regexp"
	"slices"
	"strings"

	"darn/analysis/crash"
	"darn/engines/internal/crashes"
)

var crashWords = &crashes.Language{
	Null: "None",
	Types: map[string]string{
		"int": "a whole number", "float": "a decimal number", "str": "a string", "bool": "True or False",
		"dict": "a dictionary", "NoneType": "None", "type": "a class", "method": "a method",
		"builtin_function_or_method": "a function", "dict_keys": "a view of a dictionary's keys",
		"dict_values": "a view of a dictionary's values", "dict_items": "a view of a dictionary's items",
		"map": "a map object", "filter": "a filter object", "zip": "a zip object", "TextIOWrapper": "a file",
		"_io.TextIOWrapper": "a file",
	},
	Rules: crashRules,
}

var say = crashes.Say

const (
	isText       = "What input() gives is always a string, until int() or float() converts it."
	uncalled     = "It may be missing the round brackets that call it."
	sameFormats  = "Each blank in the string needs exactly one value."
	twoTypes     = `'([\w.]+)' and '([\w.]+)'`
	anyFunction  = `(function|method|builtin_function_or_method)`
	operandTypes = `unsupported operand type\(s\) for (\S+).*: `
	comparison   = `'(\S+)' not supported between instances of `
)

var mixedTypes = say(
	"{holder 2} is {type 2} and {holder 3} is {type 3}, and '{1}' does not work between those.",
	"{holder 2} is {type 2}, and '{1}' does not work between that and {type 3}.",
	"{holder 3} is {type 3}, and '{1}' does not work between {type 2} and that.",
	"'{1}' does not work between {type 2} and {type 3}.",
)

var unjoinable = say(
	"{holder 2} is {type 2}, and '+' can join {type 1} only to another {1}.",
	"'+' can join {type 1} only to another {1}, and not to {type 2}.",
)

// isA says that the value of the first group's type cannot be used in some way.
func isA(consequence string) []string {
	return say("{holder 1} is {type 1}, "+consequence+".", "A value on this line is {type 1}, "+consequence+".")
}

func subjectIs(kind string) func(crash.Crash) bool {
	return func(c crash.Crash) bool { return c.Subject != nil && c.Subject.Type == kind }
}

func subjectIsCall(c crash.Crash) bool {
	return c.Subject != nil && strings.HasSuffix(c.Subject.Name, ")")
}

var numberAsText = regexp.MustCompile(`'\s*-?[\d.]+\s*'`)

// hasNumberAsText reports whether the statement reads a string that spells a number, or its values are not known.
func hasNumberAsText(c crash.Crash) bool {
	spellsNumber := func(v crash.Value) bool { return numberAsText.MatchString(v.Text) }
	isAboutText := strings.Contains(c.Message, "'str'")
	return isAboutText && (len(c.Values) == 0 || slices.ContainsFunc(c.Values, spellsNumber))
}

// keyIsOfAnotherType reports whether the key is there, but as a number in place of a string or the reverse.
func keyIsOfAnotherType(c crash.Crash) bool {
	if c.Subject == nil || c.Index == nil {
		return false
	}
	other := "'" + c.Index.Text + "'"
	if c.Index.Type == "str" {
		other = strings.Trim(c.Index.Text, "'")
	}
	return strings.Contains(c.Subject.Text, "{"+other+":") || strings.Contains(c.Subject.Text, ", "+other+":")
}

var crashRules = []crashes.Rule{
	{
		Code: "uncaught-exception", Message: `^(\w+)`, When: func(c crash.Crash) bool { return c.Thrown },
		What: say("This line raises {type 1}, and no try block around it catches that."),
	},

	// Places and keys.
	{
		Kind: crash.OutOfRange, When: func(c crash.Crash) bool { return c.Shrunk }, What: crashes.OutOfRange,
		Why: say("The loop removes items, but its range was fixed from the length at the start."),
	},
	{
		Kind: crash.OutOfRange, Message: `assignment index`, When: crashes.SubjectIsEmpty, What: crashes.OutOfRange,
		Why: say("Assigning to a place does not make a list longer; append() does."),
	},
	{
		Kind: crash.OutOfRange,
		When: func(c crash.Crash) bool { return c.Subject != nil && c.Subject.Name == "sys.argv" },
		What: crashes.OutOfRange, Why: say("The program was started with fewer arguments than it reads."),
	},
	{
		Kind: crash.MissingKey, When: keyIsOfAnotherType, What: say("{subject} has no key {index.text}."),
		Why: say("A number and a string are different keys, even if they look alike."),
	},
	{
		Kind: crash.MissingKey, When: subjectIs("set"), Code: "missing-item",
		What: say("{subject} does not hold {index.text}."), Why: say("Test with 'in' first."),
	},
	{
		Code: "empty-collection", Message: `pop from (?:an )?empty (\w+)|(dictionary) is empty`,
		What: say("{operand} is empty, so there is nothing to take from it.", "There is nothing left to take."),
		Why:  say("Check that it has an item first."),
	},
	{
		Code: "empty-collection", Message: `(\w+\(\)) (?:arg is an empty sequence|iterable argument is empty)`,
		What: say("{1} was given no items, so it has no answer."), Why: say("Deal with the empty case first."),
	},
	{
		Code: "empty-collection", Message: `empty sequence|requires at least one data point`,
		What: say("{callee} was given nothing to work with.", "This call was given nothing to work with."),
	},
	{
		Code: string(crash.OutOfRange), Message: `pop index out of range`,
		What: say("{operand} {operand.places}, and pop() was given another.", "The list has no such place."),
		Why:  say("pop() takes the place of an item, and remove() takes the item itself."),
	},
	{
		Code: "missing-item", Message: `x not in (?:list|tuple)|is not in (?:list|deque)|substring not found`,
		What: say("{operand} does not hold what this line looks for.", "What this line looks for is not there."),
		Why:  say("Test with 'in' first."),
	},
	{
		Code:    string(crash.MissingKey),
		Message: `^KeyError: (.+)`,
		When:    func(c crash.Crash) bool { return c.Subject == nil },
		What:    say("There is no key {1}."), Why: say("A key must be stored before it can be read."),
	},
	{
		Code:    "changed-in-loop",
		Message: `(dictionary|Set|deque|OrderedDict) (?:changed size|keys changed|mutated) during`,
		What: say("{operand} was changed while this loop was going through it.",
			"What this loop goes through was changed inside the loop."),
		Why: say("Loop over a copy, or make the changes afterwards."),
	},
	{
		Code: "empty-collection", Message: `^StopIteration`,
		What: say("next() was asked for another item, and there are none left."),
	},

	// None, and names.
	{
		Kind: crash.NullValue,
		When: subjectIsCall,
		What: say("{subject} gave None, which this line then tries to use."),
		Why:  say("A function gives None if it ends without returning a value, as sort(), append() and print() do."),
	},
	{
		Kind: crash.NullValue,
		What: say("{subject} is None, so there is nothing there to use.", "This line uses a value that is None."),
		Why: say("See where it got that value: a function gives None if it ends without returning anything, " +
			"as sort() and append() do."),
	},
	{
		Code: "unset-variable", Message: `^UnboundLocalError: .*?'(\w+)'`,
		What: say("'{1}' has no value yet in this call of {function}.", "'{1}' has no value yet."),
		Why: say("It must be set on every path to this line, since a name that a function assigns to is " +
			"the function's own, and not the one outside."),
	},
	{
		Code: "unknown-name", Message: `^NameError: name '(true|false|none|null)'`,
		What: say("Nothing is called '{1}'."), Why: say("Python writes True, False and None with capital letters."),
	},
	{
		Code: "unknown-name", Message: `^NameError: name '(math|random|sys|os|time|string|re|datetime|json|csv)'`,
		What: say("Nothing is called '{1}' yet."), Why: say("A module must be imported before it is used."),
	},
	{
		Code: "unknown-name", Message: `^NameError: .*?'(\w+)'`,
		What: say("Nothing is called '{1}' when this line runs."),
		Why: say("Check its spelling, and that it gets a value before this line; if it is meant as text, " +
			"it needs quotes."),
	},
	{
		Code: "unknown-member", Message: `partially initialized module '([\w.]+)'`,
		What: say("'{1}' is used while it is still being imported."),
		Why:  say("One of your own files may have the name of the module that you mean; if so, rename it."),
	},
	{
		Code: "unknown-member", Message: `^AttributeError: (?:module|type object) '([\w.]+)' has no attribute '(\w+)'`,
		What: say("'{1}' has nothing called '{2}'."), Why: say("Check its spelling."),
	},
	{
		Code: "unknown-member", Message: `^AttributeError: '` + anyFunction + `' object has no attribute '(\w+)'`,
		What: isA("which has nothing called '{2}'"), Why: say(uncalled),
	},
	{
		Code:    "unchangeable",
		Message: `'(tuple|str)' object has no attribute '(append|extend|insert|remove|pop|sort|reverse)'`,
		What:    isA("which cannot be changed, so it has no {2}()"), Why: say("Build a new one, or work with a list."),
	},
	{
		Code: "unchangeable", Message: `'(\w+)' (?:is read-only|of '\w+' object has no setter)`,
		What: say("'{1}' can be read, but nothing can be assigned to it."),
	},
	{
		Code: "unknown-member", Message: `^AttributeError: '([a-z_]+)' object has no attribute '(\w+)'`,
		What: isA("which has nothing called '{2}'"),
		Why:  say("Check the spelling, and that the value is of the type that you meant."),
	},
	{
		Code: "unknown-member", Message: `^AttributeError: '([\w.]+)' object has no attribute '(\w+)'`,
		What: isA("which has nothing called '{2}'"),
		Why:  say("Check the spelling, and that __init__ stores it with 'self.' in front."),
	},
	{
		Code: "missing-module", Message: `^ModuleNotFoundError: No module named '(.+?)'`,
		What: say("Python cannot find a module called '{1}'."),
		Why:  say("Check its spelling, and that it is installed or is a file beside this one."),
	},
	{
		Code: "missing-module", Message: `^ImportError: cannot import name '(\w+)' from .*?'(.+?)'`,
		What: say("'{2}' has nothing called '{1}'."), Why: say("Check its spelling."),
	},
	{
		Code: "missing-module", Message: `^(?:Syntax|Indentation|Tab)Error: .*\((.+\.py), line (\d+)\)`,
		What: say("{1} cannot be imported, because its line {2} has a syntax error."),
	},

	// Types.
	{
		Code: "operand-types", Message: `can only concatenate (str) \(not "([\w.]+)"\)`,
		What: say("{holder 2} is {type 2}, and '+' cannot join that to a string.",
			"'+' cannot join {type 2} to a string."),
		Why: say("Convert one side first: with str() to join them, or with int() to add numbers."),
	},
	{
		Code: "operand-types", Message: `can only concatenate (tuple) \(not "([\w.]+)"\)`, What: unjoinable,
		Why: say("A tuple of one item needs a comma inside its brackets."),
	},
	{
		Code: "operand-types", Message: `can only concatenate (\w+) \(not "([\w.]+)"\)`, What: unjoinable,
		Why: say("append() adds a single item."),
	},
	{
		Code: "operand-types", Message: `(?:` + operandTypes + `|` + comparison + `).*'` + anyFunction + `'`,
		What: say("{holder 3} is a function, and not the value that it gives.",
			"This line calculates with a function, and not with the value that it gives."),
		Why: say(uncalled),
	},
	{
		Code:    "operand-types",
		Message: operandTypes + twoTypes,
		When:    hasNumberAsText,
		What:    mixedTypes,
		Why:     say(isText),
	},
	{Code: "operand-types", Message: comparison + twoTypes, When: hasNumberAsText, What: mixedTypes, Why: say(isText)},
	{Code: "operand-types", Message: operandTypes + twoTypes, What: mixedTypes},
	{Code: "operand-types", Message: comparison + twoTypes, What: mixedTypes},
	{
		Code: "operand-types", Message: `can't multiply sequence by non-int of type '(\w+)'`,
		What: say("{holder 1} is {type 1}, and a string or a list can only be multiplied by a whole number.",
			"A string or a list can only be multiplied by a whole number, and not by {type 1}."),
		Why: say(isText),
	},
	{
		Code: "operand-types", Message: `not all arguments converted during string formatting`,
		What: say("{operand} is a string, so '%' fills in its blanks and does not give a remainder.",
			"This string has fewer blanks than '%' has values for it."),
	},
	{
		Code:    "operand-types",
		Message: `bad operand type for .*: '(\w+)'`,
		What:    isA("and this operation needs a number"),
	},
	{
		Code: "operand-types", Message: `'in <string>' requires string as left operand, not (\w+)`,
		What: isA("and only a string can be looked for in a string"),
	},
	{
		Code: "not-a-function", Message: `'(module)' object is not callable`,
		What: isA("so it cannot be called"), Why: say("Name the function inside it, after a dot."),
	},
	{
		Code:    "not-a-function",
		Message: `'(list|dict|tuple)' object is not callable`,
		What:    isA("so it cannot be called"),
		Why:     say("An item is picked with square brackets, and a variable hides any function that has its name."),
	},
	{
		Code: "not-a-function", Message: `'([\w.]+)' object is not callable`, What: isA("so it cannot be called"),
		Why: say("An operator may be missing before the bracket, or a variable may be hiding a function of that name."),
	},
	{
		Code:    "not-an-array",
		Message: `'(function|method|builtin_function_or_method|type)' object is not subscriptable`,
		What:    isA("so it has no items"), Why: say("A call takes round brackets, and not square ones."),
	},
	{
		Code: "not-an-array", Message: `'(map|filter|zip|set|generator|dict_\w+)' object is not subscriptable`,
		What: isA("which has no numbered places"), Why: say("list() makes a list of it."),
	},
	{
		Code: "not-an-array", Message: `'([\w.]+)' object is not subscriptable`,
		What: isA("so it has no items for square brackets to pick"),
	},
	{
		Code: "unchangeable", Message: `'(str|tuple|range)' object (?:does not|doesn't) support item`,
		What: isA("whose items cannot be changed"), Why: say("Build a new one, or work with a list."),
	},
	{
		Code: "not-an-array", Message: `'([\w.]+)' object (?:does not|doesn't) support item`,
		What: isA("so it has no items to change"),
	},
	{
		Code: "not-iterable", Message: `cannot unpack non-iterable ([\w.]+) object`,
		What: isA("which cannot be shared out among several names"),
	},
	{
		Code: "not-iterable", Message: `'` + anyFunction + `' (?:object )?is not iterable`,
		What: isA("so it has no items to go through"), Why: say(uncalled),
	},
	{
		Code: "not-iterable", Message: `'(int)' object is not iterable`, What: isA("so it has no items to go through"),
		Why: say("range() counts up to a number, and square brackets make a list that holds it."),
	},
	{
		Code:    "not-iterable",
		Message: `'([\w.]+)' (?:object )?is not iterable`,
		What:    isA("so it has no items to go through"),
	},
	{
		Code: "not-iterable", Message: `can only (?:join|assign) an iterable`,
		What: say("This line needs several items, such as a list, and it was given a single value."),
	},
	{Code: "wrong-type", Message: `object of type '([\w.]+)' has no len`, What: isA("which has no length")},
	{
		Code:    "wrong-type",
		Message: `(?:indices must be integers.*, not |^TypeError: )'?(float)'?(?:$| object cannot be int)`,
		What:    isA("and a whole number is needed here"),
		Why:     say("'/' always gives a decimal number, and '//' a whole one."),
	},
	{
		Code: "wrong-type", Message: `indices must be integers.*, not '?(\w+)`,
		What: isA("and the place of an item must be a whole number"),
		Why: say("Remember that a for loop gives the items themselves and not their places, " +
			"and that input() gives a string."),
	},
	{
		Code:    "wrong-type",
		Message: `indices must be integers`,
		What:    say("The place of an item must be a whole number."),
	},
	{
		Code: "wrong-type", Message: `'(str)' object cannot be interpreted as an integer`, When: hasNumberAsText,
		What: isA("and a whole number is needed here"), Why: say(isText),
	},
	{
		Code: "wrong-type", Message: `'(list|tuple|dict|set|str)' object cannot be interpreted as an integer`,
		What: isA("and a whole number is needed here"),
		Why:  say("If you mean how many items it has, len() gives that."),
	},
	{
		Code: "wrong-type", Message: `'([\w.]+)' object cannot be interpreted as an integer`,
		What: isA("and a whole number is needed here"),
	},
	{Code: "wrong-type", Message: `type (\w+) doesn't define __round__`, What: isA("and only a number can be rounded")},
	{
		Code:    "wrong-type",
		Message: `'([\w.]+)' object is not (?:reversible|an iterator)`,
		What:    isA("which this call cannot take"),
	},
	{
		Code:    "wrong-type",
		Message: `expected (?:a )?string.* but (\w+) found`,
		What:    isA("and this call needs a string"),
	},
	{
		Code: "wrong-type", Message: `dictionary update sequence`,
		What: say("A dictionary is made from pairs of a key and a value, and one of these items is not a pair."),
	},
	{
		Code: "wrong-type", Message: `unhashable type: '(\w+)'`,
		What: isA("which can change, so it cannot be a dictionary's key or an item of a set"),
	},
	{
		Code: "wrong-type", Message: `sequence item \d+: expected str instance, (\w+) found`,
		What: say("join() joins only strings, and one of these items is {type 1}."),
		Why:  say("Convert each item with str() first."),
	},
	{
		Code:    "wrong-type",
		Message: `(?:argument.* must be|must be) .*, not '?([\w.]+)`,
		What:    isA("which this call cannot take"),
	},
	{
		Code: "wrong-type", Message: `__(str|repr)__ returned non-string`,
		What: say("__{1}__ must return a string."), Why: say("Printing the string does not return it."),
	},

	// Calls.
	{
		Code: "argument-count", Message: `(\w+)\(\) takes no arguments$`,
		What: say("'{1}' was given values, but it has no __init__ to take them."),
		Why:  say("Check the spelling of __init__, which has two underscores on each side."),
	},
	{
		Code: "argument-count", Message: `([\w.]+)\(\) missing 1 required positional argument: 'self'`,
		What: say("'{1}' is a method, and it was called on its class and not on an object."),
		Why:  say("Make an object first, by calling the class."),
	},
	{
		Code: "argument-count", Message: `([\w.]+)\(\) missing \d+ required .*?arguments?: (.+)`,
		What: say("This call of '{1}' gives no value for {2}."),
	},
	{
		Code: "argument-count", Message: `(\w+\.\w+)\(\) takes (\d+) positional arguments? but (\d+) w`,
		What: say("This call passes more values than '{1}' has parameters: {3} against {2}."),
		Why:  say("The object before the dot is passed too, so a method's first parameter must be 'self'."),
	},
	{
		Code: "argument-count", Message: `([\w.]+)\(\) takes (.+? arguments?) (?:but |\()(\d+)`,
		What: say("'{1}' takes {2}, and this call gives it {3}."),
	},
	{
		Code: "argument-count", Message: `(\w+) expected (.+? arguments?), got (\d+)`,
		What: say("'{1}' takes {2}, and this call gives it {3}."),
	},
	{
		Code: "argument-count", Message: `unexpected keyword argument '(\w+)'|'(\w+)' is an invalid keyword argument`,
		What: say("This function has no parameter called '{1}'.", "This function has no parameter called '{2}'."),
	},
	{
		Code: "argument-count", Message: `got multiple values for argument '(\w+)'`,
		What: say("This call gives '{1}' twice: once by its place and once by its name."),
	},
	{
		Code: "argument-count", Message: `(\w+)\(\) takes no positional arguments`,
		What: say("'{1}' takes its values only by name, as in name=value."),
	},
	{
		Code: "argument-count", Message: `(\w+)\(\) takes no keyword arguments`,
		What: say("'{1}' takes its values only in order, and not as name=value."),
	},
	{
		Code: "argument-count", Message: `(\w+)\(\) (?:must have at least|missing required argument)`,
		What: say("This call gives '{1}' too few values."),
	},
	{
		Code: "unpacking", Message: `not enough values to unpack \(expected (?:at least )?(\d+), got (\d+)`,
		What: say("This line needs {1} values, one for each name, but it got {2}."),
	},
	{
		Code: "unpacking", Message: `too many values to unpack \(expected (\d+)`,
		What: say("This line needs {1} values, one for each name, but it got more."),
	},

	// Values.
	{
		Code: "bad-format", Message: `not enough arguments for format string|Replacement index \d+ out of range`,
		What: say("This string has more blanks than there are values for it."), Why: say(sameFormats),
	},
	{
		Code: "bad-format", Message: `Unknown format code '(.)' for object of type '(\w+)'`,
		What: say("{holder 2} is {type 2}, and the format '{1}' is not for that.",
			"The format '{1}' is not for {type 2}."),
	},
	{
		Code: "bad-format", Message: `%(\w) format: .*, not (\w+)`,
		What: say("{holder 2} is {type 2}, and '%{1}' needs a number.", "'%{1}' needs a number, and not {type 2}."),
	},
	{
		Code: "bad-format", Message: `(?i)invalid format spec|format specifier|unsupported format|incomplete format`,
		What: say("The format in this string is not one that Python can apply to its value."),
	},
	{
		Code: "bad-argument", Message: `math domain error|expected a (?:nonnegative|positive) input`,
		What: say("This function has no answer for its number when {values}.",
			"This function has no answer for its number."),
		Why: say("A square root needs a number that is not negative, and a logarithm one above zero."),
	},
	{
		Code:    "bad-argument",
		Message: `range\(\) arg 3 must not be zero`,
		What:    say("range() cannot count in steps of 0."),
	},
	{Code: "bad-argument", Message: `slice step cannot be zero`, What: say("A slice cannot go in steps of 0.")},
	{
		Code: "bad-argument", Message: `empty range`,
		What: say("There is no number to pick between these bounds."), Why: say("The lower bound comes first."),
	},
	{
		Code: "bad-argument", Message: `Sample larger than population`,
		What: say("This line asks for more different items than there are."),
	},
	{
		Code: "bad-argument", Message: `(\w+\(\)) not defined for negative`,
		What: say("{1} has no answer for a negative number."),
	},
	{
		Code: "bad-argument", Message: `empty separator`,
		What: say("split() cannot split at an empty string."), Why: say("list() gives a string's characters."),
	},
	{
		Code: "bad-argument", Message: `ord\(\) expected a character`,
		What: say("ord() takes exactly one character."),
	},
	{
		Code: string(crash.Overflow), Message: `^OverflowError|Exceeds the limit .* for integer string`,
		What: say("A number on this line has grown too large to work with."),
	},
	{
		Code: "failed-assertion", Message: `^AssertionError`,
		What: say("This assertion is false when {values}.", "This assertion is false."),
	},

	// Files.
	{
		Code: "missing-file", Message: `^FileNotFoundError: .*?: (.+)`, What: say("There is no file called {1}."),
		Why: say("Check its spelling; " +
			"a name with no folder is looked for in the folder that you ran the program from."),
	},
	{
		Code: "file-error", Message: `I/O operation on closed file`,
		What: say("The file has been closed by now."), Why: say("A with block closes its file when the block ends."),
	},
	{
		Code: "file-error", Message: `^UnsupportedOperation: not (read|writ)able`,
		What: say("The file was not opened for {1}ing."), Why: say("Check the mode that open() was given."),
	},
	{
		Code: "file-error", Message: `^(?:Permission|IsADirectory|NotADirectory|FileExists)Error: \[.*?\] (.+?): (.+)`,
		What: say("The system refused to open {2}, and says: {1}."),
	},
	{
		Code: "file-error", Message: `^UnicodeDecodeError: '(.+?)'`,
		What: say("What this line reads is not text in the encoding {1}."),
	},
}
