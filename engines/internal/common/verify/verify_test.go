package verify

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
)

// fakeCompiler finds an error at each word that starts with "bad", and at "absent" when it links.
// It asks to link any text that has a call and no error.
type fakeCompiler struct {
	failure       error
	checks, links atomic.Int32
}

func errorsAt(pattern, text string) (found []compiler.Error) {
	for _, at := range regexp.MustCompile(pattern).FindAllStringIndex(text, -1) {
		found = append(found, compiler.Error{At: at[0], Message: text[at[0]:at[1]]})
	}
	return found
}

func (c *fakeCompiler) Check(_ context.Context, _ string, texts []string) ([]compiler.Report, error) {
	c.checks.Add(1)
	reports := make([]compiler.Report, len(texts))
	for i, text := range texts {
		reports[i].Errors = errorsAt(`bad\w*`, text)
		reports[i].Unlinked = len(reports[i].Errors) == 0 && strings.Contains(text, "(")
	}
	return reports, c.failure
}

func (c *fakeCompiler) Link(_ context.Context, _, text string) ([]compiler.Error, error) {
	c.links.Add(1)
	return errorsAt("absent", text), c.failure
}

func (*fakeCompiler) Version() string { return "fake" }
func (*fakeCompiler) Close()          {}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func examine(t *testing.T, c compiler.Compiler, text string) *Subject {
	return must(Examine(t.Context(), c, "a.c", must(syntax.C.Parse(text))))
}

// replacing edits the first occurrence of some text.
func replacing(s *Subject, old, fresh string) analysis.Edits {
	at := strings.Index(s.File.Text, old)
	return analysis.Edits{{Span: analysis.Span{Start: at, End: at + len(old)}, Text: fresh}}
}

func offsets(errs []compiler.Error) (all []int) {
	for _, e := range errs {
		all = append(all, e.At)
	}
	return all
}

func TestErrorsAreMatchedAcrossAnEdit(t *testing.T) {
	for name, c := range map[string]struct {
		text, old, fresh string
		gone, come       []int // offsets in the text before and after
	}{
		"one is removed":               {"bad1;\nbad2;", "bad1", "x", []int{0}, nil},
		"one is brought":               {"x;\nbad1;", "x", "bad2", nil, []int{0}},
		"one becomes another":          {"bad1;", "1", "2", []int{0}, []int{0}},
		"lines are added above":        {"x;\nbad;", "x;", "x;\ny;\nz;", nil, nil},
		"one moves along its line":     {"x + bad;", "x + bad", "bad + x", nil, nil},
		"the first of twins goes":      {"bad + bad;", "bad", "x", []int{0}, nil},
		"the second of twins goes":     {"bad + bad;", " + bad", "", []int{6}, nil},
		"a twin comes on another line": {"x;\nbad;", "x", "bad", nil, []int{0}},
	} {
		s := examine(t, &fakeCompiler{}, c.text)
		got := must(s.Screen(t.Context(), []analysis.Edits{replacing(s, c.old, c.fresh)}))[0]
		if !slices.Equal(offsets(got.Gone), c.gone) || !slices.Equal(offsets(got.New), c.come) {
			t.Errorf("%s: gone %v, new %v", name, got.Gone, got.New)
		}
	}
}

func TestOneBatchIsScreenedAndOnlyTheDoubtfulAreLinked(t *testing.T) {
	c := &fakeCompiler{}
	s := examine(t, c, "bad;")
	var all []analysis.Edits
	for _, fresh := range []string{"x", "present()", "absent()", "bad2()"} {
		all = append(all, replacing(s, "bad", fresh))
	}

	c.checks.Store(0)
	if got := must(s.Harmless(t.Context(), all)); !slices.Equal(got, []bool{true, true, true, false}) {
		t.Errorf("harmless short of linking: %v", got)
	}
	if c.checks.Load() != 1 || c.links.Load() != 0 {
		t.Errorf("screening took %d checks and %d links", c.checks.Load(), c.links.Load())
	}

	for i, variant := range must(s.Build(t.Context(), all)) {
		if sound := i < 2; len(variant.Gone) != 1 || sound != (len(variant.New) == 0) {
			t.Errorf("%s: gone %v, new %v", variant.Text, variant.Gone, variant.New)
		}
	}
	if c.links.Load() != 2 {
		t.Errorf("building took %d links", c.links.Load())
	}
}

func TestAVariantBecomesTheNextSubject(t *testing.T) {
	s := examine(t, &fakeCompiler{}, "bad1;\nbad2;")
	first := must(s.Build(t.Context(), []analysis.Edits{replacing(s, "bad1", "x")}))[0]
	s = must(s.Next(first))
	second := must(s.Build(t.Context(), []analysis.Edits{replacing(s, "bad2", "y")}))[0]
	if second.Text != "x;\ny;" || !slices.Equal(offsets(second.Gone), []int{3}) || len(second.Errors) > 0 {
		t.Errorf("got %+v", second)
	}
}

func TestACompilersFailureApprovesNothing(t *testing.T) {
	c := &fakeCompiler{}
	s := examine(t, c, "bad;")
	all := []analysis.Edits{replacing(s, "bad", "f()")}
	screened := must(s.Screen(t.Context(), all))
	c.failure = errors.New("the compiler crashed")
	if harmless, err := s.Harmless(t.Context(), all); !errors.Is(err, c.failure) || slices.Contains(harmless, true) {
		t.Errorf("screening gave %v, %v", harmless, err)
	}
	if err := s.Confirm(t.Context(), screened); !errors.Is(err, c.failure) {
		t.Errorf("linking gave %v", err)
	}
}

func TestTheParserJudgesWhereThereIsNoCompiler(t *testing.T) {
	s := Parsed(must(syntax.C.Parse("int f(int a) {\n  return a + 1;\n}\n")))
	all := []analysis.Edits{replacing(s, "+", "-"), replacing(s, ";", ""), replacing(s, "+ 1", "+ ) 1")}
	if got := must(s.Harmless(t.Context(), all)); s.Compiled() || !slices.Equal(got, []bool{true, false, false}) {
		t.Errorf("harmless: %v", got)
	}
}

func TestGistDropsWhatAnEditElsewhereCanChange(t *testing.T) {
	for message, want := range map[string]string{
		"'cuont' undeclared; did you mean 'count'?":        "'cuont' undeclared",
		"expected ';' before 'return'":                     "expected ';'",
		"cannot find symbol; location: class A":            "cannot find symbol",
		"unterminated string literal (detected at line 3)": "unterminated string literal",
		"expected an indented block after 'if' on line 12": "expected an indented block after 'if'",
		"too few arguments to function 'f'":                "too few arguments to function 'f'",
	} {
		if got := Gist(compiler.Error{Message: message}); got != want {
			t.Errorf("the gist of %q is %q", message, got)
		}
	}
}
