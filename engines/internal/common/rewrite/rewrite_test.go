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
		{"f(1, n);", 0, 2, 4, "", "f(n);"},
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

func TestASummarySaysWhatChangesWhere(t *testing.T) {
	const text = "a = 1\nif a:\n    b = 2\n    c = 3\nd = 4\n"
	file, err := syntax.Python.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	for after, want := range map[string]string{
		"a = 5\nif a:\n    b = 2\nd = 4\n":                                 "Change line 1 to 'a = 5'; remove line 4",
		"a = 1\nif a:\n    b = 2\nc = 3\nd = 4\n":                          "Change the indentation of line 4",
		"a = 1\nif a:\n    b = 6\n    f()\n    c = 3\nd = 4\n":             "Change line 3 to 'b = 6'; add 'f()' above line 4",
		"a = 1\nif a:\n    b = 2\n    c = 3\nif c:\n  f()\n  g()\nd = 4\n": "Add 3 lines at line 5",
	} {
		if got := For(file).Summary(analysis.Between(text, after)); got != want {
			t.Errorf("got %q, not %q", got, want)
		}
	}
}
