package compilefix

import (
	"strings"
	"testing"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/common/verify"
)

func TestOnlyHiddenErrorsAreForgiven(t *testing.T) {
	cc, err := compiler.Find(t.Context(), syntax.C, compiler.Options{Command: []string{"gcc"}, Flags: []string{"-std=c99", "-Wno-error=implicit-function-declaration"}})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name, body string
		old, fresh string // the edit
		want       verdict
	}{
		{"mended", "int a = 1\nreturn a;", "1", "1;", accepted},
		{"untouched", "int a = 1\nreturn a;", "1", "2", rejected},
		{"hid a later name", "int a = 1\nreturn b;", "1", "1;", accepted},
		{"hid a link error", "int a = 1\nreturn prnt(a);", "1", "1;", accepted},
		{"reported once", "int a = z;\nreturn z;", "z", "0", accepted},
		{"writes an unknown name", "int a = ;\nreturn a;", "= ", "= b", rejected},
		{"makes an unknown call", "int a = 1;\nreturn b[a];", "b[a]", "b(a)", rejected},
		{"takes a declaration away", "int a = 1 b;\nreturn a;", "a = 1 ", "", rejected},
		{"opens a brace", "int a = 1;\nif (a) else a = 2;\nreturn a;", "else", "{", rejected},
		{"half of a line's mistakes", "int a = 1;\nreturn (a + 1 = 2) || (a - 1 = 3);", "= 2", "== 2", accepted},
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
		outcomes, err := subject.Build(t.Context(), []analysis.Edits{{{Span: analysis.Span{Start: at, End: at + len(c.old)}, Text: c.fresh}}})
		if err != nil {
			t.Fatal(err)
		}
		if got := judge(subject, subject.Errors[0], outcomes[0]); got != c.want {
			t.Errorf("%s: verdict %d, not %d, for %+v", c.name, got, c.want, outcomes[0].Errors)
		}
	}
}
