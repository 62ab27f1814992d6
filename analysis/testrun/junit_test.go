//go:build unix

package testrun

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"darn/analysis"
	"darn/analysis/syntax"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestMavensJUnitTestsAreTriedInAWarmJVM(t *testing.T) {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("../../examples/maven")))
	download := exec.Command("mvn", "-q", "test", "-Dmaven.test.failure.ignore")
	download.Dir = dir
	if said, err := download.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	path := filepath.Join(dir, "src", "main", "java", "Grades.java")
	text := string(must(os.ReadFile(path)))
	s := must(Open(t.Context(), Tests{Command: "mvn -q -o test", Dir: dir}, Target{Path: path, File: must(syntax.Java.Parse(text))}, time.Minute))
	defer s.Close()
	must(s.Examine(t.Context()))

	var candidates []analysis.Edits
	for _, condition := range []string{
		"if (mark >= 51)", "if (mark >= 50)", "if (mark >= fifty)", "while (mark >= 50)", "System.exit(0); if (true)", "if (mark > 49)",
	} {
		at := strings.Index(text, "if (mark > 50)")
		candidates = append(candidates, analysis.Edits{{Span: analysis.Span{Start: at, End: at + len("if (mark > 50)")}, Text: condition}})
	}
	must(s.Try(t.Context(), nil, true))
	if s.junit == nil {
		t.Fatal("no JVM is kept warm")
	}
	s.patience = 6 * time.Second // for the loop that never ends
	if got, want := must(s.Try(t.Context(), candidates, true)), []Verdict{Fails, Passes, Fails, Late, Fails, Passes}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
