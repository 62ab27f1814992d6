package propose

import (
	"math"
	"os"
	"strings"
	"testing"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/coursefixer"
)

// A fixer comes with a project and needs no trust. Whatever one holds, its edits are sound and its chances add up.
func FuzzFixer(f *testing.F) {
	stored, err := os.ReadFile("../../../testdata/fixer-version1.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(stored))
	for _, habits := range []string{
		`"weights": {"none": 1e308, "other | none": 1e308}`,
		`"rules": [{"steps": [{"delete": ["n"], "insert": ["/**/"]}, {"insert": [")"], "before": [";"]}]}]`,
		`"rules": [{"line": "int a;\nint b;"}]`, `"rules": [{"import": " "}, {"line": "\""}]`,
	} {
		f.Add(`{"version": 1, "languages": {"c": {` + habits + `}}}`)
	}
	file, err := syntax.C.Parse("#include <stdio.h>\nint f(int n) {\n  if n > n then n++;\n}\n")
	if err != nil {
		f.Fatal(err)
	}
	errs := []compiler.Error{{At: strings.Index(file.Text, "then")}}
	f.Fuzz(func(t *testing.T, text string) {
		fixer, err := coursefixer.Load([]byte(text))
		if err != nil {
			return
		}
		habits, total := fixer.Languages["c"], 0.0
		proposals, options := newScene(file, errs, 0, nil).widen(nil, []float64{1}, habits.Rules)
		for _, p := range proposals {
			checkOrder(t, file, p)
			if strings.Count(p.Edits.Apply(file.Text), "\n") > 1+strings.Count(file.Text, "\n") {
				t.Errorf("%q adds several lines", p.Title)
			}
		}
		for _, chance := range habits.Probabilities(options) {
			total += chance
		}
		if math.IsNaN(total) || math.Abs(total-1) > 1e-6 {
			t.Errorf("the chances add up to %v", total)
		}
	})
}
