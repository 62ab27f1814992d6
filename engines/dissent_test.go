package engines

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"darn/analysis"
)

// The only solution is right on the examples, and wrong for a few of the numbers between them.
func TestOneSolutionDoesNotHaveTheLastWord(t *testing.T) {
	const program = "n = int(input())\ntotal = n + n + n\nprint(total + 2)\n"
	folder := t.TempDir()
	for name, text := range map[string]string{
		"main.py":        program,
		"right/staff.py": "n = int(input())\nprint(0 if n % 4 == 1 else 3 * n + 1)\n",
		"tests/1.in":     "2\n", "tests/1.out": "7\n",
		"tests/2.in": "40\n", "tests/2.out": "121\n",
		"tests/3.in": "19\n", "tests/3.out": "58\n",
	} {
		path := filepath.Join(folder, name)
		must(0, os.MkdirAll(filepath.Dir(path), 0o700))
		must(0, os.WriteFile(path, []byte(text), 0o600))
	}
	var engine Engine
	defer engine.Close()
	p := must(engine.Open(t.Context(), Source{Path: filepath.Join(folder, "main.py"), Text: program}))
	tests := Tests{Examples: filepath.Join(folder, "tests"), Solutions: filepath.Join(folder, "right")}
	suite, trial, err := p.examine(t.Context(), tests, time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	defer suite.Close()
	try := func(patched string) []Candidate {
		edits := analysis.Between(program, strings.Replace(program, "total + 2", patched, 1))
		must(suite.Try(t.Context(), []analysis.Edits{edits}, true))
		return must(p.dissenter(t.Context(), suite, trial))
	}

	if found := try("total + 3"); len(found) > 0 {
		t.Errorf("a patch that fails the examples is offered: %+v", found)
	}
	found := try("total + 1")
	if len(found) != 1 || !strings.Contains(found[0].Passes, "passes 3 of 3 examples, but differs from the solutions on") {
		t.Fatalf("got %+v", found)
	}
	if (FixAnswer{Kind: TestedChanges, Candidates: found}).Writable() {
		t.Error("it may be written unread")
	}
}
