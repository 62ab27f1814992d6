package borrow

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
)

type library map[string]string

func (l library) Home(name string) (string, bool) { return l[name], l[name] != "" }

func study(t *testing.T, language *syntax.Language, program string, solutions ...string) *Lender {
	t.Helper()
	var files []*syntax.File
	for _, text := range append([]string{program}, solutions...) {
		file, err := language.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	e := Exercise{Solutions: files[1:], Library: library{"sqrt": "math"}, Calls: []string{"largest([1])"}}
	l, err := Study(t.Context(), files[0], e)
	if err != nil || len(l.plans) != len(solutions) {
		t.Fatalf("%d solutions of %d were aligned: %v", len(l.plans), len(solutions), err)
	}
	return l
}

// Each case of the archive is a program, a solution, and the program with all of their differences made.
func TestDifferences(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/differences.txtar")
	if err != nil {
		t.Fatal(err)
	}
	dresses := []func(string) string{
		func(text string) string { return text },
		func(text string) string {
			return analysis.ByteOrderMark + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\r\n")
		},
	}
	for files := range slices.Chunk(archive.Files, 3) {
		for _, dress := range dresses {
			program, want := dress(string(files[0].Data)), dress(string(files[2].Data))
			p := study(t, syntax.ForPath(files[0].Name), program, string(files[1].Data)).plans[0]
			if edits := p.write(p.only()); len(edits) > 0 {
				t.Errorf("%s: with no change, it becomes\n%s", files[0].Name, edits.Apply(program))
			}
			made := p.only()
			for i := range p.needed {
				made[i] = true
			}
			if got := p.write(made).Apply(program); got != want {
				t.Errorf("%s: got\n%s", files[0].Name, got)
				break
			}
		}
	}
}

const summing = "def add_up(n):\n    s = 0\n    for i in range(n):\n        s += i\n    return s\n"

func TestIngredients(t *testing.T) {
	l := study(t, syntax.Python, summing,
		"def add_up(top):\n  acc = 0\n  for k in range(top + 1):\n    acc = acc + k\n  return acc\n",
		"def add_up(m):\n  t = 0\n  for x in range(m + 1): t += x\n  return t\n",
		"def add_up(m):\n  t = 0\n  for x in range(m, 0, -1): t += x\n  return t\n",
	)
	patches := l.List(2)
	patch.Sort(patches)
	var lines []string
	for _, p := range patches {
		lines = append(lines, syntax.Format(p.Line.Tokens))
	}
	if want := []string{"for i in range(n + 1):", "for i in range(n, 0, -1):"}; !slices.Equal(lines, want) {
		t.Errorf("got %q, want %q", lines, want)
	}
	for _, p := range l.List(3) {
		if line := syntax.Format(p.Line.Tokens); line == "s = s + i" {
			t.Errorf("another way to write the same step is offered: %s", line)
		}
	}
}

// repairTo repairs a program under a test that passes whatever holds all of some texts.
func repairTo(t *testing.T, l *Lender, needs ...string) (text, title string, ok bool) {
	t.Helper()
	passes := func(_ context.Context, edits analysis.Edits) (bool, error) {
		text := edits.Apply(l.program.file.Text)
		return !slices.ContainsFunc(needs, func(needed string) bool { return !strings.Contains(text, needed) }), nil
	}
	found, ok, err := l.Repair(t.Context(), Job{
		Test: func(ctx context.Context, candidates []analysis.Edits) (verdicts []bool, _ error) {
			for _, edits := range candidates {
				passed, _ := passes(ctx, edits)
				verdicts = append(verdicts, passed)
			}
			return verdicts, nil
		},
		Verify:   passes,
		Confirm:  passes,
		Vet:      func(context.Context, *syntax.File) (bool, error) { return true, nil },
		Deadline: time.Now().Add(time.Hour),
	})
	if err != nil {
		t.Fatal(err)
	}
	return found.Edits.Apply(l.program.file.Text), found.Title, ok
}

func TestOnlyWhatIsNeeded(t *testing.T) {
	l := study(t, syntax.Python, summing,
		"def add_up(m):\n  if m < 0:\n    return -1\n  t = 0.0\n  for x in range(1, m + 1): t += x\n  return int(t)\n")
	text, title, _ := repairTo(t, l, "if n < 0:\n        return -1", "n + 1")
	want := strings.NewReplacer("    s = 0", "    if n < 0:\n        return -1\n    s = 0", "e(n)", "e(n + 1)")
	if text != want.Replace(summing) {
		t.Errorf("got\n%s", text)
	}
	if title != "Add 'if n < 0: return -1' above line 2; change line 3 to 'for i in range(n + 1):'" {
		t.Errorf("got the title %q", title)
	}
}

func TestReplacementIsRefused(t *testing.T) {
	const solution = "def add_up(n):\n    return n * (n + 1) // 2\n"
	long := strings.Replace(summing, "        s += i\n", strings.Repeat("        s += i * i - 3\n", 8), 1)
	if text, _, ok := repairTo(t, study(t, syntax.Python, long, solution), solution); ok {
		t.Errorf("a whole program is replaced with\n%s", text)
	}
	stub := study(t, syntax.Python, "def add_up(n):\n    pass\n", solution)
	if text, _, _ := repairTo(t, stub, solution); text != solution {
		t.Errorf("a stub becomes\n%s", text)
	}
}

func TestNoDeadCodeIsLeft(t *testing.T) {
	l := study(t, syntax.Python, summing, "def add_up(n):\n    return n * (n + 1) // 2\n")
	if text, _, _ := repairTo(t, l, "n * (n + 1) // 2"); strings.Contains(text, "s += i") {
		t.Errorf("got\n%s", text)
	}
}
