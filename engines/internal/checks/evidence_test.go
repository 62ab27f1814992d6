package checks

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
)

var change = regexp.MustCompile(`(?s)«(.*?)→(.*?)»`)

// program puts an example in a function that has some variables to hand.
func program(language *syntax.Language, example string) string {
	outside, body, ok := strings.Cut(example, "§")
	if !ok {
		outside, body = "", example
	}
	switch language {
	case syntax.C:
		return "#include <ctype.h>\n#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n" + outside +
			"\nint main(void) {\nint n = rand(), i = 0, j = 0, sum = 0, a[10] = {0}; double x = 1; char c = 0, s[20] = \"\";\n" + body + "\nreturn 0;\n}\n"
	case syntax.Java:
		return "import java.util.*;\nclass Example {\n" + outside +
			"\nvoid run(int n, int i, int j, int sum, int[] a, double x, char c, String s, boolean ok, List<Integer> list, Scanner in) {\n" + body + "\n}\n}\n"
	}
	return outside + "def run(n, i, a, s):\n    " + strings.ReplaceAll(body, "\n", "\n    ") + "\n"
}

func findings(t *testing.T, c compiler.Compiler, language *syntax.Language, text, code string) []Finding {
	t.Helper()
	reports, err := c.Check(t.Context(), "", []string{text})
	if err != nil || len(reports[0].Errors) > 0 {
		t.Fatalf("it does not build: %v, %v\n%s", reports, err, text)
	}
	file, err := language.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	all, err := Find(file, reports[0].Warnings)
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(all, func(f Finding) bool { return f.Code != code })
}

func TestExamples(t *testing.T) {
	asSaved := map[string]func(string) string{
		"plain": func(text string) string { return text },
		"windows": func(text string) string {
			return analysis.ByteOrderMark + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\r\n")
		},
	}
	for _, language := range []*syntax.Language{syntax.C, syntax.Python, syntax.Java} {
		c, err := compiler.Find(t.Context(), language, compiler.Options{})
		if err != nil {
			t.Fatal(err)
		}
		defer c.Close()
		for _, check := range checks {
			for _, example := range check.examples(language) {
				for how, save := range asSaved {
					t.Run(language.Name+"/"+check.code+"/"+how, func(t *testing.T) {
						bad := save(program(language, change.ReplaceAllString(example, "$1")))
						good := save(program(language, change.ReplaceAllString(example, "$2")))
						if noise := findings(t, c, language, good, check.code); len(noise) > 0 {
							t.Errorf("%q draws %+v", example, noise)
						}
						if bad == good {
							return
						}
						got := findings(t, c, language, bad, check.code)
						if len(got) != 1 || len(got[0].Patches) == 0 || got[0].Patches[0].Edits.Apply(bad) != good {
							t.Errorf("%q draws %+v", example, got)
						} else if text := got[0].Message + got[0].Patches[0].Title; strings.Contains(text, "%!") || strings.ContainsAny(text, "\r\n") {
							t.Errorf("%q is told as %q", example, text)
						}
					})
				}
			}
		}
	}
}

func TestEveryCheckHasAFindingAndALookAlike(t *testing.T) {
	for _, c := range checks {
		all := slices.Concat(c.c, c.java, c.python, c.braces)
		if !slices.ContainsFunc(all, change.MatchString) || !slices.ContainsFunc(all, func(e string) bool { return !change.MatchString(e) }) {
			t.Errorf("%s lacks one", c.code)
		}
	}
}
