package macer

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math"
	"strings"
	"testing"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/models/weights"
)

// program puts a line inside main, as its fourth line of code.
func program(t testing.TB, line string) *syntax.File {
	const head = "struct s { int m; } v;\nint twice(int n);\nint main() { int i, a[3]; float x;\n"
	file, err := syntax.C.Parse(head + line + "\nreturn 0;\n}")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAbstraction(t *testing.T) {
	file := program(t, `printf("Sum: %.2f\n", x + a[i] * twice(n) - v.m + 1.5 + 'c');`)
	want := `printf ( " %f \n " , VAR:float + VAR:int* [ VAR:int ] * ` +
		`CALL ( INVALID ) - VAR:struct . MEMBER + FLOAT + CHAR ) ;`
	got := strings.Join(abstracts(shown(Language{}.piecesOf(file, file.Code[3]))), " ")
	if got != want {
		t.Errorf("got %s", got)
	}
}

func TestErrorIDs(t *testing.T) {
	for message, want := range map[string]string{
		"expected ')' before 'printf'": "expected ')'",
		"expected '}'":                 "expected '}'",
		"'j' undeclared (first use in this function); did you mean?": "_ undeclared",
		"too few arguments, expected 2, have 1":                      "too few arguments, expected _, have _",
	} {
		if got := ErrorID(message); got != want {
			t.Errorf("%q is %q", message, got)
		}
	}
}

func TestMining(t *testing.T) {
	for _, c := range []struct{ broken, fixed, want string }{
		{"i = 1", "i = 1;", "[{[] [;]}]"},
		{"x = j;", "x = i;", "[{[INVALID] [VAR:int]}]"},
		{"if (i + 1 = 2 || i - 1 = 3) {}", "if (i + 1 == 2 || i - 1 == 3) {}", "[{[=] [==]}]"},
		{`printf("hi %d, i);`, `printf("hi %d", i);`, `[{[] ["]}]`},
		{`puts("old")`, `puts("new words");`, "[{[] [;]}]"},
	} {
		broken := program(t, c.broken)
		mined, ok := Language{}.Mine(broken, program(t, c.fixed), compiler.Error{At: broken.Code[3].Span().Start})
		if got := fmt.Sprint(mined.Steps); !ok || got != c.want {
			t.Errorf("%s: got %s, %v", c.broken, got, ok)
		}
	}
}

func TestProposalsAreADistributionLedByTheLikelyFix(t *testing.T) {
	w, err := Load(weights.MACERForC)
	if err != nil {
		t.Fatal(err)
	}
	file := program(t, "i = a[0]")
	// No compiler words it like this, so the line's own features must find the class.
	e := compiler.Error{At: file.Code[3].Span().End, Message: "a statement wants its ending"}
	proposals := w.Propose(Language{}, file, e, math.MaxInt)
	total := 0.0
	for _, p := range proposals {
		total += p.Prior
	}
	if title := proposals[0].Title; title != "Insert ';' after ']'" || math.Abs(total-1) > 0.01 {
		t.Errorf("the first is %q, and they add up to %v", title, total)
	}
}

func TestWeightsForOtherFeaturesAreRefused(t *testing.T) {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	fmt.Fprint(w, `{"fit": "macer-features0"}`)
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(zipped.Bytes()); err == nil || !strings.Contains(err.Error(), "refit") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkPropose(b *testing.B) {
	w, _ := Load(weights.MACERForC)
	file := program(b, `for (i = 0; i < 3; i++) printf("%d %f", a[i] x);`)
	e := compiler.Error{At: file.Code[3].Span().End - 3, Message: "expected ')' before 'x'"}
	for b.Loop() {
		w.Propose(Language{}, file, e, 32)
	}
}
