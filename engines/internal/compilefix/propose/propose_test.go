package propose

import (
	"math/rand/v2"
	"slices"
	"testing"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
)

var programs = map[*syntax.Language]string{
	syntax.C:      "#include <stdio.h>\nint main() { /* a\nb */\n  int n = 1;\n\n  if (n) {\n    puts(\"é\"); // c\n  }\n  return f(n,\n 2);\n}\n",
	syntax.Python: "import sys\ndef f(n):\n    # c\n    if n:\n        return [n,\n  2]\n    print('é')\nf(1)\n",
	syntax.Java:   "import java.util.*;\nclass A {\n  int f(int n) {\n    String s = \"é\";\n    return n;\n  }\n}\n",
}

func parse(t *testing.T, language *syntax.Language, text string) *syntax.File {
	file, err := language.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAFingerprintOfEditsIsThatOfTheirResult(t *testing.T) {
	for language, text := range programs {
		file := parse(t, language, text)
		for _, token := range file.Tokens {
			for _, fresh := range []string{"", "x", "  " + token.Text, token.Text + "\n  y"} {
				edits := replace(token.Span, fresh)
				if got, want := patch.Fingerprint(file, edits), patch.Fingerprint(parse(t, language, edits.Apply(text)), nil); got != want {
					t.Fatalf("%q for %q:\n got %q\nwant %q", fresh, token.Text, got, want)
				}
			}
		}
	}
}

// Sources see half-typed code and errors in odd places. None may panic, or write edits that are out of order.
func TestSourcesSurviveAnyWreck(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	messages := []string{
		"'n' undeclared", "conflicting types for 'main'", "unterminated comment", "array size missing in 'n'", "expected ';'",
		"x.h: No such file or directory", "undefined reference to 'main'", "'EOF' undeclared", "NameError: name 'math' is not defined",
		"IndentationError: unexpected indent", "cannot find symbol; symbol: variable n", "variable n might not have been initialized",
		"class A is public, should be declared in a file named A.java; this file is B.java",
	}
	for _, language := range []*syntax.Language{syntax.C, syntax.Python, syntax.Java} {
		proposer, err := For(language)
		if err != nil {
			t.Fatal(err)
		}
		for range 200 {
			text := []rune(programs[language])
			for range 1 + random.IntN(3) {
				from := random.IntN(len(text) + 1)
				to := min(from+random.IntN(1<<random.IntN(8)), len(text))
				text = []rune(string(text[:from]) + []string{"", "", `"`, "'", "{", "}", "(", "“", "\n", "/*", " n"}[random.IntN(11)] + string(text[to:]))
			}
			file := parse(t, language, string(text))
			if len(file.Code) == 0 {
				continue
			}
			e := compiler.Error{At: random.IntN(len(file.Text) + 1), Message: messages[random.IntN(len(messages))], Phase: compiler.Phase(random.IntN(2))}
			for _, p := range proposer.Propose(file, []compiler.Error{e}, 0) {
				checkOrder(t, file, p)
			}
		}
	}
}

func TestANewSourceNeedsNoRefit(t *testing.T) {
	known := sources
	t.Cleanup(func() { sources = known })
	sources = append(slices.Clip(known), source{"new", func(s *scene) []idea {
		return []idea{{edits: replace(s.file.Tokens[s.token].Span, "novel"), evidence: [3]float32{1, 1, 1}}}
	}})
	proposer, err := For(syntax.C)
	if err != nil {
		t.Fatal(err)
	}
	file := parse(t, syntax.C, "int main() { return n; }\n")
	proposals := proposer.Propose(file, []compiler.Error{{At: 20, Message: "'n' undeclared"}}, 0)
	if !slices.ContainsFunc(proposals, func(p Proposal) bool { return p.Source == "new" && p.Probability > 0 }) {
		t.Errorf("it is not among %+v", proposals)
	}
}

func checkOrder(t *testing.T, file *syntax.File, p Proposal) {
	last := analysis.Span{}
	for _, edit := range p.Edits {
		if edit.Start < last.End || edit.End < edit.Start || edit.End > len(file.Text) {
			t.Fatalf("%s wrote %+v for %q", p.Source, p.Edits, file.Text)
		}
		last = edit.Span
	}
}
