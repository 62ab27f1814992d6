package alpharepair

import (
	"context"
	"slices"
	"strings"
	"testing"

	"darn/analysis/syntax"
	"darn/engines/internal/patching/site"
	"darn/models"
)

// reciter expects one text, however many lines that has.
type reciter struct {
	fakeModel
	text string
}

func (m *reciter) Read(_ context.Context, tree models.Tree) (readings []models.Reading, _ error) {
	m.lines = map[string]float64{m.text: 1}
	for _, branch := range tree.Branches {
		readings = append(readings, m.expect(strings.TrimLeft(string(branch), " \n")))
	}
	return readings, nil
}

func TestASpanIsAddedOrTakesThePlaceOfWholeStatements(t *testing.T) {
	const head, tail = "int f(int a, int b) {\r\n\t", "\treturn a;\r\n}\r\n"
	file, err := syntax.C.Parse(head + "a = b;\r\n\tb = 0;\r\n" + tail)
	if err != nil {
		t.Fatal(err)
	}
	program, err := site.Study(file)
	if err != nil {
		t.Fatal(err)
	}
	m := &reciter{text: "if (a < b) {\n        a = b;\n    }"}
	patches, err := Spans(t.Context(), m, symbols, program.Site(1), Beam{Width: 4, Steps: 50}, later())
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, p := range patches {
		got = append(got, p.Edits.Apply(file.Text))
	}
	const fill = "if (a < b) {\r\n\t\ta = b;\r\n\t}\r\n"
	want := []string{
		head + fill + "\ta = b;\r\n\tb = 0;\r\n" + tail,
		head + fill + "\tb = 0;\r\n" + tail,
		head + fill + tail,
		head + fill + "}\r\n",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
