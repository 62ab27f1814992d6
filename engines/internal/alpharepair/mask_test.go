package alpharepair

import (
	"slices"
	"strings"
	"testing"

	"darn/analysis/syntax"
)

func TestMasks(t *testing.T) {
	for line, wanted := range map[string][]string{
		"if (f(a, b) < n)": {
			"line: _", "new line: _", "prefix: if (f(a, _", "suffix: _ < n)", "callee: if (_(a, b) < n)",
			"arguments: if (f(_) < n)", "argument: if (f(a, _) < n)", "added argument: if (f(a, b, _) < n)",
			"condition: if (_)", "added clause: if (f(a, b) < n && _)", "operator: if (f(a, b) <= n)",
			"operand: if (f(a, n) < n)", "off by one: if (f(a, b) < n - 1)", "prefix word: else if (f(a, b) < n)",
		},
		"for (a = 0; a < n; a++);": {"condition: for (a = 0; _; a++);", "removal: for (a = 0; a < n; a++)", "operand: for (a = 1; a < n; a++);"},
		"while (a || b || n) {}":   {"operator: while (a && b && n) { }"},
		`scanf("%c", n);`:          {`conversion: scanf("%d", n);`, `prefix word: scanf("%c", &n);`, "removal: "},
	} {
		file, err := syntax.C.Parse("int g(int a, int b, int n) {\n" + line + "\nreturn 0; }")
		if err != nil {
			t.Fatal(err)
		}
		s := &search{file: file, line: file.Code[1]}
		var got []string
		for _, m := range s.masks() {
			prefix, suffix := s.kept(m)
			fills := m.choices
			if fills == nil {
				fills = []string{m.lead + " _"}
			}
			for _, fill := range fills {
				got = append(got, m.name+": "+syntax.Format(slices.Concat(prefix, syntax.C.Lex(fill), suffix)))
			}
		}
		for _, want := range wanted {
			if !slices.Contains(got, want) {
				t.Errorf("%s has no %q among\n%s", line, want, strings.Join(got, "\n"))
			}
		}
	}
}
