package site

import (
	"testing"

	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
)

func study(t *testing.T, text string) *Program {
	t.Helper()
	file, err := syntax.Python.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	program, err := Study(file)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func draft(side patch.Side, depth int, code string) Draft {
	return Draft{Place: patch.Place{Side: side, Depth: depth}, Tokens: syntax.Python.Lex(code)}
}

func TestADraftBecomesAPatch(t *testing.T) {
	const text = "if a:\r\n\tb = 1  # why\r\nc = 2\r\n"
	s := study(t, text).Site(1)
	for _, c := range []struct {
		draft       Draft
		title, want string
	}{
		{draft(patch.Instead, 1, "b = 3"), "Change to 'b = 3'", "if a:\r\n\tb = 3  # why\r\nc = 2\r\n"},
		{draft(patch.Instead, 0, "b = 1"), "Unindent 'b = 1'", "if a:\r\nb = 1  # why\r\nc = 2\r\n"},
		{draft(patch.Above, 1, "d()"), "Add 'd()' above", "if a:\r\n\td()\r\n\tb = 1  # why\r\nc = 2\r\n"},
		{draft(patch.Below, 0, "d()"), "Add 'd()' below", "if a:\r\n\tb = 1  # why\r\nd()\r\nc = 2\r\n"},
	} {
		p := s.Finish(s.Patch("test", c.draft))
		if got := p.Edits.Apply(text); got != c.want || p.Title != c.title {
			t.Errorf("%q gives %q", p.Title, got)
		}
	}
}

func TestKeysAreEqualForTheSameProgram(t *testing.T) {
	program := study(t, "if a:\n  b = 1\nc = 2\n")
	key := func(line int, d Draft) patch.Key { return program.Site(line).Patch("test", d).Key(program.File) }
	below := key(1, draft(patch.Below, 0, "d()"))
	if below != key(2, draft(patch.Above, 0, "d( )")) {
		t.Error("adding below a line differs from adding above the next")
	}
	if below == key(1, draft(patch.Below, 1, "d()")) || below == key(2, draft(patch.Instead, 0, "d()")) {
		t.Error("another depth, or another side, has the same key")
	}
}
