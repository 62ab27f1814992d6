package mutation_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"darn/analysis/syntax"
	"darn/engines/internal/languages"
	"darn/engines/internal/patching/mutation"
	"darn/engines/internal/patching/site"
)

func study(t *testing.T, language *syntax.Language, text string) *mutation.Mutator {
	t.Helper()
	file, err := language.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	w, err := mutation.Shipped()
	if err != nil {
		t.Fatal(err)
	}
	p, err := mutation.Study(file, languages.Of(language).Mutations, w)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Each case is a line, and then a template with what it must make of that line.
func TestTemplates(t *testing.T) {
	weights, err := mutation.Shipped()
	if err != nil {
		t.Fatal(err)
	}
	cpp := syntax.Named("cpp")
	frames := map[*syntax.Language]string{
		syntax.C:      "int f(int a, int b, char *s) { int t = a * b; while (b) {\n@\nt++;\n} return t; }",
		syntax.Java:   "class A { int f(int a, int b) { while (b > 0) {\n@\n} return 0; } }",
		cpp:           "#include <iomanip>\nusing namespace std; void f(int a, vector<int> v) { cout << a;\n@\n}",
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
		cpp: {
			{"cout << a;", "argument", "cout << a << endl;"},
			{"cout << a;", "argument", "cout << fixed << setprecision(2) << a;"},
			{`cout << a << " " << v[0];`, "argument", `cout << a << v[0];`},
			{`cout << a << endl;`, "argument", `cout << a << " ";`},
			{"cin >> a >> v[0];", "argument", "cin >> v[0] >> a;"},
			{`cout << "Sum";`, "conversion", `cout << "Sum\n";`},
			{"cout << a << endl;", "offset", "cout << a + 1 << endl;"},
			{"for (int k : v) k++;", "opening", "for (int &k : v) k++;"},
			{"a = v.front();", "word", "a = v.back();"},
			{`scanf("%d", &v[0]);`, "mined", "scanf(\"%d\", &a);\nscanf(\"%d\", &v[0]);"},
		},
		syntax.Java: {
			{"a = Math.min(a, b);", "word", "a = Math.max(a, b);"},
			{"a = a + a;", "operand", "a = a + b;"},
		},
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
			s := p.Site(p.File.CodeFrom(p.File.Lines.At(strings.Index(frames[language], "@"))))
			drafts, _ := s.Enumerate(weights.Rules)
			wanted := func(d site.Draft) bool { return d.Source == c[1] && s.Edits(d).Apply(text) == want }
			if !slices.ContainsFunc(drafts, wanted) {
				t.Errorf("%s does not make %q of %q", c[1], c[2], c[0])
			}
		}
	}
}

func TestEveryMutationChangesSomethingEvenInBrokenCode(t *testing.T) {
	for _, path := range []string{"average.c", "pytest/median.py", "maven/src/main/java/Grades.java"} {
		whole, err := os.ReadFile("../../../../examples/" + path)
		if err != nil {
			t.Fatal(err)
		}
		split := strings.ReplaceAll(string(whole), "(", "\n(")
		unclosed := strings.ReplaceAll(string(whole), ")", "")
		for _, text := range []string{string(whole), split, unclosed} {
			p := study(t, syntax.ForPath(path), text)
			for i := range p.File.Code {
				s := p.Site(i)
				total := 0.0
				for _, d := range s.Mutations() {
					total += d.Chance
					if s.Edits(d).Apply(text) == text {
						t.Errorf("%s: %q changes nothing", path, s.Title(d))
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
		drafts := p.Site(0).Wordings(mutation.Compare("Total no", expected))
		if len(drafts) > 0 {
			got = syntax.Format(drafts[0].Tokens)
		}
		if got != want {
			t.Errorf("to print %q, got %q", expected, got)
		}
	}
}

// A new language starts with no traits, and must not get another's code by default.
func TestALanguageGetsOnlyWhatItAsksFor(t *testing.T) {
	const text = "int f(int a, char *s) {\nif (s[0] == 'x') printf(\"%d\", g(a));\n}\n"
	file, err := syntax.C.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	written := func(language *mutation.Language) string {
		mutator, err := mutation.Study(file, language, nil)
		if err != nil {
			t.Fatal(err)
		}
		drafts, _ := mutator.Site(1).Enumerate(nil)
		var all strings.Builder
		for _, d := range drafts {
			all.WriteString(syntax.Format(d.Tokens) + "\n")
		}
		return all.String()
	}
	bare := written(&mutation.Language{})
	for code, language := range map[string]*mutation.Language{
		"return true": {HasBooleans: true},
		"else if":     {ElseTakesAnyStatement: true},
		"g(0, a)":     {FlexibleCalls: true},
		"return s":    {AssignsCollections: true},
		"a++":         {Increments: []string{"$1++;"}},
		"abs(a)":      {NumberWrappers: []string{"abs($0)"}},
		"' '":         {Characters: []string{"' '"}},
		`"%d\n"`:      {StringEndings: []string{`\n`}},
		" and ":       {Spellings: map[string]string{"&&": "and"}},
	} {
		if strings.Contains(bare, code) {
			t.Errorf("a language with no traits gets %q", code)
		}
		if !strings.Contains(written(language), code) {
			t.Errorf("a language that asks for %q does not get it", code)
		}
	}
}
