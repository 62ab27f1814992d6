package rewrite

import (
	"testing"

	"darn/analysis"
	"darn/analysis/syntax"
)

func TestEditsTouchOnlyWhatTheyMust(t *testing.T) {
	for _, c := range []struct {
		text     string
		line     int
		from, to int
		insert   string
		want     string
	}{
		{"x = 1  // one\r\n", 0, 3, 3, ";", "x = 1;  // one\r\n"},
		{"x = f(a b);", 0, 5, 5, ",", "x = f(a, b);"},
		{"x = f(a, );", 0, 6, 6, "b", "x = f(a, b);"},
		{"x = a[n];", 0, 5, 5, "- 1", "x = a[n - 1];"},
		{"x = f(a,b);", 0, 6, 7, "c", "x = f(a,c);"},
		{"x=a[n];", 0, 5, 5, "- 1", "x=a[n-1];"},
		{"for(i=0;;)", 0, 2, 2, "int", "for(int i=0;;)"},
		{"x=a+b;", 0, 4, 4, "+", "x=a+ +b;"},
		{"\tint x = 1;", 0, 0, 1, "", "\tx = 1;"},
		{"x = a + b;", 0, 3, 5, "", "x = a;"},
		{"x = a /* why */ + b + c;", 0, 2, 4, "", "x = /* why */b + c;"},
		{"a();\n  b();\nc();", 1, 0, 4, "", "a();\nc();"},
		{"  b(); // kept\n", 0, 0, 4, "", "   // kept\n"},
		{"\tif (a) {\r\n\t\tb(); // c\r\n", 1, 4, 4, "}", "\tif (a) {\r\n\t\tb(); // c\r\n\t}\r\n"},
		{"{\nb(); /* runs\non */", 1, 4, 4, "}", "{\nb();\n} /* runs\non */"},
		{"if (a) { b();", 0, 9, 9, "}", "if (a) { b(); }"},
	} {
		file, err := syntax.C.Parse(c.text)
		if err != nil {
			t.Fatal(err)
		}
		changes := []Change{{From: c.from, To: c.to, Insert: syntax.C.Lex(c.insert)}}
		if got := For(file).Edits(file.Code[c.line].Tokens, changes).Apply(c.text); got != c.want {
			t.Errorf("%q became %q, not %q", c.text, got, c.want)
		}
	}
}

func TestANewFirstLineFollowsTheByteOrderMark(t *testing.T) {
	file, err := syntax.C.Parse("\uFEFFint b;\r\n")
	if err != nil {
		t.Fatal(err)
	}
	edit := For(file).LineBefore(file.Tokens, "", "int a;")
	if got := (analysis.Edits{edit}).Apply(file.Text); got != "\uFEFFint a;\r\nint b;\r\n" {
		t.Errorf("got %q", got)
	}
}
