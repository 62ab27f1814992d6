package engines

import (
	"fmt"
	"strings"
	"testing"

	"darn/analysis"
	"darn/engines/settings"
)

const summing = "n = int(input())\ntotal = 1\n# add up\nfor i in range(n):\n    total += i\nprint(total)\n"

// located words the location of some passing patches of summing. Each is a chance, and pairs of old and new text.
func located(t *testing.T, level settings.Level, patches map[float64][]string) string {
	var engine Engine
	t.Cleanup(engine.Close)
	p := must(engine.Open(t.Context(), Source{Language: "python", Text: summing}))
	p.reveal.Logic = level
	var passing []Candidate
	for chance, pairs := range patches {
		edits := analysis.Between(summing, strings.NewReplacer(pairs...).Replace(summing))
		passing = append(passing, Candidate{Title: "the code", Score: chance, Edits: edits})
	}
	trial := &Trial{Examples: 2, Outcomes: []TestResult{{}, {Failure: "wrong", Exchange: Exchange{Input: "4\n"}}}}
	var told []string
	for _, f := range p.locationFindings(location{places: must(p.likeliestPlaces(byScore(passing))), proven: true}, trial) {
		message, hasInput := strings.CutSuffix(f.Message, ` As it stands, it fails on the input "4".`)
		expect(t, "the failing input", hasInput, true)
		line := p.subject.File.Lines.At(f.Span.Start) + 1
		told = append(told, strings.TrimSpace(fmt.Sprintln(line, message, f.Explanation)))
	}
	return strings.Join(told, "\n")
}

func TestWhereRivalPatchesPutTheFault(t *testing.T) {
	const one = " A change on this line makes both tests pass."
	const two = " Changes on lines 2 and 4 together make both tests pass."
	start, stop := []string{"= 1", "= 0"}, []string{"range(n)", "range(n + 1)"}
	for want, patches := range map[string]map[float64][]string{
		"4" + one + " The loop stops one step early.": {0.4: start, 0.39: stop, 0.38: {"range(n)", "range(1 + n)"}},
		"4" + one + " The loop does not repeat as it should.": {
			0.4: stop, 0.39: {"range(n)", "range(1, n)"}, 0.38: {"range(n)", "range(n * n)"},
		},
		"2" + two + " The variable starts from the wrong value.\n4" + two + " The loop stops one step early.": {
			1: append(start, stop...),
		},
		"6 A change just above this line makes both tests pass. A statement is missing here.": {
			1: {"print(total)", "total -= 1\nprint(total)"},
		},
		"2" + one + " The variable starts from the wrong value.": {
			0.1: start, 0.9: {"int(", "float(", "= 1", "= 2", "range(n)", "[n]", "+=", "*=", "(total)", "(i)"},
		},
	} {
		if got := located(t, settings.Hint, patches); got != want {
			t.Errorf("got %q, not %q", got, want)
		}
	}
}

// At the level Location, nothing tells two patches of one line apart.
func TestALocationSaysNothingOfItsPatch(t *testing.T) {
	for _, fresh := range []string{"range(n + 1)", "range(17, n)", "sorted([n, total])"} {
		patches := map[float64][]string{1: {"range(n)", fresh}}
		if got := located(t, settings.Location, patches); got != "4 A change on this line makes both tests pass." {
			t.Errorf("%s gives %q", fresh, got)
		}
		expect(t, "a finding at the level Off", located(t, settings.Off, patches) != "", false)
	}
}

func TestAClaimSaysWhatWasChecked(t *testing.T) {
	made := TestResult{Exchange: Exchange{Made: true}}
	for want, trial := range map[string]Trial{
		"makes the test command pass":                {Outcomes: []TestResult{{}}},
		"makes the test pass":                        {Examples: 1, Outcomes: []TestResult{{}}},
		"lets the program finish without a crash":    {Examples: 1, Outcomes: []TestResult{{}}, uncompared: 1},
		"makes the program agree with the solutions": {Examples: 1, Outcomes: []TestResult{{}, made}},
	} {
		if got := trial.cure("s"); got != want {
			t.Errorf("got %q, not %q", got, want)
		}
	}
}
