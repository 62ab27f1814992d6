package explain

import (
	"strings"
	"testing"
)

func TestWithoutAdviceDropsOnlyTheAdvice(t *testing.T) {
	for _, message := range []string{
		"'cuont' undeclared (first use in this function)|; did you mean 'count'?",
		"use of undeclared identifier 'cuont'|; did you mean 'count'?",
		"'p' is a pointer|; did you mean to use '->'?",
		"unknown type name 'node'|; use 'struct' keyword to refer to the type",
		"incompatible integer to pointer conversion passing 'int' " +
			"to parameter of type 'int *'|; take the address with &",
		"invalid preprocessing directive #inclde|; did you mean #include?",
		"SyntaxError: Missing parentheses in call to 'print'|. Did you mean print(...)?",
		"SyntaxError: invalid syntax|. Maybe you meant '==' or ':=' instead of '='?",
		"SyntaxError: invalid syntax|. Perhaps you forgot a comma?",
		"in a.h:3: use of undeclared identifier 'n'|",
		"expected ',' or ';' before 'return'|",
		"cannot find symbol; symbol: method add (int); location: class A|",
	} {
		if want, advice, _ := strings.Cut(message, "|"); WithoutAdvice(want+advice) != want {
			t.Errorf("%q gives %q", message, WithoutAdvice(want+advice))
		}
	}
}
