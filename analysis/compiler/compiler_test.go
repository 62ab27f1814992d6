package compiler

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// each runs a test with both real compilers.
func each(t *testing.T, test func(*testing.T, *Compiler)) {
	for _, name := range []string{"gcc", "clang"} {
		t.Run(name, func(t *testing.T) {
			c, err := Find(t.Context(), Options{Command: []string{name}, Flags: []string{"-std=c99", "-Wno-error=implicit-function-declaration"}})
			if err != nil {
				t.Fatal(err)
			}
			test(t, c)
		})
	}
}

func TestBuild(t *testing.T) {
	cases := []struct {
		name, text string
		beside     map[string]string
		at, says   string // the text at the one error, and part of its message; empty for no error
	}{
		{name: "correct", text: "#include <math.h>\nint main(int n, char **v) { return sqrt(n); }"},
		{name: "wide characters", text: "int main() {\r\n\t/* é😀 */ return oops;\r\n}", at: "oops", says: "undeclared"},
		{name: "byte-order mark", text: "\uFEFFint main() { return oops; }", at: "oops", says: "undeclared"},
		{name: "lone returns", text: "int main() {\r\rreturn oops;\r}", at: "oops", says: "undeclared"},
		{name: "misspelled call", text: "int main() { print(\"hi\"); }", at: "print", says: "undefined reference to 'print'"},
		{name: "prototype only", text: "int f(void);\nint main() { return f( ); }", at: "f( )", says: "'f'"},
		{name: "misnamed main", text: "int mian() { return 0; }", at: "mian", says: "'main'"},
		{name: "no main", text: "int min(int a, int b) { return a < b ? a : b; }"},
		{name: "defined beside", text: "int main() { return twice(2); }", beside: map[string]string{"b.c": "int twice(int n) { return 2*n; }"}},
		{name: "only called beside", text: "int main() { return twice(2); }", beside: map[string]string{"b.c": "int g() { return twice(1); }"}, at: "twice", says: "'twice'"},
		{name: "declared in a header", text: "#include \"b.h\"\nint main() { return twice(2); }", beside: map[string]string{"b.h": "int twice(int);"}},
		{name: "broken header", text: "\n#include \"b.h\"\nint main() {}", beside: map[string]string{"b.h": "int x = oops;"}, at: "#include", says: "in b.h:1:"},
	}
	each(t, func(t *testing.T, c *Compiler) {
		for _, want := range cases {
			folder := t.TempDir()
			for name, text := range want.beside {
				if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			errs, err := c.Build(t.Context(), filepath.Join(folder, "-o é.c"), want.text)
			if err != nil || (want.at == "") != (len(errs) == 0) || len(errs) > 1 {
				t.Errorf("%s: got %+v, %v", want.name, errs, err)
			} else if want.at != "" && (!strings.HasPrefix(want.text[errs[0].At:], want.at) || !strings.Contains(errs[0].Message, want.says)) {
				t.Errorf("%s: got %q at %q", want.name, errs[0].Message, want.text[errs[0].At:])
			}
		}
	})
}

func TestAFatalErrorHidesNoOtherFileOfABatch(t *testing.T) {
	fatal, broken, correct := "#include <conio.h>\n", "int x = 1\nint y;", "int x;"
	each(t, func(t *testing.T, c *Compiler) {
		texts := []string{fatal, broken, correct, fatal, correct, broken}
		found, err := c.Check(t.Context(), "", texts)
		if err != nil {
			t.Fatal(err)
		}
		for i, errs := range found {
			if (len(errs) == 0) != (texts[i] == correct) || len(errs) > 0 && errs[0].Phase != Parsing {
				t.Errorf("file %d: %+v", i, errs)
			}
		}
	})
}

func TestFailuresNameTheirCause(t *testing.T) {
	_, err := Find(t.Context(), Options{Command: []string{"no-such-cc"}})
	if _, ok := errors.AsType[*MissingError](err); !ok || !strings.Contains(err.Error(), "no-such-cc") {
		t.Errorf("a missing compiler gave %v", err)
	}
	c, err := Find(t.Context(), Options{Flags: []string{"--no-such-flag"}})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := c.Build(t.Context(), "", "int main() {}"); err == nil || !strings.Contains(err.Error(), "--no-such-flag") {
		t.Errorf("a bad flag gave %v from Build", err)
	}
	if _, err := c.Check(t.Context(), "", []string{"int x"}); err == nil {
		t.Error("a bad flag made a broken file pass Check")
	}
}
