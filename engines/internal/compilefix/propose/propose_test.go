package propose_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/compilefix/propose"
	"darn/engines/internal/languages"
)

var programs = map[*syntax.Language]string{
	syntax.C: "#include <stdio.h>\nint main() { /* a\nb */\n  int n = 1;\n\n" +
		"  if (n) {\n    puts(\"é\"); // c\n  }\n  return f(n,\n 2);\n}\n",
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
				edits := propose.Replace(token.Span, fresh)
				got := patch.Fingerprint(file, edits)
				want := patch.Fingerprint(parse(t, language, edits.Apply(text)), nil)
				if got != want {
					t.Fatalf("%q for %q:\n got %q\nwant %q", fresh, token.Text, got, want)
				}
			}
		}
	}
}

// Sources see half-typed code and errors in odd places. None may panic, or write edits that are out of order.
func TestSourcesSurviveAnyWreck(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	debris := []string{"", "", `"`, "'", "{", "}", "(", "“", "\n", "/*", " n"}
	messages := []string{
		"'n' undeclared", "conflicting types for 'main'", "unterminated comment",
		"array size missing in 'n'", "expected ';'",
		"x.h: No such file or directory", "undefined reference to 'main'", "'EOF' undeclared",
		"NameError: name 'math' is not defined",
		"IndentationError: unexpected indent", "cannot find symbol; symbol: variable n",
		"variable n might not have been initialized",
		"class A is public, should be declared in a file named A.java; this file is B.java",
	}
	for _, language := range []*syntax.Language{syntax.C, syntax.Python, syntax.Java} {
		proposer, err := propose.For(&languages.Of(language).Fixes.Language)
		if err != nil {
			t.Fatal(err)
		}
		for range 200 {
			text := []rune(programs[language])
			for range 1 + random.IntN(3) {
				from := random.IntN(len(text) + 1)
				to := min(from+random.IntN(1<<random.IntN(8)), len(text))
				text = []rune(string(text[:from]) + debris[random.IntN(len(debris))] + string(text[to:]))
			}
			file := parse(t, language, string(text))
			if len(file.Code) == 0 {
				continue
			}
			e := compiler.Error{
				At:      random.IntN(len(file.Text) + 1),
				Message: messages[random.IntN(len(messages))],
				Phase:   compiler.Phase(random.IntN(2)),
			}
			for _, p := range proposer.Propose(file, []compiler.Error{e}, 0) {
				checkOrder(t, file, p.Patch)
			}
		}
	}
}

// proposeWith returns what a language proposes for an unknown name once it has one more source.
func proposeWith(t *testing.T, language propose.Language, confidence float64) []propose.Proposal {
	novel := func(p *propose.Problem) []propose.Suggestion {
		edits, title := p.ReplaceTokens(p.Token, 1, "novel")
		return []propose.Suggestion{propose.Suggest(edits, title, "", 1, 1, 1).WithConfidence(confidence)}
	}
	language.Sources = append(slices.Clip(language.Sources), propose.Source{Name: "new", Suggest: novel})
	proposer, err := propose.For(&language)
	if err != nil {
		t.Fatal(err)
	}
	file := parse(t, syntax.C, "int main() { return n; }\n")
	return proposer.Propose(file, []compiler.Error{{At: 20, Message: "'n' undeclared"}}, 0)
}

func TestANewSourceNeedsNoRefit(t *testing.T) {
	for _, language := range []propose.Language{languages.Of(syntax.C).Fixes.Language, {}} {
		proposals := proposeWith(t, language, 0)
		isNew := func(p propose.Proposal) bool { return p.Origin.Generator == "new" && p.Prior > 0 }
		if !slices.ContainsFunc(proposals, isNew) {
			t.Errorf("it is not among %+v", proposals)
		}
	}
}

func TestAStatedConfidenceIsKeptAndTheRestMakeRoom(t *testing.T) {
	proposals := proposeWith(t, languages.Of(syntax.C).Fixes.Language, 0.8)
	total := 0.0
	for _, p := range proposals {
		total += p.Prior
	}
	if first := proposals[0]; first.Origin.Generator != "new" || math.Abs(first.Prior-0.8) > 1e-9 || total > 1 {
		t.Errorf("the first is %+v, and they add up to %v", first, total)
	}
}

func checkOrder(t *testing.T, file *syntax.File, p patch.Patch) {
	last := analysis.Span{}
	for _, edit := range p.Edits {
		if edit.Start < last.End || edit.End < edit.Start || edit.End > len(file.Text) {
			t.Fatalf("%s wrote %+v for %q", p.Origin.Generator, p.Edits, file.Text)
		}
		last = edit.Span
	}
}
