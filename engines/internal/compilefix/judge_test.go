package compilefix_test

import (
	"strings"
	"testing"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/verify"
	"darn/engines/internal/compilefix"
	"darn/engines/internal/languages"
)

func TestOnlyHiddenErrorsAreForgiven(t *testing.T) {
	flags := []string{"-std=c99", "-Wno-error=implicit-function-declaration"}
	cc, err := compiler.Find(t.Context(), syntax.C, compiler.Options{Command: []string{"gcc"}, Flags: flags})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name, body string
		old, fresh string // the edit
		want       compilefix.Verdict
	}{
		{"mended", "int a = 1\nreturn a;", "1", "1;", compilefix.Accepted},
		{"untouched", "int a = 1\nreturn a;", "1", "2", compilefix.Rejected},
		{"hid a later name", "int a = 1\nreturn b;", "1", "1;", compilefix.Accepted},
		{"hid a link error", "int a = 1\nreturn prnt(a);", "1", "1;", compilefix.Accepted},
		{"reported once", "int a = z;\nreturn z;", "z", "0", compilefix.Accepted},
		{"writes an unknown name", "int a = ;\nreturn a;", "= ", "= b", compilefix.Rejected},
		{"makes an unknown call", "int a = 1;\nreturn b[a];", "b[a]", "b(a)", compilefix.Rejected},
		{"takes a declaration away", "int a = 1 b;\nreturn a;", "a = 1 ", "", compilefix.Rejected},
		{"opens a brace", "int a = 1;\nif (a) else a = 2;\nreturn a;", "else", "{", compilefix.Rejected},
		{"half of the mistakes", "int a = 1;\nreturn (a + 1 = 2) || (a - 1 = 3);", "= 2", "== 2", compilefix.Accepted},
	} {
		text := "int main() {\n" + c.body + "\n}\n"
		file, err := syntax.C.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		subject, err := verify.Examine(t.Context(), cc, "", file)
		if err != nil {
			t.Fatal(err)
		}
		at := strings.Index(text, c.old)
		edit := analysis.Edit{Span: analysis.Span{Start: at, End: at + len(c.old)}, Text: c.fresh}
		variants, err := subject.Build(t.Context(), []analysis.Edits{{edit}})
		if err != nil {
			t.Fatal(err)
		}
		got := compilefix.Judge(languages.Of(syntax.C).Fixes, subject, subject.Errors[0], variants[0])
		if got != c.want {
			t.Errorf("%s: verdict %d, not %d, for %+v", c.name, got, c.want, variants[0].Errors)
		}
	}
}
