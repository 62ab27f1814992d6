package cpp

import "darn/engines/internal/compilefix/explain"

// declared matches a declaration that g++ quotes whole, and has a group for its name.
const declared = `'[^'(\[]*?(\w+)(?: ?[(\[][^']*)?'`

// method matches a member that g++ quotes whole, and has groups for its class and its name.
const method = `'[^'(]*?(\w+)(?:<[^'(]*>)?::(~?\w+|operator[^(']+|operator\(\))(?:[ (\[][^']*)?'`

// rewordings bring the messages of g++ and clang++ to one form. For a mistake that C has too that is gcc's or clang's
// form, so that C's sources of fixes and the weights know it.
var rewordings = explain.Rules{
	explain.Alias(` \{aka [^}]*\}| \[with [^']*\]| \[-fpermissive\]`, ``),
	explain.Alias(`'(const )?(?:class|struct) ([\w:]+(?:<[^']*>)?)'`, `'$1$2'`),

	explain.Alias(`^('[^']+') was not declared in this scope`, `$1 undeclared (first use in this function)`),
	explain.Alias(`^('\w+') (?:does not name a type|has not been declared|is not a type)`, `unknown type name $1`),
	explain.Alias(`^no template named ('\w+')(;|$)`, `unknown type name $1$2`),
	explain.Alias(`^('\w+') (?:is not a member of|in namespace|in) ('[^']+')(?: does not name a.*|;.*|$)`,
		`no member named $1 in $2`),
	explain.Alias(`^no (?:member|template|type) named ('\w+') in (?:namespace )?`, `no member named $1 in `),
	explain.Alias(`^('.+') has no member named ('\w+')`, `no member named $2 in $1`),

	explain.Alias(`^'\w+' does not refer to a value`, `cannot use dot operator on a type`),

	explain.Alias(`^expected primary-expression`, `expected expression`),
	explain.Alias(`^expected (?:unqualified-id|declaration before '\}' token)`, `expected identifier or '('`),
	explain.Alias(`^expected initializer before`, `expected '=', ',', ';', 'asm' or '__attribute__' before`),
	explain.Alias(`^expected constructor, destructor, or type conversion`, `expected declaration specifiers or '...'`),
	explain.Alias(`^expected '\}' at end of input`, `expected declaration or statement at end of input`),
	explain.Alias(`^a function-definition is not allowed here.*`, `function definition is not allowed here`),
	explain.Alias(`^extended character .* is not valid .*`, `stray '\342' in program`),
	explain.Alias(`^unable to find numeric literal operator 'operator""(\w+)'`,
		`invalid suffix "$1" on integer constant`),
	explain.Alias(`^unable to find (?:string|character) literal operator 'operator""(\w+)'.*`,
		`expected ')' before '$1'`),

	explain.Alias(`^invalid operands of types ('.+') and ('.+') to binary 'operator(.+)'`,
		`invalid operands to binary $3 (have $1 and $2)`),
	explain.Alias(`^no match for 'operator=' \(operand types are ('.+') and ('.+')\)`, `cannot convert $2 to $1`),
	explain.Alias(`^no match for 'operator\[\]' \(operand types are ('.+') and '.+'\)`,
		`type $1 does not provide a subscript operator`),
	explain.Alias(`^(?:no match|ambiguous overload) for 'operator(.+)' \(operand types are ('.+') and ('.+')\)`,
		`invalid operands to binary $1 (have $2 and $3)`),
	explain.Alias(`^no match for call to '\((.+?)\) \(.*`, `type '$1' does not provide a call operator`),
	explain.Alias(`^invalid types '<unresolved overloaded.*`, `reference to non-static member function must be called`),
	explain.Alias(`^invalid types '.*[\]*]\[[^\]]*\]' for array subscript`, `array subscript is not an integer`),
	explain.Alias(`^invalid types .* for array subscript`, `subscripted value is neither array nor pointer nor vector`),
	explain.Alias(`^.* cannot be used as a function`, `called object is not a function or function pointer`),
	explain.Alias(`^(?:invalid array assignment|incompatible types in assignment of .*\]')$`,
		`assignment to expression with array type`),
	explain.Alias(`^array must be initialized with a brace.*|^initializer fails to determine size.*`,
		`invalid initializer`),
	explain.Alias(`^storage size of ('\w+') isn't known`, `array size missing in $1`),
	explain.Alias(`^declaration of .* as multidimensional array must.*`,
		`array type has incomplete element type 'int[]'`),
	explain.Alias(`^request for member '\w+' in ('.+'), which is of pointer type.*`,
		`$1 is a pointer; did you mean to use '->'?`),
	explain.Alias(`^request for member ('\w+') in '.+', which is of non-class type.*`,
		`request for member $1 in something not a structure or union`),
	explain.Alias(`^base operand of '->' (?:has non-pointer type|is not a pointer).*`, `invalid type argument of '->'`),
	explain.Alias(`^return-statement with`, `'return' with`),
	explain.Alias(`^ISO C\+\+ forbids declaration of '.+' with no type|`+
		`^(?:a type specifier is required|C\+\+ requires a type).*`,
		`return type defaults to 'int'`),
	explain.Alias(`^(?:conflicting declaration|ambiguating new declaration of) `+declared,
		`conflicting types for '$1'`),
	explain.Alias(`^(redeclaration|redefinition) of `+declared, `$1 of '$2'`),
	explain.Alias(`^(?:declaration of )?`+declared+` (?:shadows a parameter|redeclared as different|cannot be `+
		`overloaded).*`,
		`'$1' redeclared as different kind of symbol`),
	explain.Alias(`^(too (?:few|many) arguments to function) `+declared, `$1 '$2'`),

	explain.Alias(`^(?:invalid conversion|no viable conversion|conversion|could not convert .*?) from `+
		`(?:returned value of type )?('[^']+') to (?:non-scalar type |function return type )?('[^']+').*`,
		`cannot convert $1 to $2`),
	explain.Alias(`^cannot initialize .* of type ('.+') with an [lr]value of type ('.+')`, `cannot convert $2 to $1`),
	explain.Alias(`^assigning to ('[^']+') from incompatible type ('[^']+')`, `cannot convert $2 to $1`),
	explain.Alias(`^incompatible \w+ to \w+ conversion assigning to ('[^']+') from ('[^']+').*`,
		`cannot convert $2 to $1`),
	explain.Alias(`^value of type ('.+') is not implicitly convertible to ('.+')`, `cannot convert $1 to $2`),
	explain.Alias(`^invalid initialization of reference of type ('.+') from expression of type ('.+')`,
		`cannot convert $2 to $1`),
	explain.Alias(`^cannot convert 'void' to .*`, `void value not ignored as it ought to be`),

	explain.Alias(`^`+method+` is (private|protected) within this context`, `'$2' is a $3 member of '$1'`),
	explain.Alias(`^`+method+` is inaccessible within this context`, `'$2' is a private member of '$1'`),
	explain.Alias(`^calling a (private|protected) constructor of class ('\w+)[^']*'`, `$2' is a $1 member of $2'`),
	explain.Alias(`^(?:no declaration matches|prototype for) `+method+`.*`, `no declaration matches '$2' in '$1'`),
	explain.Alias(`^out-of-line definition of ('[^']+') does not match any declaration in ('\w+).*`,
		`no declaration matches $1 in $2'`),
	explain.Alias(`^return type of out-of-line definition of `+method+`.*`, `no declaration matches '$2' in '$1'`),
	explain.Alias(`^(?:invalid use of (?:non-static )?member function|cannot convert '[^']+' from type|cannot `+
		`resolve overloaded `+
		`function '\w+' based on conversion to type '(?:int|bool)'|statement cannot resolve address of over).*`,
		`reference to non-static member function must be called`),
	explain.Alias(`^undefined reference to '([\w:~]+)\([^']*'`, `undefined reference to '$1'`),
}
