package syntax

import (
	"strings"
	"testing"
)

func TestDeepNestingIsRefused(t *testing.T) {
	for language, text := range map[*Language]string{
		C:      "\nint x = " + strings.Repeat("(", 3000) + "1" + strings.Repeat(")", 3000) + ";",
		Python: "\n" + strings.Repeat("a = ", 3000) + "1",
		Java:   "\nclass A { int x = " + strings.Repeat("1 + ", 3000) + "1; }",
	} {
		if _, err := language.Parse(text); err == nil || !strings.Contains(err.Error(), "line 2 is nested more than 2000") {
			t.Errorf("%s: got %v", language.Name, err)
		}
	}
	parse(t, "c", "int f(int a) { "+strings.Repeat("if (a) return 1; else ", 900)+"return 0; }")
}

// Each would take hours if every opening were followed to the end.
func TestUnclosedOpeningsAreReadOnce(t *testing.T) {
	const n = 100_000
	for _, opening := range []string{`"\`, `'\`, "/* "} {
		if got := len(C.Lex(strings.Repeat(opening, n))); got != 2*n {
			t.Errorf("%s: %d tokens", opening, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{
		"\uFEFF#include <a.h>\r\nint f(int (*g)(), char s[]) { /* é */ return s['\\''] + \"a\\\"; }\r",
		"def f(a, b=1):\n\tfor x, *y in z: print(f'{x!r:>{b}}', '''\n\xe9''')\n",
		"class A { int[] a, b[]; void f() { for (var s : \"\"\"\n\"\"\") { x -> 1; } } /*",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, language := range languages {
			file, err := language.Parse(text)
			if err != nil {
				continue // past a limit
			}
			end := 0
			for _, token := range file.Tokens {
				if token.Start < end || token.Text == "" || text[token.Start:token.End] != token.Text {
					t.Fatalf("%s: %+v is out of place", language.Name, token)
				}
				end = token.End
			}
			for _, s := range file.Symbols {
				if s.At+len(s.Name) > len(text) || s.Scope.End > len(text) {
					t.Errorf("%s: %+v is out of place", language.Name, s)
				}
			}
			Format(file.Tokens)
			if _, err := file.Tree(); err != nil {
				t.Error(err)
			}
		}
	})
}
