package mutation

import (
	"os"
	"slices"
	"strings"
	"testing"

	"darn/analysis/syntax"
)

func study(t *testing.T, language *syntax.Language, text string) *Program {
	t.Helper()
	file, err := language.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	w, err := Shipped()
	if err != nil {
		t.Fatal(err)
	}
	p, err := Study(file, w)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Each case is a line, and then a template with what it must make of that line.
func TestTemplates(t *testing.T) {
	frames := map[*syntax.Language]string{
		syntax.C:      "int f(int a, int b, char *s) { int t = a * b; while (b) {\n@\nt++;\n} return t; }",
		syntax.Java:   "class A { int f(int a, int b) { while (b > 0) {\n@\n} return 0; } }",
		syntax.Python: "def f(a, b, s):\n  for c in s:\n    a += len(s)\n    @\n  return a\n",
	}
	for language, cases := range map[*syntax.Language][][3]string{
		syntax.C: {
			{"if (a < b) t = 0;", "operator", "if (a <= b) t = 0;"},
			{"if (a < b) t = 0;", "clause", "if (a < b && t != 0) t = 0;"},
			{"if (a || b || t) ;", "throughout", "if (a && b && t) ;"},
			{"t = a * 2;", "offset", "t = (a + 1) * 2;"},
			{"t = a + b / 2;", "regroup", "t = (a + b) / 2;"},
			{"t = a - b;", "swap", "t = b - a;"},
			{"t = a - b;", "unwrap", "t = a;"},
			{"t = 7;", "borrow", "t = a * b;"},
			{`scanf("%c", a);`, "conversion", `scanf("%d", a);`},
			{`scanf("%d", a);`, "wrap", `scanf("%d", &a);`},
			{"f(b, a, s);", "opening", "return f(b, a, s);"},
			{"b--;", "terminator", "s[b] = '\\0';\nb--;"},
			{"b--;", "jump", "b--;\nbreak;"},
			{"b--;", "mined", "scanf(\"%d\", &a);\nb--;"},
		},
		syntax.Java: {{"a = Math.min(a, b);", "word", "a = Math.max(a, b);"}, {"a = a + a;", "operand", "a = a + b;"}},
		syntax.Python: {
			{"print(a)", "indentation", "  print(a)"},
			{"b = a if c in s else 0", "negation", "    b = a if c not in s else 0"},
			{"s.pop()", "argument", "    s.pop(0)"},
			{"b = 1", "assignment", "    b = 1\n  a = 0"},
		},
	} {
		for _, c := range cases {
			text := strings.Replace(frames[language], "@", c[0], 1)
			want := strings.Replace(strings.Replace(frames[language], "    @", "@", 1), "@", c[2], 1)
			p := study(t, language, text)
			site := p.Site(p.File.CodeFrom(p.File.Lines.At(strings.Index(frames[language], "@"))))
			drafts, _ := site.Rehearse(p.weights.Rules)
			if !slices.ContainsFunc(drafts, func(d Draft) bool { return d.Source == c[1] && site.Edits(d).Apply(text) == want }) {
				t.Errorf("%s does not make %q of %q", c[1], c[2], c[0])
			}
		}
	}
}

func TestEveryTweakChangesSomethingEvenInBrokenCode(t *testing.T) {
	for _, path := range []string{"average.c", "pytest/median.py", "maven/src/main/java/Grades.java"} {
		whole, err := os.ReadFile("../../../../examples/" + path)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range []string{string(whole), strings.ReplaceAll(string(whole), "(", "\n("), strings.ReplaceAll(string(whole), ")", "")} {
			p := study(t, syntax.ForPath(path), text)
			for i := range p.File.Code {
				site, total := p.Site(i), 0.0
				tweaks := site.Tweaks()
				for _, d := range tweaks {
					if total += d.Chance; site.Edits(d).Apply(text) == text {
						t.Errorf("%s: %q changes nothing", path, site.Title(d))
					}
				}
				if total > 1 {
					t.Errorf("%s: the chances at code line %d come to %g", path, i, total)
				}
			}
		}
	}
}

func TestWordingNeverWritesATestsAnswer(t *testing.T) {
	p := study(t, syntax.Python, "print('Total', 'no')\nprint('yes')\n")
	for expected, want := range map[string]string{"Sum no": "print('Sum', 'no')", "Total yes": "", "Total 42": ""} {
		var got string
		if drafts := p.Site(0).Wordings(Compare("Total no", expected)); len(drafts) > 0 {
			got = syntax.Format(drafts[0].Tokens)
		}
		if got != want {
			t.Errorf("to print %q, got %q", expected, got)
		}
	}
}
