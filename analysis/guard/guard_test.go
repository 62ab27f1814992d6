package guard

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"darn/analysis"
	"darn/analysis/syntax"
)

// marked matches a patch in a program of testdata/patches.txtar, which explains the form.
var marked = regexp.MustCompile(`(?s)«([-+])(.*?)→(.*?)»`)

type sample struct {
	edits analysis.Edits
	fair  bool
}

// unmark returns a program without its marks, and the patches that they stand for.
func unmark(text string) (plain string, samples []sample) {
	at := 0
	for _, m := range marked.FindAllStringSubmatchIndex(text, -1) {
		plain += text[at:m[0]]
		span := analysis.Span{Start: len(plain), End: len(plain) + m[5] - m[4]}
		for with := range strings.SplitSeq(text[m[6]:m[7]], "¦") {
			samples = append(samples, sample{analysis.Edits{{Span: span, Text: with}}, text[m[2]] == '+'})
		}
		plain += text[m[4]:m[5]]
		at = m[1]
	}
	return plain + text[at:], samples
}

func testsOf(words []string) (tests Tests) {
	for _, w := range words {
		if input, answer, ok := strings.Cut(strings.ReplaceAll(w, "_", " "), "="); ok {
			tests.Examples = append(tests.Examples, Example{input, answer})
		}
	}
	tests.ByStatus = tests.Examples == nil
	return tests
}

func study(t *testing.T, name, text string, tests Tests) *Guard {
	t.Helper()
	file, err := syntax.ForPath(name).Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	g, err := New(file, tests)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestOnlyFairPatchesAreAllowed(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/patches.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range archive.Files {
		words := strings.Fields(f.Name)
		clean := string(f.Data)
		windows := analysis.ByteOrderMark + strings.ReplaceAll(strings.TrimSuffix(clean, "\n"), "\n", "\r\n")
		for form, text := range map[string]string{"clean": clean, "windows": windows} {
			text, samples := unmark(text)
			g := study(t, words[0], text, testsOf(words[1:]))
			for _, s := range samples {
				edit, whole := s.edits[0], s.edits.Apply(text)
				if byEdits, byText := g.Allows(s.edits), g.AllowsText(whole); byEdits != s.fair || byText != s.fair {
					t.Errorf("%s (%s), line %d, %q → %q: allowed as edits %v, and as a text %v", words[0], form,
						g.file.Lines.At(edit.Start)+1, text[edit.Start:edit.End], edit.Text, byEdits, byText)
				}
			}
		}
	}
}

func TestAnUntestedPatchKeepsOffAssertionsAlone(t *testing.T) {
	text, samples := unmark("def f(n):\n    '''\n    >>> f(1)\n    «-2→3»\n    '''\n    return «+n→7»\n" +
		"def test_f():\n    got = f(«+1→2»)\n    assert got «-==→!=» 2\n")
	g := study(t, "a.py", text, Tests{})
	for _, s := range samples {
		if g.KeepsAssertions(s.edits) != s.fair {
			t.Errorf("%v: got %v", s.edits, !s.fair)
		}
	}
}

func TestASolutionsConstantsMayBeBorrowed(t *testing.T) {
	text, samples := unmark("m = int(input())\nprint(30 if m == 4«-→ or m == 11» else 31)\n")
	g := study(t, "a.py", text, testsOf([]string{"11=30", "1=31"}))
	g.Trust("def days(m):\n    return 30 + m % 2\nassert days(11) == 30\n")
	if g.Allows(samples[0].edits) {
		t.Error("a constant of a solution's test was allowed")
	}
	g.Trust("print(30 if int(input()) in (4, 6, 9, 11) else 31)\n")
	if !g.Allows(samples[0].edits) {
		t.Error("a solution's constant was refused")
	}
}

func TestTheLinesOfTestsAreListed(t *testing.T) {
	g := study(t, "a.py", "def f(n):\n    return n\ngot = f(1)\nassert got == 2\n", Tests{ByStatus: true})
	if lines := g.TestLines(); !slices.Equal(lines, []int{2, 3}) {
		t.Errorf("got %v", lines)
	}
}
