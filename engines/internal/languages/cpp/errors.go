package cpp

import (
	"slices"

	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/languages/c"
)

// The codes that C++'s sources of fixes act on.
const (
	ambiguousName explain.Code = "ambiguous-name"
	badOverride   explain.Code = "bad-override"
	constMismatch explain.Code = "const-mismatch"
	missingType   explain.Code = "missing-type"
	noAccess      explain.Code = "no-access"
	noMatch       explain.Code = "no-match"
	notAFunction  explain.Code = "not-a-function"
	notAssignable explain.Code = "not-assignable"
	notCalled     explain.Code = "not-called"
	operandTypes  explain.Code = "operand-types"
	outside       explain.Code = "outside-function"
	switchValue   explain.Code = "switch-value"
	templateUse   explain.Code = "template-arguments"
	wrongType     explain.Code = "wrong-type"
)

// errorRules put C++'s errors in plain words. The first that matches applies.
var errorRules = slices.Concat(rewordings, ownRules, commonRules, c.Language.Fixes.Errors)

// The starts of patterns for an operator that does not fit its operands.
const (
	operands   = `^invalid operands to binary \S+ \((?:have )?`
	ofPrinting = operands + `'(?:std::)?o\w*stream' and `
	ofReading  = operands + `'(?:std::)?i\w*stream' and `
	containers = `(?:std::)?(?:vector|array|list|deque|\w*map|\w*set|\w*queue|stack|pair|tuple)<.*>`
	// ofClass matches a type that is not one of C's own.
	ofClass = `(?:const )?([A-Z][\w:]*|(?:std::)?string|[\w:]+<.*>)`
)

