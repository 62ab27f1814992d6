package syntax

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
)

func parse(t *testing.T, language, text string) *File {
	t.Helper()
	file, err := Named(language).Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestTokensSurviveBrokenCode(t *testing.T) {
	for text, want := range map[string]string{
		"int x=-1; // note":               "int x = - 1 ;",
		"#include <stdio.h>\n#define N 5": "# include < stdio . h > # define N 5",
		`f("a // b" /* c */, 'x')`:        `f ( "a // b" , 'x' )`,
		"int f() { puts(\"hi); }":         `int f ( ) { puts ( " hi ) ; }`,
		"int f() { x = 2m @ “q”; }":       "int f ( ) { x = 2 m @ “ q ” ; }",
		"\uFEFFint\ta\r\n;\xe9":           "int a ; \xe9",
	} {
		if got := strings.Join(Texts(parse(t, "c", text).Tokens), " "); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestFormatIsConventional(t *testing.T) {
	for _, want := range []string{
		"for (i = 0; i < n - 1; i++) {", `scanf("%d", &a[i]);`, "x = -y * *p + sizeof(int);",
		"#include <stdio.h>", "} else if (!p->next && a[--i] & 1)", "for (;;)", "a = - -b;",
	} {
		if got := Format(C.Lex(want)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestScopes(t *testing.T) {
	text := `#define N 3
struct point { float x; };
int area(int w, int h);
int main(int argc) {
	char name[N], *p;
	for (int i = 0; i < N; i++) { /* inner */ }
	{ double name; /* shadow */ }
	/* outer */
}`
	file := parse(t, "c", text)
	at := func(marker string) map[string]Symbol {
		span := file.Tokens[0].Span
		span.Start = strings.Index(text, marker)
		span.End = span.Start
		return file.Visible(span)
	}
	if got := fmt.Sprint(slices.Sorted(maps.Keys(at("outer")))); got != "[.x N area argc main name p point]" {
		t.Errorf("visible at the end: %s", got)
	}
	if at("inner")["i"].Type != "int" || at("outer")["name"].Type != "char*" || at("shadow")["name"].Type != "float" {
		t.Error("a name has the wrong type")
	}
	if area, main := at("outer")["area"], at("outer")["main"]; area.Role != Function || area.Defined || !main.Defined {
		t.Errorf("area is %+v and main is %+v", area, main)
	}
}

func TestLinesKnowTheirStatementAndDepth(t *testing.T) {
	type shape struct {
		statement    Statement
		depth, loops int
	}
	for language, text := range map[string]string{
		"c":      "int f() {\nwhile (x)\n\n// c\nif (y)\nreturn 1;\n}",
		"python": "def f():\n  while x:\n\n    # c\n    if y:\n      return 1\n",
		"java":   "void f() {\nwhile (x)\n\n// c\nif (y)\nreturn 1;\n}",
	} {
		var got []shape
		for _, line := range parse(t, language, text).Code[:4] {
			got = append(got, shape{line.Statement, line.Depth, line.Loops})
		}
		if want := []shape{{Definition, 0, 0}, {Loop, 1, 0}, {Branch, 2, 1}, {Return, 3, 1}}; !slices.Equal(got, want) {
			t.Errorf("%s: %v", language, got)
		}
	}
}

// tree-sitter's binding fails fatally if goroutines share a parser or a tree.
func TestParsesMayRunAtOnce(t *testing.T) {
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 50 {
				file, err := C.Parse("int main() { int a = 1 }")
				if err != nil || len(file.Missing) != 1 || file.Missing[0].Text != ";" {
					t.Errorf("got %+v, %v", file, err)
				}
			}
		})
	}
	group.Wait()
}
