package luck

import (
	"strings"
	"testing"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/analysis/testrun"
	"darn/engines/internal/common/patch"
)

const program = "n = int(input())\nprint(n + 2)\n"

// runs reads outputs that spaces separate, where "!" is a crash and "~" a hang.
func runs(outputs string) (all []testrun.Behaviour) {
	for output := range strings.FieldsSeq(outputs) {
		all = append(all, testrun.Behaviour{Output: output, Crashed: output == "!", Late: output == "~"})
	}
	return all
}

// evidence gives patches that differ only in what they do.
func evidence(t *testing.T, outputs ...string) Evidence {
	t.Helper()
	file, err := syntax.Python.Parse(program)
	if err != nil {
		t.Fatal(err)
	}
	e := Evidence{File: file, Original: runs("3 6 7 8 9 10")}
	for _, want := range []string{"4", "6", "14", "18"} {
		report := testrun.TestReport{Exchange: testrun.Exchange{Want: want}}
		if want != "4" {
			report.Failure = "differs"
		}
		e.Outcomes = append(e.Outcomes, report)
	}
	at := strings.Index(program, "+")
	edits := analysis.Edits{{Span: analysis.Span{Start: at, End: at + 1}, Text: "*"}}
	for _, own := range outputs {
		e.Patches = append(e.Patches, patch.Patch{Edits: edits, Prior: 0.01})
		e.Patched = append(e.Patched, runs(own))
	}
	return e
}

const sensible = "2 8 10 12 14 16"

func TestEachFaultOfBehaviourIsMeasured(t *testing.T) {
	for name, outputs := range map[string]string{
		"newly crashes or hangs": "2 8 ! 12 ~ 16",
		"newly odd output":       "2 8 None 12 14.5 16",
		"depends less on input":  "4 6 6 6 6 6",
		"changes too little":     "3 6 7 8 9 16",
		"inputs disputed":        "2 8 10 12 14 17",
	} {
		rows := evidence(t, sensible, sensible, outputs).Measures()
		found := false
		for i, m := range rows[2] {
			found = found || m.Name == name && m.Value > rows[0][i].Value
		}
		if !found {
			t.Errorf("%q does not set %q apart: %v", name, outputs, rows[2])
		}
	}
}

func TestTheShippedHeadPrefersThePatchThatBehavesSensibly(t *testing.T) {
	head, err := Shipped()
	if err != nil {
		t.Fatal(err)
	}
	rows := evidence(t, sensible, sensible, "2 8 ! 12 ~ 16", "4 6 6 6 6 6", "2 8 None 12 None 16").Measures()
	if head.Network.Inputs() != len(rows[0]) {
		t.Fatalf("the head takes %d measures of %d", head.Network.Inputs(), len(rows[0]))
	}
	best := head.Chance(Values(rows[0]))
	if best < head.Floor {
		t.Errorf("the sensible patch is withheld, at %g", best)
	}
	for i, row := range rows[2:] {
		if chance := head.Chance(Values(row)); chance >= best {
			t.Errorf("lucky patch %d has the chance %g, and the sensible one %g", i, chance, best)
		}
	}
}

func TestWithoutRunsNothingIsHeldAgainstAPatch(t *testing.T) {
	e := evidence(t, sensible, "! ! !")
	e.Original, e.Patched = nil, nil
	for _, m := range e.Measures()[1] {
		if m.OfBehaviour && m.Value != 0 {
			t.Errorf("%q is %g", m.Name, m.Value)
		}
	}
}

func TestLinesThatNoTestRunsAreCounted(t *testing.T) {
	e := evidence(t, sensible)
	e.Outcomes = []testrun.TestReport{{Covered: map[int]bool{0: true, 1: false}}}
	if e.uncovered() == 0 {
		t.Error("a line that never ran was not counted")
	}
	e.Outcomes = append(e.Outcomes, testrun.TestReport{Covered: map[int]bool{0: false, 1: true}})
	if got := e.uncovered(); got != 0 {
		t.Errorf("every line ran, and yet the share is %g", got)
	}
}