// ownRules explain the mistakes that C does not have.
var ownRules = explain.Rules{
	explain.When(explain.UnknownFunction, `^undefined reference to '([^']+)'; it is defined without`,
		"NAME is defined without the name of its class or namespace, "+
			"which makes a separate function and leaves the declared one with no body."),
	explain.When(explain.UnknownFunction, `^undefined reference to '([^']+)'; it is defined with other`,
		"NAME is declared with one list of parameters and defined with another, which makes two separate functions."),
	explain.When(explain.UnknownFunction, `^undefined reference to '(\w+(?:<.*>)?::[^']+)'`,
		"NAME is declared and never defined. | A definition outside its class or namespace needs that whole name."),

	explain.When(operandTypes, `^invalid operands to binary << \(have '(?:std::)?i\w*stream'`,
		"These arrows point the wrong way for reading. | Input takes '>>'."),
	explain.When(operandTypes, `^invalid operands to binary >> \(have '(?:std::)?o\w*stream'`,
		"These arrows point the wrong way for printing. | Output takes '<<'."),
	explain.When(operandTypes, ofPrinting+`'void'`, "This call returns nothing, so there is nothing to print."),
	explain.When(operandTypes, ofPrinting+`'(?:const )?(`+containers+`)'`,
		"A whole NAME cannot be printed at once. | Print its items one by one."),
	explain.When(operandTypes, ofReading+`'(`+containers+`)'`,
		"A whole NAME cannot be read at once. | Read its items one by one."),
	explain.When(operandTypes, ofPrinting+`'(?:const )?([A-Z][\w:]*)'`,
		"C++ has not been told how to print a value of type NAME. | Print its parts, or define 'operator<<' for it."),
	explain.When(operandTypes, ofReading+`'([A-Z][\w:]*)'`,
		"C++ has not been told how to read a value of type NAME. | Read its parts, or define 'operator>>' for it."),
	explain.When(operandTypes, operands+`'(?:std::)?\w*stream'`,
		"This does not fit the reading or printing that it is part of. Check the arrows, "+
			"and what stands between them."),
	explain.When(operandTypes, `^invalid operands to binary [<>]=? \(have '`+ofClass+`' and '(?:const )?[A-Z]`,
		"C++ has not been told which of two values of type NAME comes first. | Define 'operator<' for that type."),
	explain.When(operandTypes, `^invalid operands to binary [=!]= \(have '`+ofClass+`' and '(?:const )?[A-Z]`,
		"C++ has not been told when two values of type NAME are equal. | Define 'operator==' for that type."),
	explain.When(notCalled,
		`^reference to (?:non-static member|overloaded) function|bound member|unresolved overloaded function|`+
			`^no context to resolve type|^no post-(?:in|de)crement operator for type|`+
			`^overloaded function with no contextual`,
		"The name of a function stands where a value is wanted. Check the brackets and operators around it."),
	explain.When(operandTypes, operands+`'`+ofClass+`' and '(?:const )?([^']+)'`,
		"This operator does not work on values of the types NAME and OTHER."),
	explain.When(operandTypes, operands+`.* and '`+ofClass+`'`,
		"This operator does not work on these two values, one of which is of type NAME."),
	explain.When(operandTypes, `^no match for '(operator.*)' \(operand type is ('.*)|^cannot (?:in|de)crement value`,
		"This operator does not work on a value of this type."),
	explain.When(constMismatch,
		`^passing 'const ([\w:]*map<.*>)' as 'this'|operator\[\] for type 'const ([\w:]*map<.*)'`,
		"'[...]' may add an item to a map, and this one is 'const'. | Use 'at'."),
	explain.When("not-an-array",
		`^type '(?:const )?(.+)' does not provide a subscript|^no viable overloaded operator\[\]`,
		"This value has no items that '[...]' can reach with this index."),
	explain.When(notAFunction, `^type '(?:const )?(.+)' does not provide a call`,
		"This is a value of type NAME and not a function, so '(' cannot follow it."),

	explain.When(constMismatch, `^passing 'const (.+)' as 'this'|^'this' argument .* has type 'const ([^']+)'`,
		"This NAME is 'const' here, and the method is not marked as leaving it unchanged. | "+
			"A method that changes nothing has 'const' after its parentheses."),
	explain.When(constMismatch,
		`^cannot assign to non-static data member within const|of member '.*' in read-only object`,
		"The object is 'const' here, so its members cannot be changed."),
	explain.When(constMismatch, `^binding reference of type .* (?:discards|drops)`,
		"This value is 'const', and the reference that takes it would allow changes."),
	explain.When(constMismatch, `^cannot bind non-const lvalue reference|^non-const lvalue reference to type|`+
		`^invalid initialization of non-const reference`,
		"A reference that allows changes needs a variable of exactly its own type, and this value is not one."),

	explain.When(noAccess, `^'(\w+)' is a private member of '(\w+)`,
		"NAME is private to OTHER, so only that class's own methods can use it."),
	explain.When(noAccess, `^'(\w+)' is a protected member of '(\w+)`,
		"NAME is protected, so only OTHER and the classes that inherit from it can use it."),
	explain.When(noAccess, `^'(\w+)' is (?:not an |an in)accessible base|to its private base class '(\w+)'`,
		"NAME is inherited privately, so other code cannot use that part of the object."),
	explain.When(noMatch, `^no declaration matches '([^']+)' in '(\w+)'`,
		"OTHER declares no NAME with these types. A definition must match its declaration exactly."),
	explain.When(explain.NeedsObject,
		`^cannot call member function .* without|^call to non-static member function without|`+
			`^invalid use of non-static data member|^invalid use of member .* in static|`+
			`'this' is unavailable for static`,
		"This member belongs to each object of its class, and no object is named here."),
	explain.When(explain.NeedsObject, `^invalid use of 'this'`, "'this' exists only inside a method of a class."),
	explain.When(explain.NeedsObject, `^cannot use (?:dot|arrow) operator on a type`,
		"This is the name of a class, and what is wanted here is one of its objects."),
	explain.When(badOverride, `marked '(?:override|final)'|^only virtual member`,
		"This method matches no virtual method of a base class. Compare their names, parameters and 'const'."),
	explain.When(badOverride, `abstract (?:class )?type '([^']+)'|type '([^']+)' is an abstract class`,
		"NAME has a virtual method with no body, so no object of it can be made. | "+
			"Override each such method, with the same name, parameters and 'const'."),
	explain.When(noMatch,
		`^no matching constructor for initialization of '([^']+)'|which does not have a default constr`,
		"No constructor of this class takes these arguments. "+
			"A class with constructors of its own can be made only by those."),
	explain.When(templateUse, `^class template argument deduction|^no viable constructor or deduction guide|`+
		`used without template (?:arguments|parameters)|requires template arguments|^missing template arguments|`+
		`^invalid use of template-name|template placeholder|^no matching function for call to '(?:vector|map|set)\(`,
		"This is a template, which needs its types between '<' and '>'."),
	explain.When(templateUse, `^wrong number of template arguments|^too (?:few|many) template arguments|`+
		`^template argument .*(?:is invalid|must be)|^type/value mismatch`,
		"What stands between '<' and '>' is not what this template takes."),
	explain.When(templateUse, `^(?:need|missing) 'typename'`,
		"This names a type that depends on a template's parameter, and C++ cannot tell that it is a type."),
	explain.When(noMatch, `^no matching (?:member )?function for call to '(?:[^'(]*::)?(\w+)`,
		"No NAME takes these arguments. Check how many there are, and their types."),
	explain.When(noMatch, `^call (?:of overloaded|to) '(\w+).* is ambiguous`,
		"More than one NAME could take these arguments, and none fits best."),
	explain.When(wrongType, `^(?:use of|call to (?:implicitly-)?)\s*deleted|cannot be assigned because`,
		"A value of this type cannot be made or copied in this way. | "+
			"A stream or a 'unique_ptr' is passed by reference."),
	explain.When(ambiguousName, `^reference to '(\w+)' is ambiguous`,
		"Two things are called NAME here. 'using namespace std' brings in many names, and this may be one of them."),
	explain.When(explain.UnknownType,
		`^(?:aggregate|variable|field) .*incomplete type|^implicit instantiation of undefined|`+
			`^(?:invalid use of|member access into) incomplete type`,
		"This type has not been defined at this point. Its definition or its header must come first."),
	explain.When(explain.UnknownName, `^no member named '(\w+)' in 'std'`,
		"NAME is not known in 'std'. Check its spelling, and that its header is included."),
	explain.When(explain.UnknownMember, `^no member named '(\w+)' in '(?:const )?([^']+)'`,
		"OTHER has no member called NAME."),
	explain.When(explain.UnknownType, `^'(\w+)' is not a (?:class|namespace)`,
		"NAME is not a class or a namespace, which is what this place needs."),
	explain.When(explain.UnknownName, `^(?:variable )?'(\w+)' (?:is not captured|cannot be implicitly captured)`,
		"A lambda can use NAME only if it captures it, in its square brackets."),
	explain.When(wrongType, `^cannot convert 'const char ?(?:\*|\[\d+\])' to '(?:const )?([^']+)'`,
		"This is text in double quotes, where a value of type NAME is wanted."),
	explain.When(wrongType, `^cannot convert '`+ofClass+`' to '([^']+)'|^cannot convert '([^']+)' to '`+ofClass+`&?'`,
		"This value is of type NAME, where one of type OTHER is wanted."),
	explain.When(wrongType, `^no viable overloaded '`,
		"The value on the right is not of a type that the left can take."),
	explain.When(wrongType, `^narrowing conversion|cannot be narrowed`,
		"A value in braces must fit its type exactly, and this one could lose something."),
	explain.When(wrongType, `argument given to 'delete'|^cannot delete expression`,
		"'delete' gives back what 'new' made, and needs the pointer that 'new' returned."),
	explain.When(wrongType,
		`^invalid range expression|^'(?:begin|end)' undeclared.*did you mean '(?:std::)?(?:begin|end)'`,
		"This kind of 'for' goes through an array or a container, and this is neither."),
	explain.When(explain.NoValue,
		`declared as reference but not init|^declaration of reference variable|^uninitialized (?:'?const|ref)|`+
			`^default initialization of an object of const|must explicitly initialize the (?:const|reference)`,
		"A reference or a constant must be given its value where it is made."),
	explain.When(switchValue, `^jump to case label|^cannot jump from switch`,
		"This 'case' jumps past a variable that an earlier one declares. | "+
			"Put braces around the earlier case's statements."),
	explain.When(wrongType, `main' must return 'int'`, "In C++, 'main' always returns an 'int'."),
	explain.When(explain.Syntax, `^return type specification for|structor cannot have a return type`,
		"A constructor or a destructor has no return type, not even 'void'."),
	explain.When(explain.Syntax, `^(?:structured binding|decomposition) declaration cannot|^empty structured binding`,
		"The brackets of an array come after its name."),
	explain.When(explain.ArgumentCount, `must (?:have|take) (?:exactly|either)|^overloaded 'operator.*' must be a`,
		"This operator has too many parameters or too few. One that is a method has its object as its left operand."),
	explain.When(explain.Syntax, `^extra qualification`, "Inside its class, a member goes by its own name alone."),
	explain.When(explain.Syntax, `to have static linkage|can only be specified inside|outside (?:a )?class d|`+
		`may not be used when defining`, "This word belongs only on the declaration inside the class."),
	explain.When(explain.Syntax, `^default argument given for|^redefinition of default argument`,
		"A default value is given once, where the function is first declared."),
	explain.When(explain.Syntax, `^default argument missing|^missing default argument`,
		"The parameters that have default values must come last."),
	explain.When(explain.Syntax, `^non-member function.* cannot have`,
		"Only a method of a class can be 'const', and this function belongs to none."),
	explain.When(explain.Syntax, `in-class initialization of non-const static|^non-const static data member must`,
		"A static member that can change is not given its value inside the class like this."),
	explain.When(explain.Syntax,
		`^found ':' in nested-name|^unexpected ':' in nested|^range-based for loop requires type`,
		"A single ':' makes no sense here. Look at the names on either side of it."),
}

