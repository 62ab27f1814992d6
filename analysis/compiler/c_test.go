package compiler

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"darn/analysis/syntax"
)

// oldGCC stands in for gcc 6: the real gcc, refusing the flags that came later.
const oldGCC = `#!/bin/sh
case "$*" in *column-unit*|*parseable-fixits*) echo "gcc: error: unrecognized command line option" >&2; exit 1;; esac
exec gcc -fdiagnostics-column-unit=byte "$@"
`

// each runs a test with every C compiler that darn is tested with.
func each(t *testing.T, test func(*testing.T, Compiler)) {
	old := filepath.Join(t.TempDir(), "old-gcc")
	if err := os.WriteFile(old, []byte(oldGCC), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"gcc", "clang-14", "clang-19", old} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			flags := []string{"-std=c99", "-Wno-error=implicit-function-declaration"}
			test(t, find(t, syntax.C, Options{Command: []string{name}, Flags: flags}))
		})
	}
}

func TestC(t *testing.T) {
	cmake := map[string]string{"CMakeLists.txt": ""}
	cases := []buildCase{
		{name: "correct", text: "#include <math.h>\nint main(int n, char **v) { return sqrt(n); }"},
		{name: "wide characters", text: "int main() {\r\n\t/* é😀 */ return oops;\r\n}", at: "oops", says: "undeclared"},
		{name: "byte-order mark", text: "\uFEFFint main() { return oops; }", at: "oops", says: "undeclared"},
		{name: "lone returns", text: "int main() {\r\rreturn oops;\r}", at: "oops", says: "undeclared"},
		{
			name: "misspelled call",
			text: "int main() { print(\"hi\"); }",
			at:   "print", says: "undefined reference to 'print'",
		},
		{name: "prototype only", text: "int f(void);\nint main() { return f( ); }", at: "f( )", says: "'f'"},
		{name: "misnamed main", text: "int mian() { return 0; }", at: "mian", says: "'main'"},
		{name: "static main", text: "static int main() { return 0; }", at: "main", says: "'main'"},
		{name: "inline", text: "inline int f(void) { return 0; } int main() { return f(); }", at: "f()", says: "'f'"},
		{name: "static inline", text: "static inline int f(void) { return 0; }\nint main() { return f(); }"},
		{
			name: "nested main",
			text: "int f(void) {\n return 0;\nint main() { return f(); }\n}",
			at:   "main|{ return f", // gcc cannot link it, and clang cannot parse it
		},
		{name: "no main", text: "int min(int a, int b) { return a < b ? a : b; }"},
		{
			name:   "defined beside",
			text:   "int main() { return twice(2); }",
			beside: map[string]string{"b.c": "int twice(int n) { return 2*n; }"},
		},
		{
			name:   "only called beside",
			text:   "int main() { return twice(2); }",
			beside: map[string]string{"b.c": "int g() { return twice(1); }"},
			at:     "twice", says: "'twice'",
		},
		{
			name:   "declared in a header",
			text:   "#include \"b.h\"\nint main() { return twice(2); }",
			beside: map[string]string{"b.h": "int twice(int);"},
		},
		{
			name:   "broken header",
			text:   "\n#include \"b.h\"\nint main() {}",
			beside: map[string]string{"b.h": "int x = oops;"},
			at:     "#include", says: "in b.h:1:",
		},
		{
			name: "line directives",
			text: "#line 90 \"a.y\"\r\n# 7 \"b.y\" 1 // c\nint main() { return oops; }",
			at:   "oops", says: "undeclared",
		},
		{name: "printed by a pragma", text: "#pragma message(\"\\na.c:1:1: error: no\")\nint main() { return 0; }"},
		{
			name: "echoed text",
			text: "int main() {\n\"a.c:1:1: error: no\"; return oops; }",
			at:   "oops", says: "undeclared",
		},

		{
			name:   "plain Makefile",
			text:   "int main() { return oops; }",
			beside: map[string]string{"Makefile": "CFLAGS = -Wall"},
			at:     "oops", says: "undeclared",
		},
		{
			name:   "plain CMake",
			text:   "int main() { return oops; }",
			beside: map[string]string{"CMakeLists.txt": "project(a C)\nadd_executable(a a.c)"},
			at:     "oops", says: "undeclared",
		},
		{
			name:   "macro of the build",
			text:   "int main() { return VERSION; }",
			beside: map[string]string{"Makefile": "CFLAGS = -DVERSION=1"},
		},
		{name: "header of the build", text: "#include \"config.h\"\nsetting s;", beside: cmake},
		{name: "function of the build", text: "int main() { return elsewhere(); }", beside: cmake},
		{
			name:   "project's include folder",
			text:   "#include <p.h>\nint main() { return oops; }\nint x = 1\nint y;",
			beside: map[string]string{"CMakeLists.txt": "", "include/p.h": "int oops;"},
			at:     "int y|\nint y", says: "expected",
		},
		{
			name:   "typo in a project",
			text:   "int main() { int total = 0; return totl; }",
			beside: cmake,
			at:     "totl", says: "undeclared",
		},
	}
	each(t, func(t *testing.T, c Compiler) { checkAll(t, c, "-o é.c", cases) })
}

