package output

import (
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"darn/analysis"
	"darn/engines"
)

// The stored lines are never edited. Today's must have all that they have, and may have more.
func TestTheJSONKeepsVersionOne(t *testing.T) {
	const text = "a;\r\né b"
	end := analysis.Span{Start: len(text), End: len(text)}
	golden, err := os.ReadFile("testdata/version1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for i, r := range []Report{{
		Command: Check, Path: "a.c", Language: "c", Text: text, Lines: []engines.Line{{Number: 1, Score: 0.25}},
		Findings: []engines.Finding{{
			Kind: engines.Compile, Span: end, Message: "expected ';'", Code: "missing-semicolon",
			Explanation: "In plain words.", Feedback: "See week 2.", Link: "https://example.edu/2",
		}},
	}, {
		Command: Fix, Path: "a.c", Language: "c", Text: text,
		Trial: &engines.Trial{Outcomes: []engines.TestResult{
			{Name: "a.in"},
			{Name: "b.in", Failure: "it crashed", Flaky: true},
		}},
		Candidates: []engines.Candidate{{
			Title: "Insert ';'", Engine: "macer", Score: 0.5,
			Checked: engines.ByTests, Passes: "passes 2 of 2 examples",
			Edits: analysis.Edits{{Span: end, Text: ";"}},
		}},
	}, {
		Command: Check, Path: "absent.c", Error: errors.New("cannot read it"),
	}} {
		var line strings.Builder
		var old, fresh any
		stored := strings.Split(string(golden), "\n")[i]
		err := r.WriteJSON(&line)
		err = errors.Join(err, json.Unmarshal([]byte(line.String()), &fresh), json.Unmarshal([]byte(stored), &old))
		if err != nil || !holds(fresh, old) {
			t.Errorf("%v\n got %swant %s", err, line.String(), stored)
		}
	}
}

func TestTheJSONTellsAFillFromAMutation(t *testing.T) {
	r := Report{Command: Fix, Candidates: []engines.Candidate{{Engine: engines.AlphaRepair, Source: engines.Fill}}}
	var line strings.Builder
	err := r.WriteJSON(&line)
	if err != nil || !strings.Contains(line.String(), `"engine":"alpharepair","source":"fill"`) {
		t.Errorf("got %s, %v", line.String(), err)
	}
}

// holds reports whether one JSON value is another, with perhaps more fields.
func holds(fresh, old any) bool {
	same := reflect.TypeOf(fresh) == reflect.TypeOf(old)
	switch old := old.(type) {
	case map[string]any:
		for key, value := range old {
			same = same && holds(fresh.(map[string]any)[key], value)
		}
	case []any:
		same = same && len(fresh.([]any)) == len(old)
		for i, value := range old {
			same = same && holds(fresh.([]any)[i], value)
		}
	default:
		same = fresh == old
	}
	return same
}