// commonRules explain the mistakes that C has too, where C's words would not do.
var commonRules = explain.Rules{
	explain.When(explain.UnknownName, `^'([^']+)' undeclared|undeclared identifier '([^']+)'`,
		"NAME has not been declared at this point. Check its spelling, or declare it before it is used."),
	explain.When(explain.UnknownType, `^unknown type name '(\w+)'`,
		"NAME is not a type that is known here. | Check its spelling, or whether it needs 'std::' or a header."),
	explain.When("missing-semicolon", `^expected ';' after (?:class|struct|enum|union)`,
		"A ';' is missing after the '}' that ends this type."),
	explain.When(wrongType, `is a pointer; did you mean`,
		"This is a pointer to an object, and '.' is for the object itself. | Use '->'."),
	explain.When(wrongType, `^invalid type argument of '->'|is not a pointer(?:;|$)`,
		"'->' needs a pointer to an object, and this is not one. | An object itself takes '.'."),
	explain.When(wrongType, `not a structure or union`, "Only an object of a class has members, and this is not one."),
	explain.When(wrongType, `is not contextually convertible to 'bool'`,
		"A condition must be true or false, and this is not."),
	explain.When(explain.Syntax, `^cannot declare '::main' to be|^main cannot be declared as`,
		"'main' is a function, and this declares it as a variable. | It needs its '()'."),
	explain.When(explain.Syntax, `^expression list treated as compound`,
		"Several values stand in parentheses here, where one is wanted. Check the types and the commas."),
	explain.When(explain.Syntax, `^two or more data types|^cannot combine with previous`,
		"This declaration has two types. A ';' or a name may be missing between them."),
	explain.When(explain.Syntax, `^empty character constant`, "Single quotes must hold exactly one character."),
	explain.When(explain.Syntax, `^digit separator|^fixed-point types`,
		"A number runs straight into a quote or a letter here."),
	explain.When(switchValue, `^case label .*not within|statement not in switch`,
		"This 'case' is outside any 'switch'."),
	explain.When(explain.UnknownName, `^'(\w+)' is not a namespace-name`, "There is no namespace called NAME."),
	explain.When(notAssignable,
		`^lvalue required as (?:unary|increment|decrement)|^cannot take the address of an rvalue`,
		"This operator works only on a variable, and this is not one."),
	explain.When(notAssignable, `^assignment of function|^non-object type .* is not assignable`,
		"This is the name of a function, so it cannot be given a value."),
	explain.When("pointer-mix-up", `^comparison (?:between|of) distinct pointer`,
		"These are the addresses of two different types of value, so they cannot be compared."),
	explain.When("missing-colon", `^expected ':'`, "A ':' seems to be missing here."),
	explain.When(wrongType, `^cannot convert '([^']+)' to '([^']+)'`,
		"This value is of type NAME, where one of type OTHER is wanted."),
	explain.When("pointer-mix-up", `comparison between pointer and integer`,
		"One side is text or another address, and the other is a number or one character."),
	explain.When(wrongType, `^size of array .*non-integ`, "The size of an array must be a whole number."),
	explain.When(wrongType, `^(?:too many initializers|excess elements|initializer-string for)`,
		"There are more values here than there is room for."),
	explain.When(wrongType, `^base of member reference is a function`,
		"This has been declared as a function, so it has no members. Look at its declaration."),
	explain.When(missingType, `^variable or field '(\w+)' declared void`,
		"The heading of NAME cannot be read. Check that each parameter has a type that is known here."),
	explain.When(explain.ConflictingType, `^conflicting types for '(\w+)'|^functions that differ only in their return`,
		"This name is declared here with another type than before."),
	explain.When(explain.NoSize, `^array size missing in '(\w+)'`, "This array needs a size between its brackets."),
	explain.When(switchValue, `^the value of '\w+' is not usable in a constant|^case value is not a constant`,
		"This place needs a value that is fixed before the program runs."),
}
