package alpharepair

import (
	"slices"
	"strings"
	"testing"

	"darn/analysis/syntax"
	"darn/engines/internal/patching/site"
)

var (
	symbols = Language{And: "&&", Or: "||"}
	words   = Language{And: "and", Or: "or", AnyMember: true}
)

func TestMasks(t *testing.T) {
	for _, c := range []struct {
		language *syntax.Language
		traits   Language
		text     string
		wanted   []string
	}{
		{syntax.C, symbols, "int g(int a, int b, int n) {\nif (f(a, b) < n)\nreturn 0; }", []string{
			"line: _", "new line: _", "prefix: if (f(a, _", "suffix: _ < n)", "callee: if (_(a, b) < n)",
			"arguments: if (f(_) < n)", "argument: if (f(a, _) < n)", "added argument: if (f(a, b, _) < n)",
			"condition: if (_)", "added clause: if (f(a, b) < n && _)", "operator: if (f(a, b) _ n)",
		}},
		{syntax.Java, symbols, "class A { void g(int n) {\nfor (int a = 0; a < n; a++) {}\n} }", []string{
			"condition: for (int a = 0; _; a++) { }",
		}},
		{syntax.Python, words, "def g(a, n):\n    while a.count(n):\n        pass\n", []string{
			"condition: while _:", "added clause: while a.count(n) or _:", "callee: while a._(n):",
		}},
	} {
		file, err := c.language.Parse(c.text)
		if err != nil {
			t.Fatal(err)
		}
		program, err := site.Study(file)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		line := program.Site(1)
		for _, m := range masksOf(line, c.traits) {
			prefix, suffix := m.prefix(line), m.suffix(line)
			got = append(got, m.name+": "+syntax.Format(slices.Concat(prefix, syntax.C.Lex("_"), suffix)))
		}
		for _, want := range c.wanted {
			if !slices.Contains(got, want) {
				t.Errorf("%s has no %q among\n%s", c.text, want, strings.Join(got, "\n"))
			}
		}
	}
}
