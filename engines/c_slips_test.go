package engines

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
)

var cSlip = regexp.MustCompile(`(?s)«(.*?)→(.*?)»`)

// TestCSlips runs testdata/slips/c.txtar, whose comment gives the notation, under the default compiler, a new gcc and
// a new clang.
func TestCSlips(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/slips/c.txtar")
	if err != nil {
		t.Fatal(err)
	}
	compilers := map[string]string{"gcc": "gcc", "gcc15": cmp.Or(os.Getenv("GCC15"), "gcc-15"), "clang19": "clang-19"}
	for label, command := range compilers {
		t.Run(label, func(t *testing.T) {
			if _, err := exec.LookPath(command); err != nil {
				t.Fatalf("%v; .ci/test installs it, and names gcc 15 in GCC15", err)
			}
			t.Setenv("CC", command)
			t.Setenv("CFLAGS", "")
			var engine Engine
			t.Cleanup(engine.Close)
			for _, file := range archive.Files {
				name, only, _ := strings.Cut(file.Name, " | ")
				if filepath.Ext(name) == ".h" || only != "" && !slices.Contains(strings.Fields(only), label) {
					continue
				}
				t.Run(name, func(t *testing.T) {
					t.Parallel()
					testCSlip(t, &engine, folderOfHeaders(t, archive), string(file.Data))
				})
			}
		})
	}
}

func folderOfHeaders(t *testing.T, archive *txtar.Archive) string {
	folder := t.TempDir()
	for _, file := range archive.Files {
		if filepath.Ext(file.Name) != ".h" {
			continue
		}
		if err := os.WriteFile(filepath.Join(folder, file.Name), file.Data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func testCSlip(t *testing.T, engine *Engine, folder, program string) {
	program, cause, _ := strings.Cut(program, "no fix: ")
	if !strings.Contains(program, "main(") {
		outside, body, ok := strings.Cut(program, "§\n")
		if !ok {
			outside, body = "", program
		}
		program = "#include <stdio.h>\n" + outside + "int main(void) {\n" + body + "    return 0;\n}\n"
	}
	bad, good := cSlip.ReplaceAllString(program, "$1"), cSlip.ReplaceAllString(program, "$2")
	p, err := engine.Open(t.Context(), Source{Path: filepath.Join(folder, "slip.c"), Text: bad})
	if err != nil || p.CompilerTrouble != nil {
		t.Fatal(err, p)
	}
	var answer FixAnswer
	if len(p.Errors()) > 0 {
		answer, err = p.Fix(t.Context(), FixRequest{Line: AnyLine, Top: 1, Budget: time.Hour})
	} else {
		var marks []Mark
		marks, err = p.Marks(t.Context())
		answer.Candidates = PatchesOf(slices.DeleteFunc(marks, func(m Mark) bool { return m.Kind == Risk }))
	}
	switch {
	case err != nil:
		t.Fatal(err)
	case len(answer.Candidates) == 0:
		if cause == "" || !strings.Contains(answer.Summary, strings.TrimSpace(cause)) {
			t.Fatalf("%d errors, and no fix: %s", len(p.Errors()), answer.Summary)
		}
	case cause != "" || answer.Candidates[0].Edits.Apply(bad) != good:
		t.Fatalf("%s:\n%s", answer.Candidates[0].Title, answer.Candidates[0].Edits.Apply(bad))
	case len(p.Errors()) > 0 && (!answer.Writable() || p.Errors()[0].Explanation == ""):
		t.Fatalf("%+v gets only %s (%.2f)", p.Errors()[0], answer.Candidates[0].Title, answer.Candidates[0].Score)
	}
}
