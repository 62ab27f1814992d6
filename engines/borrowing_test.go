package engines

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
)

// Each folder of the archive has a program with several faults, a solution in another style, examples, and the patched
// program that is wanted.
func TestBorrowing(t *testing.T) {
	archive := must(txtar.ParseFile("testdata/borrowing/exercises.txtar"))
	root := t.TempDir()
	for _, f := range archive.Files {
		name := filepath.Join(root, f.Name)
		must(0, os.MkdirAll(filepath.Dir(name), 0o700))
		must(0, os.WriteFile(name, f.Data, 0o600))
	}
	for _, f := range archive.Files {
		exercise, name := path.Split(f.Name)
		if strings.Count(f.Name, "/") > 1 || name == "wanted" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			folder, deadline := filepath.Join(root, exercise), time.Now().Add(time.Hour)
			p := must((&Engine{}).Open(t.Context(), Source{Path: filepath.Join(folder, name), Text: string(f.Data)}))
			suite, trial, err := p.examine(t.Context(), Tests{Examples: filepath.Join(folder, "tests")}, 0)
			if err != nil {
				t.Fatal(err)
			}
			defer suite.Close()
			trial.solutions = must(p.readSolutions(filepath.Join(folder, "solutions"), false, suite))
			b := &borrowing{Program: p, suite: suite, trial: trial}
			b.lender = must(p.lender(t.Context(), suite, trial, deadline))
			b.guess = func(time.Time) ([]Candidate, error) { return nil, nil }
			found := must(b.search(t.Context(), 1, deadline))
			if len(found) != 1 || found[0].Engine != Solutions || found[0].Checked != ByTests {
				t.Fatalf("got %+v", found)
			}
			got := found[0].Title + "\n" + found[0].Edits.Apply(string(f.Data))
			if got != string(must(os.ReadFile(filepath.Join(folder, "wanted")))) {
				t.Errorf("got\n%s", got)
			}
		})
	}
}
