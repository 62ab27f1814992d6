package engines

import (
	"errors"
	"strings"
	"testing"

	"darn/analysis"
	"darn/engines/settings"
)

func TestStagesKeepTheirOrderAndDropRepeats(t *testing.T) {
	var engine Engine
	defer engine.Close()
	const text = "int n = 0;\n"
	p, err := engine.Open(t.Context(), Source{Language: "c", Text: text, Request: settings.Request{Restricted: true}})
	if err != nil {
		t.Fatal(err)
	}
	zero := analysis.Span{Start: strings.Index(text, "0"), End: strings.Index(text, ";")}
	giving := func(values ...string) Stage[Candidate] {
		return func([]Candidate) (found []Candidate, _ error) {
			for _, value := range values {
				found = append(found, Candidate{Title: value, Edits: analysis.Edits{{Span: zero, Text: value}}})
			}
			return found, nil
		}
	}
	type stages = Stages[Candidate]
	errBroken := errors.New("the stage failed")
	failing := func([]Candidate) ([]Candidate, error) { return nil, errBroken }
	for name, c := range map[string]struct {
		stages stages
		want   string
		err    error
	}{
		"order":   {stages{Guesses: giving("3"), MarkPatches: giving("2"), CompileFixes: giving("1")}, "123", nil},
		"repeats": {stages{MarkPatches: giving("1"), Guesses: giving(" 1 ", "2")}, "12", nil},
		"enough":  {stages{MarkPatches: giving("1"), Guesses: failing, Enough: 1}, "1", nil},
		"failure": {stages{MarkPatches: giving("1"), Guesses: failing, Enough: 2}, "1", errBroken},
	} {
		found, err := c.stages.Gather(p)
		got := ""
		for _, candidate := range found {
			got += candidate.Title
		}
		if got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}
