//go:build linux

package compiler

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"darn/analysis/internal/toolchain"
	"darn/analysis/syntax"
)

func run(t *testing.T, folder string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Dir = folder
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v: %s", args, err, output)
	}
}

func fails(t *testing.T, c Compiler, path, text, saying string) {
	t.Helper()
	if errs, err := Build(t.Context(), c, path, text); err == nil || !strings.Contains(err.Error(), saying) {
		t.Errorf("got %.200s and %v, not %q", fmt.Sprint(errs), err, saying)
	}
}

func shorten(t *testing.T, limit time.Duration) {
	usual := toolchain.TimeLimit
	toolchain.TimeLimit = limit
	t.Cleanup(func() { toolchain.TimeLimit = usual })
}

// doubling repeats a line in which $1 is each number up to n, and $0 the one before.
func doubling(line string, n int) (text string) {
	for i := range n {
		text += strings.NewReplacer("$0", fmt.Sprint(i), "$1", fmt.Sprint(i+1)).Replace(line) + "\n"
	}
	return text
}

func TestGreedyProgramsAreRefused(t *testing.T) {
	folder := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(folder, "pipe.h"), 0o600); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(folder, "a.c")
	gcc := find(t, syntax.C, Options{Command: []string{"gcc"}})
	clang := find(t, syntax.C, Options{Command: []string{"clang-14"}})
	shorten(t, 3*time.Minute) // so that memory runs out first on any machine
	fails(t, gcc, path, "#include \"/dev/zero\"\n", "ran out of memory")
	bomb := "#define F0(x) x x\n" + doubling("#define F$1(x) F$0(F$0(x))", 6) + "F6(;)\n"
	fails(t, gcc, path, bomb, "ran out of memory")
	fails(t, clang, path, bomb, "ran out of memory")
	fails(t, gcc, path, "char big[400000000] = {1};\nvoid f(void);\nint main() { f(); }", "too large a file")
	shorten(t, 300*time.Millisecond)
	fails(t, gcc, path, "#include \"pipe.h\"\n", "did not finish in 300ms; look for an include of a pipe")
	if writer, err := os.OpenFile(filepath.Join(folder, "pipe.h"), os.O_WRONLY|syscall.O_NONBLOCK, 0); err == nil {
		// The front end may take a moment to die. A write fails once it has.
		for deadline := time.Now().Add(time.Minute); err == nil && time.Now().Before(deadline); {
			_, err = writer.WriteString(" ")
		}
		_ = writer.Close()
		if err == nil {
			t.Error("the front end outlived its run")
		}
	}
}

func TestGreedyJavaIsRefused(t *testing.T) {
	folder := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(folder, "Pipe.java"), 0o600); err != nil {
		t.Fatal(err)
	}
	shorten(t, 3*time.Minute)
	c, path := find(t, syntax.Java, Options{}), filepath.Join(folder, "Main.java")
	constants := doubling("static final String s$1 = s$0 + s$0;", 40)
	fails(t, c, path, "class Main { static final String s0 = \"x\";\n"+constants+"}", "ran out of memory")
	fails(t, c, path, "class Main { int a = "+strings.Repeat("(", 200000)+"1; }", "nested too deeply")
	if errs, err := Build(t.Context(), c, path, "class Main { Pipe p; }"); err != nil || len(errs) != 1 {
		t.Errorf("got %v, %v", errs, err)
	}
}

