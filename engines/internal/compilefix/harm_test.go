package compilefix_test

import (
	"regexp"
	"strings"
	"testing"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/verify"
	"darn/engines/internal/compilefix"
	"darn/engines/internal/compilefix/propose"
	"darn/engines/internal/languages"
)

func TestAFixThatDrawsAMarkOrAWarningIsAGuess(t *testing.T) {
	cc, err := compiler.Find(t.Context(), syntax.C, compiler.Options{Command: []string{"gcc"}})
	if err != nil {
		t.Fatal(err)
	}
	change := regexp.MustCompile(`«(.*)→(.*)»`)
	for statement, wantGuess := range map[string]bool{
		`scanf("%d"« →, »&n);`:     false,
		`scanf("%d"« &→, »n);`:     true,
		`scanf("%d", n)«→;»`:       false, // the mark is not the fix's doing
		`int m; n = 2«→*»m;`:       false, // nor is this one
		`int m; n = «o→m»;`:        true,
		`if (n «=<→=» 3) k = 0;`:   true,
		`if (n == «y→'y'») n = 0;`: false,
		`if (n == «y→"y"») n = 0;`: true,
	} {
		program := "#include <stdio.h>\nint f(int n, int k) {\n" + statement + "\nreturn n;\n}\n"
		parts := change.FindStringSubmatch(program)
		at := strings.Index(program, "«")
		edits := propose.Replace(analysis.Span{Start: at, End: at + len(parts[1])}, parts[2])
		suggest := func(*propose.Problem) []propose.Suggestion {
			return []propose.Suggestion{propose.Suggest(edits, "", "").WithConfidence(0.95)}
		}
		repairer, err := languages.Of(syntax.C).Repairer()
		if err != nil {
			t.Fatal(err)
		}
		own := *repairer.Language
		own.Sources = []propose.Source{{Name: "new", Suggest: suggest}}
		repairer.Language = &own
		repairer.Only = "new"
		repairer.Guesses = true
		file, err := syntax.C.Parse(change.ReplaceAllString(program, "$1"))
		if err != nil {
			t.Fatal(err)
		}
		subject, err := verify.Examine(t.Context(), cc, "", file)
		if err != nil {
			t.Fatal(err)
		}
		fixes, err := repairer.Fixes(t.Context(), subject, 0, compilefix.Shown)
		if err != nil || len(fixes) != 1 || fixes[0].Guess != wantGuess {
			t.Errorf("%s gets %+v, %v", statement, fixes, err)
		}
	}
}
