package propose_test

import (
	"math"
	"os"
	"strings"
	"testing"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/coursefixer"
	"darn/engines/internal/compilefix/propose"
)

// A fixer comes with a project and needs no trust. Whatever one holds, its edits are sound and its chances add up.
func FuzzFixer(f *testing.F) {
	stored, err := os.ReadFile("../../../testdata/fixer-version1.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(stored))
	for _, model := range []string{
		`"weights": {"none": 1e308, "other | none": 1e308}`,
		`"rules": [{"steps": [{"delete": ["n"], "insert": ["/**/"]}, {"insert": [")"], "before": [";"]}]}]`,
		`"rules": [{"line": "int a;\nint b;"}]`, `"rules": [{"import": " "}, {"line": "\""}]`,
	} {
		f.Add(`{"version": 1, "languages": {"c": {` + model + `}}}`)
	}
	file, err := syntax.C.Parse("#include <stdio.h>\nint f(int n) {\n  if n > n then n++;\n}\n")
	if err != nil {
		f.Fatal(err)
	}
	errs := []compiler.Error{{At: strings.Index(file.Text, "then")}}
	proposer, err := propose.For(&propose.Language{})
	if err != nil {
		f.Fatal(err)
	}
	proposer.Only = propose.Course
	f.Fuzz(func(t *testing.T, text string) {
		fixer, err := coursefixer.Load([]byte(text))
		if err != nil {
			return
		}
		proposer.Course = new(fixer.Languages["c"])
		for _, p := range proposer.Propose(file, errs, 0) {
			checkOrder(t, file, p.Patch)
			if strings.Count(p.Edits.Apply(file.Text), "\n") > 1+strings.Count(file.Text, "\n") {
				t.Errorf("%q adds several lines", p.Title)
			}
		}
		total := 0.0
		options := proposer.CourseOptions(file, errs, file, proposer.Course.Rules)
		for _, chance := range proposer.Course.Probabilities(options) {
			total += chance
		}
		if math.IsNaN(total) || math.Abs(total-1) > 1e-6 {
			t.Errorf("the chances add up to %v", total)
		}
	})
}