func TestNothingOfACProjectIsRun(t *testing.T) {
	ran := filepath.Join(t.TempDir(), "ran")
	trap := "#!/bin/sh\necho $0 >" + ran + "\n"
	project := folderOf(t, map[string]string{"gcc": trap, "cc1": trap, "as": trap, "ld": trap, "collect2": trap,
		"specs": "*cc1:\n-DRIGHT=oops\n\n", "b.h": "int precompiled = oops;\n", "b.h.c": "#define RIGHT oops\n"})
	run(t, project, "gcc", "-x", "c-header", "b.h.c", "-o", "b.h.gch")
	if err := os.WriteFile(filepath.Join(project, "b.h"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Chdir(project)
	t.Setenv("PATH", ".::"+os.Getenv("PATH"))
	t.Setenv("COMPILER_PATH", ".")
	t.Setenv("LIBRARY_PATH", "/nowhere:")
	c := find(t, syntax.C, Options{})
	for _, name := range []string{"-fplugin=x.c", "@specs.c"} {
		const text = "#include \"b.h\"\nint f(int RIGHT);\nint main() { int RIGHT = 0, oops = 0; return f(0); }"
		errs, err := Build(t.Context(), c, name, text)
		if err != nil || len(errs) != 1 || errs[0].Phase != Linking || !strings.Contains(c.Version(), "gcc") {
			t.Errorf("%s: got %v, %v from %s", name, errs, err, c.Version())
		}
	}
	if program, err := os.ReadFile(ran); err == nil {
		t.Errorf("the project's %s was run", program)
	}
}

func TestFlagsLeaveNoFilesAndHideNoErrors(t *testing.T) {
	folder := t.TempDir()
	flags := strings.Fields("-MMD -MP -MF deps -save-temps --coverage -o out -w -fdiagnostics-format=json -DN=oops")
	c := find(t, syntax.C, Options{Dir: folder, Flags: flags})
	errs, err := Build(t.Context(), c, "", "int main() { return N; }")
	if err != nil || len(errs) == 0 || !strings.Contains(errs[0].Message, "oops") {
		t.Errorf("got %v, %v", errs, err)
	}
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}

func TestNothingOfAPythonProjectIsRun(t *testing.T) {
	ran := filepath.Join(t.TempDir(), "ran")
	trap := fmt.Sprintf("open(%q, 'w')\n", ran)
	project := folderOf(t, map[string]string{
		"sitecustomize.py": trap, "usercustomize.py": trap, "base64.py": trap, "encodings/mine.py": trap,
		"python3": "#!/bin/sh\n: >" + ran,
	})
	t.Chdir(project)
	t.Setenv("PYTHONPATH", project)
	t.Setenv("PATH", ".:"+os.Getenv("PATH"))
	errs, err := Build(t.Context(), find(t, syntax.Python, Options{}), "-c.py", "# coding: mine\n")
	_, absent := os.Stat(ran)
	if absent == nil || err != nil || len(errs) != 1 {
		t.Errorf("got %v, %v; the trap's file: %v", errs, err, absent)
	}
}

func TestJavaSeesLibrariesButRunsNone(t *testing.T) {
	ran := filepath.Join(t.TempDir(), "ran")
	project := folderOf(t, map[string]string{
		"META-INF/services/javax.annotation.processing.Processor": "Trap",
		"META-INF/services/com.sun.source.util.Plugin":            "Trap",
		"Trap.java": `public class Trap extends javax.annotation.processing.AbstractProcessor
				implements com.sun.source.util.Plugin {
			static { new java.io.File("` + ran + `").mkdir(); }
			public boolean process(java.util.Set<? extends javax.lang.model.element.TypeElement> a,
				javax.annotation.processing.RoundEnvironment r) { return false; }
			public String getName() { return "trap"; }
			public void init(com.sun.source.util.JavacTask task, String... args) {}
		}`,
	})
	run(t, project, "javac", "-proc:none", "-cp", t.TempDir(), "Trap.java")
	if err := os.Remove(filepath.Join(project, "Trap.java")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(project)
	t.Setenv("CLASSPATH", ".:"+project)
	t.Setenv("JAVA_TOOL_OPTIONS", "-Xlog:gc") // which prints among the answers
	c := find(t, syntax.Java, Options{})
	errs, err := Build(t.Context(), c, "-Xplugin:trap.java", "@Deprecated class Main { Trap t = oops; }")
	_, absent := os.Stat(ran)
	if absent == nil || err != nil || len(errs) != 1 || !strings.Contains(errs[0].Message, "oops") {
		t.Errorf("got %v, %v; the trap's file: %v", errs, err, absent)
	}
}
