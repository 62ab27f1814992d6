//go:build unix

package testrun

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"darn/analysis"
	"darn/analysis/syntax"
)

const jupiterPom = `<project>
  <modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version>
  <properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
  <dependencies><dependency>
    <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.10.2</version><scope>test</scope>
  </dependency></dependencies>
  <build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><version>3.2.5</version></plugin></plugins></build>
</project>`

func TestASurveyOfJUnit5LeadsToAWarmJVM(t *testing.T) {
	const fee = "package shop;\nclass Fee {\n  static int of(int kg) {\n    return kg > 10 ? 5 : 2;\n  }\n}\n"
	dir := t.TempDir()
	must(0, os.CopyFS(dir, fstest.MapFS{
		"pom.xml":                     {Data: []byte(jupiterPom)},
		"src/main/java/shop/Fee.java": {Data: []byte(fee)},
		"src/main/java/shop/Tax.java": {Data: []byte("package shop;\nclass Tax { static int of() {\nreturn 7; } }")},
		"src/test/java/shop/ShopTest.java": {Data: []byte(`package shop;
import static org.junit.jupiter.api.Assertions.assertEquals;
class ShopTest {
  @org.junit.jupiter.api.Test void taxes() { assertEquals(7, Tax.of()); }
  @org.junit.jupiter.api.Test void light() { assertEquals(2, Fee.of(9)); }
  @org.junit.jupiter.api.Nested class Heavy {
    @org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {11, 10})
    void costsMore(int kg) { assertEquals(5, Fee.of(kg)); }
  }
}`)},
	}))
	download := exec.Command("mvn", "-q", "test", "-Dmaven.test.failure.ignore")
	download.Dir = dir
	download.Env = append(os.Environ(), "JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1")
	if output, err := download.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	v := must(SurveyProject(t.Context(), Project{Tests: Tests{Command: "mvn -q -o test", Dir: dir}}, time.Minute))
	defer v.Close()
	const failure = "ShopTest$Heavy.costsMore at ShopTest.java:8: AssertionFailedError: expected: <5> but was: <2>"
	if v.Report.Failure != failure {
		t.Errorf("got %q", v.Report.Failure)
	}
	faulty, other := v.Files[0], v.Files[1]
	if faulty.Lines[3] != (Reach{true, true, 1, 1}) || other.Lines[2] != (Reach{true, true, 0, 1}) {
		t.Errorf("got %v and %v", faulty.Lines, other.Lines)
	}
	s := must(v.Turn(t.Context(), faulty, Target{Path: filepath.Join(dir, faulty.Path), File: faulty.File}))
	if s.harness == nil {
		t.Fatal("no JVM is kept warm")
	}
	candidates := []analysis.Edits{replace(fee, ">", "<"), replace(fee, ">", ">="), replace(fee, "kg > 10", "kg > 1")}
	if got := must(s.Try(t.Context(), candidates, true)); !slices.Equal(got, []Verdict{Fails, Passes, Fails}) {
		t.Errorf("got %v", got)
	}
}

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