func TestWarningsThatTheFlagsMakeErrors(t *testing.T) {
	cases := []buildCase{
		{name: "correct", text: "int main(void) { return 0; }"},
		{name: "no main", text: "int one(void) { return 1; }"},
		{name: "unused variable", text: "int main(void) { int u; return 0; }", at: "u;", says: "unused"},
		{name: "no value", text: "int main(void) { int u; return u + 1; }", at: "u +|+ 1", says: "uninitialized"},
		{name: "unused function", text: "static void f(void) {}\nint main(void) {}", at: "f(", says: "unused-function"},
		{name: "no return", text: "int f(int n) { if (n) return 1; }\nint main(void) {}", at: "}", says: "return-type"},
	}
	for _, name := range []string{"gcc", "clang-19"} {
		for _, complete := range []bool{false, true} {
			o := Options{Command: []string{name}, Flags: []string{"-Wall", "-Werror", "-lm"}, Complete: complete}
			checkAll(t, find(t, syntax.C, o), "a.c", cases)
		}
	}
}

func TestArraysThatAreTooLargeToLink(t *testing.T) {
	const text = "#define N 100000\nint few[9], grid[N][N], n;\nint main(void) { return grid[n][few[n]]; }"
	errs, err := Build(t.Context(), find(t, syntax.C, Options{Command: []string{"gcc"}}), "", text)
	if err != nil || len(errs) != 1 || errs[0].At != strings.Index(text, "grid") {
		t.Errorf("got %+v, %v", errs, err)
	}
}

func TestFixItsAreRead(t *testing.T) {
	const text = "int main() {\r\n\t/* é */ return 0\r\n}"
	each(t, func(t *testing.T, c Compiler) {
		errs, err := Build(t.Context(), c, "", text)
		if err != nil || len(errs) != 1 {
			t.Fatal(errs, err)
		}
		if strings.HasSuffix(t.Name(), "old-gcc") {
			if len(errs[0].FixIts) > 0 {
				t.Error("an old gcc was asked for fix-its")
			}
		} else if len(errs[0].FixIts) != 1 || errs[0].FixIts[0].Apply(text) != strings.Replace(text, "0", "0;", 1) {
			t.Errorf("got %+v", errs[0].FixIts)
		}
	})
}

func TestAFatalErrorHidesNoOtherFileOfABatch(t *testing.T) {
	fatal, broken, correct := "#include <conio.h>\n", "int x = 1\nint y;", "int x;"
	each(t, func(t *testing.T, c Compiler) {
		texts := []string{fatal, broken, correct, fatal, correct, broken}
		found, err := c.Check(t.Context(), "", texts)
		if err != nil {
			t.Fatal(err)
		}
		for i, report := range found {
			errs := report.Errors
			if (len(errs) == 0) != (texts[i] == correct) || len(errs) > 0 && errs[0].Phase != Parsing {
				t.Errorf("file %d: %+v", i, errs)
			}
		}
	})
}

func TestFailuresNameTheirCause(t *testing.T) {
	_, err := Find(t.Context(), syntax.C, Options{Command: []string{"no-such-cc"}})
	if _, ok := errors.AsType[*MissingError](err); !ok || !strings.Contains(err.Error(), "no-such-cc") {
		t.Errorf("a missing compiler gave %v", err)
	}
	_, err = Find(t.Context(), &syntax.Language{Name: "new"}, Options{})
	if err == nil || !strings.Contains(err.Error(), "no compiler for new") {
		t.Errorf("a language with no toolchain gave %v", err)
	}
	c, err := Find(t.Context(), syntax.C, Options{Flags: []string{"--no-such-flag"}})
	if err != nil {
		t.Fatal(err)
	}
	_, err = Build(t.Context(), c, "", "int main() {}")
	if err == nil || !strings.Contains(err.Error(), "--no-such-flag") {
		t.Errorf("a bad flag gave %v from Build", err)
	}
	if _, err := c.Check(t.Context(), "", []string{"int x"}); err == nil {
		t.Error("a bad flag made a broken file pass Check")
	}
	c = find(t, syntax.C, Options{Command: []string{"gcc"}})
	_, err = Build(t.Context(), c, "", `int f(void); int main() { asm("bogus"); return f(); }`)
	if err == nil || !strings.Contains(err.Error(), "bogus") {
		t.Errorf("a bad instruction gave %v", err)
	}
	for _, name := range []string{"gcc", "clang-14", "clang-19"} {
		flags := []string{"-lno-such-library", "-Wno-error=implicit-function-declaration"}
		c = find(t, syntax.C, Options{Command: []string{name}, Flags: flags})
		_, err = Build(t.Context(), c, "", "#include <stdio.h>\nint main() { prinft(\"error: out of memory\"); }")
		if err == nil || !strings.Contains(err.Error(), "no-such-library") {
			t.Errorf("%s: a missing library, after a warning, gave %v", name, err)
		}
	}
}

func TestRelativePathsStartFromTheWorkingDirectory(t *testing.T) {
	t.Chdir(folderOf(t, map[string]string{"headers/b.h": ""}))
	build := func(o Options) {
		if errs, err := Build(t.Context(), find(t, syntax.C, o), "", "#include <b.h>\n"); err != nil || len(errs) > 0 {
			t.Errorf("%v: got %v, %v", o, errs, err)
		}
	}
	build(Options{Flags: []string{"-Wall", "-Iheaders"}})
	build(Options{Command: []string{"gcc", "-isystem", "headers"}})
	t.Setenv("CPATH", "headers")
	build(Options{})
}
