//go:build unix

package testrun

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"darn/analysis"
	"darn/analysis/internal/sandbox"
)

// javaCases is a program that does a different thing for each first argument.
const javaCases = `import java.io.*;
import java.util.*;
import java.util.stream.*;

public class Cases {
    static int runs;
    static class Broken { static int n = 1 / runs; }
    static int deeper(int n) { return deeper(n + 1) + 1; }
    static long fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }

    public static void main(String[] args) throws Exception {
        int java = 0;
        switch (args[0]) {
        case "echo":
            Scanner in = new Scanner(System.in);
            System.out.printf("%s %s %d %.1f", in.nextLine(), args[1], Helper.count() + ++runs, 1.5);
            in.close();
            System.out.close();
            Locale.setDefault(Locale.GERMANY);
            break;
        case "files":
            System.out.print(new File("made").createNewFile() + new Scanner(new File("data.txt")).next());
            System.out.write('x'); // which is never flushed
            break;
        case "exit":
            try { System.exit(259); } catch (Throwable t) { System.out.print("caught"); }
            break;
        case "throw": System.out.print("before"); args[5] = ""; break;
        case "static": System.out.print(Broken.n); break;
        case "deep": deeper(0); break;
        case "flood": while (true) System.out.println("0123456789".repeat(999));
        case "spin": while (java == 0); break;
        case "stubborn": for (;;) { try { fib(99); } catch (Throwable t) {} }
        case "stuck": IntStream.iterate(0, n -> n).sum();
        }
    }
}
`

const javaHelper = "class Helper { static int n; static int count() { return n += 10; } }\n"

// warmJava returns a workspace whose JVM has built a program.
func warmJava(t *testing.T, javac, text string) (*Suite, *workspace) {
	t.Helper()
	files := map[string]string{"Helper.java": javaHelper, "data.txt": "7", "a.in": "é\n"}
	s := open(t, "Cases.java", text, "", files)
	if javac != "" {
		target := Target{Path: s.path, File: s.file}
		target.Compiler.Command = []string{javac}
		s.recipe = must(exampleRecipe(target, s.runner))
	}
	w := must(s.recipe.borrow())
	s.workspaces = append(s.workspaces, w)
	t.Cleanup(s.Close)
	rebuild(t, w, text)
	return s, w
}

func rebuild(t *testing.T, w *workspace, text string) {
	t.Helper()
	if output, built, err := w.install(t.Context(), text); !built || !w.isProven {
		t.Fatalf("the JVM did not build it: %s%v", output, err)
	}
}

// hostedRun fails the test if the JVM does not make the run itself.
func hostedRun(t *testing.T, w *workspace, e example, limit time.Duration) sandbox.Result {
	t.Helper()
	must(0, w.furnish(e))
	arguments := slices.Concat(w.recipe.ForkServer.Arguments, e.args)
	result, err := w.runInServer(t.Context(), arguments, e.input, allowing(limit), nil)
	if err != nil {
		t.Fatalf("%v: %v", e.args, err)
	}
	return result
}

