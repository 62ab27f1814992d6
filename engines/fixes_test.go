package engines

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
)

// TestRepairs runs the archives of testdata. In each, a file is followed by what darn's first repair must make
// of it. The second file's name is the error's code, then "; " and the start of the repair's title.
// Each is tried as it stands, and as Windows saves it.
func TestRepairs(t *testing.T) {
	t.Setenv("CFLAGS", "-std=c99")
	var engine Engine
	defer engine.Close()
	archives, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for files := archive.Files; len(files) > 0; files = files[2:] {
			broken, fixed := files[0], files[1]
			code, title, _ := strings.Cut(fixed.Name, "; ")
			t.Run(broken.Name, func(t *testing.T) {
				for _, save := range []func(string) string{
					func(text string) string { return text },
					func(text string) string {
						text = strings.TrimSuffix(strings.ReplaceAll(text, "\n", "\r\n"), "\r\n")
						if strings.HasSuffix(broken.Name, ".java") { // a byte-order mark is an error of its own
							return text
						}
						return "\uFEFF" + text
					},
				} {
					text := save(string(broken.Data))
					path := filepath.Join(t.TempDir(), filepath.Base(broken.Name))
					p, err := engine.Open(t.Context(), Source{Path: path, Text: text})
					if err != nil || p.CompilerTrouble != nil {
						t.Fatal(err, p.CompilerTrouble)
					}
					repairs, err := p.Repairs(t.Context(), 1, time.Hour)
					if err != nil || len(repairs) != 1 {
						t.Fatalf("for %+v, got %v, %v", p.Errors(), repairs, err)
					}
					got := repairs[0].Edits.Apply(text)
					if got != save(string(fixed.Data)) || !strings.HasPrefix(repairs[0].Title, title) {
						t.Fatalf("%s:\n%s", repairs[0].Title, got)
					}
					if first := p.Errors()[0]; first.Code != code || first.Explanation == "" {
						t.Fatalf("the error is %+v", first)
					}
				}
			})
		}
	}
}

// No compiler suggests these fixes and no other source has a rule for them, so they need MACER's learned repairs.
func TestMACERMendsWhatNoOtherSourceCan(t *testing.T) {
	var engine Engine
	defer engine.Close()
	for _, c := range []struct{ path, program, bad, good string }{
		{"a.c", "int main() {\n  int n = 3;\n  if (n % 2 «» 0) return 1;\n  return 0;\n}\n", "=", "=="},
		{"a.py", "xs = [1, 2]\nys = [x * 2 for x «»xs]\n", "", "in "},
		{"A.java", "class A {\n  int f(int n) {\n    return Math.max(n«» 1);\n  }\n}\n", "", ","},
	} {
		text := strings.Replace(c.program, "«»", c.bad, 1)
		p, err := engine.Open(t.Context(), Source{Path: filepath.Join(t.TempDir(), c.path), Text: text})
		if err != nil || p.CompilerTrouble != nil {
			t.Fatal(err, p)
		}
		repairs, err := p.allowedRepairs(t.Context(), 1, time.Hour, true)
		want := strings.Replace(c.program, "«»", c.good, 1)
		if err != nil || len(repairs) == 0 || repairs[0].Edits.Apply(text) != want {
			t.Errorf("%s gets %+v, %v", c.path, repairs, err)
		} else if repairs[0].Engine != "macer" {
			t.Errorf("%s is mended by %s, so it no longer shows that MACER works", c.path, repairs[0].Engine)
		}
	}
}

func TestFollowOnErrorsAreFolded(t *testing.T) {
	var engine Engine
	defer engine.Close()
	for text, want := range map[string]string{
		"int main() {\n int a, sum\n puts(\"\");\n sum = 1;\n return other;\n}": "missing-semicolon unknown-name",
		"int main() {\n retrun 0;\n}":                                           "unknown-name",
		"int f() { return n; }\nint g() { return n; }":                          "unknown-name",
		"int main() {\n puts(\"hi);\n return 0;\n}":                             "unclosed-string",
	} {
		p, err := engine.Open(t.Context(), Source{Language: "c", Text: text})
		if err != nil {
			t.Fatal(err)
		}
		var codes []string
		for _, f := range p.Errors() {
			codes = append(codes, f.Code)
		}
		if got := strings.Join(codes, " "); got != want || len(p.subject.Errors) == len(codes) {
			t.Errorf("%q shows %q of %+v", text, got, p.subject.Errors)
		}
	}
}
