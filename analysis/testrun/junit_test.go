//go:build unix

package testrun

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"darn/analysis"
	"darn/analysis/syntax"
)

func TestMavensJUnitTestsAreTriedInAWarmJVM(t *testing.T) {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("../../examples/maven")))
	download := exec.Command("mvn", "-q", "test", "-Dmaven.test.failure.ignore")
	download.Dir = dir
	if output, err := download.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	path := filepath.Join(dir, "src", "main", "java", "Grades.java")
	text := string(must(os.ReadFile(path)))
	target := Target{Path: path, File: must(syntax.Java.Parse(text))}
	s := must(Open(t.Context(), Tests{Command: "mvn -q -o test", Dir: dir}, target, time.Minute))
	defer s.Close()
	must(s.Examine(t.Context()))

	var candidates []analysis.Edits
	for _, condition := range []string{
		"if (mark >= 51)", "if (mark >= 50)", "if (mark >= fifty)", "while (mark >= 50)",
		"System.exit(0); if (true)", "if (mark > 49)",
	} {
		candidates = append(candidates, replace(text, "if (mark > 50)", condition))
	}
	must(s.Try(t.Context(), nil, true))
	if s.harness == nil {
		t.Fatal("no JVM is kept warm")
	}
	s.patience = 6 * time.Second // for the loop that never ends
	want := []Verdict{Fails, Passes, Fails, Late, Fails, Passes}
	if got := must(s.Try(t.Context(), candidates, true)); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
