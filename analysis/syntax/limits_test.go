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
		_, err := language.Parse(text)
		if err == nil || !strings.Contains(err.Error(), "line 2 is nested more than 2000") {
			t.Errorf("%s: got %v", language.Name, err)
		}
	}
	parse(t, "c", "int f(int a) { "+strings.Repeat("if (a) return 1; else ", 900)+"return 0; }")
}

func TestOnlyBracketsInCodeCount(t *testing.T) {
	many := strings.Repeat("(", 3000)
	parse(t, "python", "a = '"+many+"' # "+many)
	if _, err := Python.Parse("a = " + many); err == nil {
		t.Error("brackets that are never closed are not counted")
	}
}

func TestPythonIsReadRightOrRefusedAtAnyIndentation(t *testing.T) {
	for indent, read := range map[string]bool{
		strings.Repeat(" ", 255): true, strings.Repeat("\t", 31): true,
		strings.Repeat(" ", 256): false, strings.Repeat("\t", 32): false,
	} {
		const text = "if a:\n>a = [1,\n>>2]\n>a = \\\n>>3\n>a = 4\na = 5\n"
		file, err := Python.Parse(strings.ReplaceAll(text, ">", indent))
		if read != (err == nil) || read && (file.Code[5].Depth != 1 || file.Code[6].Depth != 0) {
			t.Errorf("an indentation of %d bytes gives %v", len(indent), err)
		}
	}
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
		for _, name := range Names() {
			language := Named(name)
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
			root, err := file.Tree()
			if err != nil || root.End > len(text) {
				t.Fatal(language.Name, root, err)
			}
			for n := range root.All() {
				for i, child := range n.Children {
					if !n.Holds(child) || i > 0 && child.Start < n.Children[i-1].End {
						t.Fatalf("%s has %s at %v in %s at %v", language.Name, child.Kind, child.Span, n.Kind, n.Span)
					}
				}
			}
		}
	})
}

// The parser would need minutes for these, and give up.
func TestALongRunOfPythonCommentsIsSkipped(t *testing.T) {
	comments := strings.Repeat("  # print('tried')\n\n", 30_000)
	file := parse(t, "python", "def f(a):\n  b = '''\n# kept '''\n"+comments+"  return a\n")
	if last := file.Code[len(file.Code)-1]; len(file.Unparsed) > 0 || last.Depth != 1 || last.Statement != Return {
		t.Errorf("the last line is %+v, and %v is not parsed", last, file.Unparsed)
	}
}