func TestAWarmJVMEndsAsAFreshOneDoes(t *testing.T) {
	const text = javaCases
	s, w := warmJava(t, "", text)
	e := s.examples[0]
	ending := func(r sandbox.Result) string {
		if r.Stop != 0 {
			return fmt.Sprint("stop ", r.Stop)
		}
		return fmt.Sprintf("%d %q %v %s %v", r.Status, r.Output, s.crashed(r), crashCause(r), s.blamed(r))
	}
	for _, name := range []string{"echo", "files", "exit", "throw", "static", "deep", "flood"} {
		e.args = []string{name, "two words"}
		want := ending(must(w.executeAlone(t.Context(), e, allowing(time.Minute))))
		for range 2 {
			if got := ending(hostedRun(t, w, e, time.Minute)); got != want {
				t.Errorf("%s: got %s, want %s", name, got, want)
			}
		}
	}
	for _, name := range []string{"spin", "stubborn", "stuck"} {
		e.args = []string{name}
		if got := hostedRun(t, w, e, 20*time.Millisecond); got.Stop != sandbox.Looping || w.restarts > 0 {
			t.Errorf("%s: got %+v after %d restarts", name, got, w.restarts)
		}
	}

	// The last loop was inside the JDK, and could be stopped only with its JVM.
	e.args = []string{"exit"}
	for range 2 {
		if got := must(w.execute(t.Context(), e, allowing(time.Minute))); got.Status != 3 {
			t.Errorf("after the JVM was ended, got %+v", got)
		}
	}
	if w.resident == nil || w.restarts != 1 || w.recipe.spares.saved.Load() == nil {
		t.Errorf("the JVM was started again %d times, or not from its saved classes", w.restarts)
	}

	// These would outlast a run, or leave their mark on the next.
	for statement, want := range map[string]string{
		`new Thread(() -> { for (long t = System.nanoTime(); System.nanoTime() < t + 5e7;); System.out.print(1); })
			.start();`: "1",
		`System.out.print(System.setProperty("a", "b"));`:     "null",
		`new FileOutputStream(FileDescriptor.out).write(50);`: "2",
	} {
		rebuild(t, w, strings.Replace(text, "int java = 0;", "int java = 0;"+statement, 1))
		e.args = []string{"none"}
		if _, err := w.runInServer(t.Context(), w.serverArguments(e), "", ownWork, nil); err == nil {
			t.Errorf("%s ran in the warm JVM", statement)
		}
		if got := must(w.execute(t.Context(), e, allowing(time.Minute))); got.Output != want {
			t.Errorf("%s: got %+v", statement, got)
		}
	}
}

func TestAWarmJVMRunsACompactProgram(t *testing.T) {
	javac := os.Getenv("DARN_TEST_NEWEST_JAVAC")
	if javac == "" {
		t.Skip("DARN_TEST_NEWEST_JAVAC names no compiler")
	}
	s, w := warmJava(t, javac, "void main() {\n    IO.print(IO.readln(\"?\").length());\n    while (true) {}\n}\n")
	for _, input := range []string{"a\nb\n", "abc\n"} {
		e := s.examples[0]
		e.input = input
		want := fmt.Sprint("?", strings.Index(input, "\n"))
		if got := hostedRun(t, w, e, 300*time.Millisecond); got.Output != want || !got.Late {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
	if w.recipe.spares.saved.Load() == nil {
		t.Error("the JVM did not save its classes")
	}
}

func TestJavasCandidatesAreTriedInAWarmJVM(t *testing.T) {
	m := mirrors[len(mirrors)-1]
	s := open(t, m.name, m.text, "", mirrorExamples)
	report := must(s.Examine(t.Context()))[0]
	if report.Flaky || report.Covered == nil || !strings.Contains(report.Failure, `"0: plain"`) {
		t.Errorf("got %+v", report)
	}
	s.ready = true // one worker is enough
	s.slowest = 100 * time.Millisecond
	right := slices.Concat(
		replace(m.text, "int reversed = 0;", "int reversed = 0, kept = number;"),
		replace(m.text, "== number", "== kept"),
	)
	candidates := []analysis.Edits{right}
	for n := range 4 {
		candidates = append(candidates, mirrorCandidate(m.text, n))
	}
	s.workspaces[0].recipe.Run = []string{"false"} // so only the warm JVM can pass
	got := must(s.Try(t.Context(), candidates, false))
	if want := []Verdict{Passes, Late, Fails, Fails, Fails}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestJavaRunsWithoutAServerThatFails(t *testing.T) {
	m := mirrors[len(mirrors)-1]
	s := open(t, m.name, m.text, "", mirrorExamples)
	s.recipe.ForkServer.Interpreter = []string{"false"}
	s.slowest = time.Minute
	got := must(s.Observe(t.Context(), m.text, s.Given()[1:], ObserveOptions{}))
	if want := []Behaviour{{Output: "0: plain"}}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
