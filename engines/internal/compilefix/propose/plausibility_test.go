package propose_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/propose"
	"darn/engines/internal/languages"
)

var change = regexp.MustCompile(`«(.*)→(.*)»`)

// plausibilityOf returns what a proposer makes of the change that a program shows, beside some other suggestions.
func plausibilityOf(
	t *testing.T, language *syntax.Language, program string, others ...propose.Suggestion,
) propose.Plausibility {
	parts := change.FindStringSubmatch(program)
	at := strings.Index(program, "«")
	edits := propose.Replace(analysis.Span{Start: at, End: at + len(parts[1])}, parts[2])
	suggest := func(*propose.Problem) []propose.Suggestion { return append(others, propose.Suggest(edits, "", "")) }
	own := languages.Of(language).Fixes.Language
	own.Sources = []propose.Source{{Name: "new", Suggest: suggest}}
	proposer, err := propose.For(&own)
	if err != nil {
		t.Fatal(err)
	}
	proposer.Only = "new"
	file := parse(t, language, change.ReplaceAllString(program, "$1"))
	proposals := proposer.Propose(file, []compiler.Error{{At: at, Message: "something is wrong"}}, 0)
	i := slices.IndexFunc(proposals, func(p propose.Proposal) bool { return slices.Equal(p.Edits, edits) })
	return proposals[i].Plausibility
}

func TestAFixKeepsWhatItsAuthorWrote(t *testing.T) {
	for program, want := range map[string]propose.Plausibility{
		"print(«totl→total»)":                 propose.Plausible,
		"print(«Total→total»)":                propose.Plausible,
		"«my total→my_total» = 1":             propose.Plausible,
		`print(«hello there→"hello there"»)`:  propose.Plausible,
		"«else if→elif» x: pass":              propose.Plausible,
		"print(1«→,» 2)":                      propose.Plausible,
		"amount = 1\nprint(«balance→amount»)": propose.Implausible,
		"«deque→reduce»([])":                  propose.Implausible,
		"p = 1\n«np→p».zeros(3)":              propose.Implausible,
		"print(r«²→»)":                        propose.Implausible,
		"print(«–→»b)":                        propose.Implausible,
		"print(a« b→»)":                       propose.Implausible,
	} {
		if got := plausibilityOf(t, syntax.Python, program+"\n"); got != want {
			t.Errorf("%s is %d, not %d", program, got, want)
		}
	}
}

func TestStudentsDoPutOneCounterOrArrayForAnother(t *testing.T) {
	for statement, want := range map[string]propose.Plausibility{
		"return marks[«j→i»];":         propose.Swapping,
		"return «arr→marks»[i];":       propose.Swapping,
		"return i« 2→»;":               propose.Lossy,
		"return i > «j→i»;":            propose.Implausible,
		"return «total→i»;":            propose.Implausible,
		`return «get_int→printf»("");`: propose.Implausible,
	} {
		program := "int f(int marks[], int i) {\n" + statement + "\n}\n"
		if got := plausibilityOf(t, syntax.C, program); got != want {
			t.Errorf("%s is %d, not %d", statement, got, want)
		}
	}
}

func TestNothingIsPlausibleWhereNoFixIsSafe(t *testing.T) {
	noFix := propose.NoFix("A library is missing.", "Something is missing.")
	if got := plausibilityOf(t, syntax.Python, "print(«totl→total»)\n", noFix); got != propose.Implausible {
		t.Errorf("it is %d", got)
	}
}
