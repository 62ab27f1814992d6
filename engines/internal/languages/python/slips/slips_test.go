package slips

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"
	"testing"

	"darn/analysis"
)

var change = regexp.MustCompile(`(?s)«(.*?)→(.*?)»`)

// preamble defines the names that the cases use.
const preamble = "import math\nx = y = n = r = total = name = age = items = a = b = 1\n"

// cases returns those of testdata/slips.txt, which has a line for each. In one, ⏎ ends a line and ⇥ is a tab.
func cases(t testing.TB) (all []string) {
	data, err := os.ReadFile("testdata/slips.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if strings.Contains(line, "«") {
			all = append(all, strings.NewReplacer("⏎", "\n", "⇥", "\t").Replace(line))
		}
	}
	return all
}

// mendAll takes the first mending again and again. It reports whether it stopped at one that has no edits.
func mendAll(text string) (mended string, refused bool) {
	for range 10 {
		mendings := Mend(text, len(text))
		if len(mendings) == 0 || len(mendings[0].Edits) == 0 {
			return text, len(mendings) > 0
		}
		text = mendings[0].Edits.Apply(text)
	}
	return text, false
}

func TestSlips(t *testing.T) {
	asWindows := func(text string) string {
		return analysis.ByteOrderMark + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\r\n")
	}
	for _, c := range cases(t) {
		bad, good := preamble+change.ReplaceAllString(c, "$1"), preamble+change.ReplaceAllString(c, "$2")
		got, refused := mendAll(bad)
		if strings.Contains(c, "→?»") {
			good = bad
		}
		if got != good || refused != (good == bad) {
			t.Errorf("%sbecomes (refused: %v)\n%s", c, refused, strings.TrimPrefix(got, preamble))
		} else if got, _ := mendAll(asWindows(bad)); got != asWindows(good) {
			t.Errorf("%sbecomes %q as Windows saves it", c, got)
		}
	}
}

// Typing leaves every prefix of a line in the buffer.
func TestHalfTypedCodeIsBorne(t *testing.T) {
	for _, c := range cases(t) {
		bad := change.ReplaceAllString(c, "$1")
		for cut := range bad {
			exercise(t, bad[:cut])
			exercise(t, bad[cut:])
		}
	}
}

func FuzzMend(f *testing.F) {
	for _, c := range cases(f) {
		f.Add(change.ReplaceAllString(c, "$1"))
	}
	f.Fuzz(exercise)
}

func exercise(t *testing.T, text string) {
	defer func() {
		if failure := recover(); failure != nil {
			t.Fatalf("%q: %v\n%s", text, failure, debug.Stack())
		}
	}()
	Newer(text, 0)
	for _, m := range append(Mend(text, len(text)), Misplaced(text, len(text)/2)...) {
		m.Edits.Apply(text)
		if m.Cause == "" || m.Hint == "" || strings.Contains(m.Cause+m.Title, "%!") {
			t.Errorf("%q is told %+v", text, m)
		}
	}
}

func TestPythonsOwnLibraryIsSound(t *testing.T) {
	out, err := exec.Command("python3", "-c", "import os; print(os.path.dirname(os.__file__))").Output()
	paths, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(out)), "[a-f]*.py"))
	if err != nil || len(paths) == 0 {
		t.Fatal("the library was not found:", err)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		p := read(string(data))
		if i, problem := p.layout().firstMisfit(); problem != fits {
			t.Errorf("%s: statement %d has misfit %d", path, i, problem)
		}
		for _, s := range p.statements {
			if !isStatement(s.tokens) {
				t.Errorf("%s:%d is refused", path, s.line+1)
			}
		}
	}
}
