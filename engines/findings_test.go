package engines

import (
	"context"
	"strings"
	"testing"

	"darn/engines/settings"
)

func TestAnExplanationAgreesWithTheBestFix(t *testing.T) {
	var engine Engine
	defer engine.Close()
	for _, c := range []struct {
		name, program string
		cause, hint   string // a part of each
		secret        string // what only the cause may say
	}{
		{"a.py", "total = 1\nif total = 0:\n    print(total)\n", "'=='", "compar", "=="},
		{"a.py", "total = 1\nprint(totl)\n", "misspelling of 'total'", "spelling", "total"},
		{"a.py", "total = 1\nprint(Total)\n", "'total'", "capitals", "'total'"},
		{"a.py", "a = 1\n    b = 2\nprint(a, b)\n", "indented too far", "line up", "too far"},
		{"a.c", inMain("    total = 2\n    total++;\n"), "';' is missing at the end of this line", "';'", "end of"},
		{"a.c", inMain("    int n = 2\n    total += n;\n"), "at the end of line 4", "line 4", "end of"},
		{"a.c", inMain("    printf(\"%d\", total;\n"), "after 'total'", "never closed", "total"},
		{"a.c", inMain("    for (int i = 0; i < 3, i++)\n        total += i;\n"), "three parts", "three parts", ";"},
	} {
		p, _ := withSlips(t, &engine, c.name, c.program)
		cause := p.Explain(t.Context())[0].Explanation
		p.reveal.Compile = settings.Hint
		hint := p.Explain(t.Context())[0].Explanation
		p.reveal.Compile = settings.Location
		place := p.Explain(t.Context())[0].Explanation
		tellsEnough := strings.Contains(cause, c.cause) && strings.Contains(hint, c.hint)
		if !tellsEnough || strings.Contains(hint, c.secret) || place != "" {
			t.Errorf("%s\ncause: %s\nhint: %s\nlocation: %s", c.program, cause, hint, place)
		}
	}
}

func TestACodeDoesNotBlameAMarkThatIsThere(t *testing.T) {
	var engine Engine
	defer engine.Close()
	for line, want := range map[string]string{
		"    puts(\"a\"));\n": "syntax",
		"    puts(\"a\"):\n":  "missing-semicolon",
	} {
		p, _ := withSlips(t, &engine, "a.c", inMain(line))
		if got := p.Explain(t.Context())[0]; got.Code != want || p.Errors()[0].Code != "missing-semicolon" {
			t.Errorf("%q is told %+v", line, got)
		}
	}
}

func TestAnExplanationAndTheFixesShareOneSearch(t *testing.T) {
	var engine Engine
	defer engine.Close()
	p, _ := withSlips(t, &engine, "a.c", misspelt)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if got := p.Explain(ended)[0]; got != p.Errors()[0] {
		t.Errorf("with no time to search, it is %+v", got)
	}
	if got := p.Explain(t.Context())[0]; got == p.Errors()[0] {
		t.Errorf("a search that was cut short is remembered: %+v", got)
	}
	if fixes, err := p.Fixes(ended, 0); err != nil || len(fixes) == 0 {
		t.Errorf("the fixes were searched for again: %v, %v", fixes, err)
	}
}
