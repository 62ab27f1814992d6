package engines

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"darn/engines/internal/compilefix"
)

var slipMark = regexp.MustCompile(`(?s)«(.*?)→(.*?)»`)

// withSlips opens a program in which «bad→good» marks each mistake, and returns its mended text too.
func withSlips(t *testing.T, engine *Engine, name, program string) (p *Program, good string) {
	t.Helper()
	source := Source{Path: filepath.Join(t.TempDir(), name), Text: slipMark.ReplaceAllString(program, "$1")}
	p, err := engine.Open(t.Context(), source)
	if err != nil || p.CompilerTrouble != nil {
		t.Fatal(err, p)
	}
	return p, slipMark.ReplaceAllString(program, "$2")
}

// numbered repeats some lines, with the count so far in place of each "#".
func numbered(times int, lines string) string {
	var out strings.Builder
	for i := range times {
		out.WriteString(strings.ReplaceAll(lines, "#", fmt.Sprint(i+1)))
	}
	return out.String()
}

func inMain(body string) string {
	return "#include <stdio.h>\nint main(void) {\n    int total = 0;\n" + body + "    return total;\n}\n"
}

func TestAnyNumberOfErrorsIsMended(t *testing.T) {
	var engine Engine
	defer engine.Close()
	for _, c := range []struct{ name, program, title string }{
		{"hidden.c", inMain(numbered(12, "    total = total + #«→;»\n") + "    total++;\n"), "Insert ';' in 12 places"},
		{"colons.py", "n = 3\n" + numbered(60, "if n > #«→:»\n    print(n)\n"), "Insert ':' in 60 places"},
		{"stray.py", "n = 3\n" + numbered(6, "print(n + #)«)→»\n"), "Remove ')' in 6 places"},
		{
			"mixed.py",
			"total = 0\n" + numbered(6, "for i in range(#)«→:»\n    total += i\nprint(total«→)»\n") +
				"print(«totl→total»)\n",
			"Insert ",
		},
		{
			"Limit.java",
			"class Limit {\n    void count(int n) {\n" + numbered(55, "        n += #«→;»\n") +
				"        n = Math.abs(n«→)»;\n    }\n}\n",
			"Insert ';' in 55 places; Insert ')'",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			p, good := withSlips(t, &engine, c.name, c.program)
			answer, err := p.Fix(t.Context(), FixRequest{Line: AnyLine, Top: 3, Budget: time.Hour})
			if err != nil || !answer.Writable() || answer.Faulty {
				t.Fatalf("got %+v, %v", answer, err)
			}
			best := answer.Candidates[0]
			if got := best.Edits.Apply(p.source.Text); got != good || !strings.HasPrefix(best.Title, c.title) {
				t.Errorf("%s:\n%s", best.Title, got)
			}
		})
	}
}

func TestFixAllHasNoLimit(t *testing.T) {
	var engine Engine
	defer engine.Close()
	p, good := withSlips(t, &engine, "a.py", "n = 3\n"+numbered(20, "if n > #«→:»\n    print(n)\n"))
	all, err := p.FixAll(t.Context())
	if err != nil || len(all) != 1 || all[0].Edits.Apply(p.source.Text) != good {
		t.Errorf("got %+v, %v", all, err)
	}
}

func TestARepairGoesAsFarAsIsSafe(t *testing.T) {
	var engine Engine
	defer engine.Close()
	colons := "n = 3\n" + numbered(16, "if n > #«→:»\n    print(n)\n")
	semicolons := numbered(16, "    total = total + #«→;»\n") + "    total++;\n"
	for _, c := range []struct {
		name, program string
		mayHideMore   bool
	}{
		{"stopped.py", colons + "if ? ! ? $ ?\n    pass\nif n\n    pass\n", true},
		{"passed.c", "#error unfinished\n" + inMain(semicolons), true},
		{"read.py", colons + "print(whatever_was_meant.size)\n", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			p, good := withSlips(t, &engine, c.name, c.program)
			repairs, err := p.Repairs(t.Context(), 3, time.Hour)
			if err != nil || len(repairs) == 0 {
				t.Fatal(repairs, err)
			}
			best := repairs[0]
			if best.Edits.Apply(p.source.Text) != good || best.Errors != 1 || best.MoreErrors != c.mayHideMore {
				t.Errorf("got %+v", best)
			}
		})
	}
}

func TestNoBraceLeavesMainInsideAnotherFunction(t *testing.T) {
	var engine Engine
	defer engine.Close()
	p, _ := withSlips(t, &engine, "a.c", "int twice(int n) {\nreturn n * 2;\nint main(void) {\nreturn twice(0);\n}\n")
	answer, err := p.Fix(t.Context(), FixRequest{Line: AnyLine, Top: 3, Budget: time.Hour, Guesses: true})
	if err != nil || len(answer.Candidates) == 0 {
		t.Fatal(answer, err)
	}
	for _, c := range answer.Candidates {
		above, _, _ := strings.Cut(c.Edits.Apply(p.source.Text), "main")
		if strings.Count(above, "{") != strings.Count(above, "}") {
			t.Errorf("%s leaves it nested", c.Title)
		}
	}
}

func TestAnErrorIsTriedAgainOnceTheOthersAreMended(t *testing.T) {
	var engine Engine
	defer engine.Close()
	p, good := withSlips(t, &engine, "a.c", `struct box {
    int w, h;
}«→;»
int area(struct box b) {
    if (b.w > 0«→)» {
        return b.w * b.h;
«→    }
»    return 0;
}
int main(void) {
    struct box b = {2, 3};
    return area(b);
}
`)
	repairs, err := p.Repairs(t.Context(), 1, time.Hour)
	if err != nil || len(repairs) == 0 || repairs[0].Edits.Apply(p.source.Text) != good {
		t.Errorf("got %+v, %v", repairs, err)
	}
}

func TestARepairCanBeHeldToItsSurestFixes(t *testing.T) {
	var engine Engine
	defer engine.Close()
	p, good := withSlips(t, &engine, "a.c", "int one(int n) {\n    n++«→;»\n    return n;\n"+
		"int main(void) {\n    return one(0);\n}\n}\n") // moving this last brace is only likely to be right
	repairs, err := p.repairs(t.Context(), 1, time.Hour, compilefix.VeryLikely)
	if err != nil || len(repairs) == 0 || repairs[0].Edits.Apply(p.source.Text) != good {
		t.Errorf("got %+v, %v", repairs, err)
	}
}
