package engines

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/compilefix/coursefixer"
)

// A fixer of version 1 must go on opening, and on making these repairs, whatever becomes of darn's own.
func TestAStoredFixerStillWorks(t *testing.T) {
	fixer, err := filepath.Abs("testdata/fixer-version1.json")
	folder := t.TempDir()
	if err != nil || os.WriteFile(filepath.Join(folder, "darn.toml"), []byte("fixer = '"+fixer+"'"), 0o600) != nil {
		t.Fatal(err)
	}
	var engine Engine
	defer engine.Close()
	for _, c := range [][2]string{
		{
			"int f(int n) {\r\n\tif (n) n++;\r\n\telif (n < 0) n--;\r\n\treturn n;\r\n}",
			"int f(int n) {\r\n\tif (n) n++;\r\n\telse if (n < 0) n--;\r\n\treturn n;\r\n}",
		},
		{
			"int f(int n) {\n  if n > 1 then n++;\n  return n;\n}\n",
			"int f(int n) {\n  if (n > 1) n++;\n  return n;\n}\n",
		},
		{
			"#include <stdio.h>\nint f(int n) { return n and 1; }\n",
			"#include <stdio.h>\n#include <iso646.h>\nint f(int n) { return n and 1; }\n",
		},
		{
			"int f(int n) {\n  return n < SEATS;\n}\n",
			"int f(int n) {\n  enum { SEATS = 40 };\n  return n < SEATS;\n}\n",
		},
	} {
		p, err := engine.Open(t.Context(), Source{Path: filepath.Join(folder, "a.c"), Text: c[0]})
		if err != nil || p.SettingsTrouble != nil {
			t.Fatal(err, p)
		}
		repairs, err := p.Repairs(t.Context(), 1, time.Hour)
		if err != nil || len(repairs) == 0 || repairs[0].Edits.Apply(c[0]) != c[1] {
			t.Errorf("%q gets %+v, %v", c[0], repairs, err)
		}
	}
}

// Stored weights are keyed by these.
func TestTagsKeepTheirMeaning(t *testing.T) {
	file, err := syntax.C.Parse("int n = f(\"a\", b);\n")
	if err != nil {
		t.Fatal(err)
	}
	e := coursefixer.Error{At: 15, Code: "unknown-name", Name: "b"}
	edit := analysis.Edit{Span: analysis.Span{Start: 15, End: 16}, Text: `"b" + 1`}
	proposed := patch.Patch{Edits: analysis.Edits{edit}, Origin: patch.Origin{Generator: "macer"}}
	got := append(coursefixer.Tags(file, e, proposed), coursefixer.Tags(file, e, patch.Patch{})...)
	const want = `from macer
unknown-name | from macer
edit b → TEXT + 1
unknown-name | edit b → TEXT + 1
unknown-name | shape NAME → TEXT + NUMBER
shape NAME → TEXT + NUMBER | at 0
shape NAME → TEXT + NUMBER | after ,
shape NAME → TEXT + NUMBER | before )
name b | edit b → TEXT + 1
none
unknown-name | none`
	if strings.Join(got, "\n") != want {
		t.Errorf("the tags are %q", got)
	}
}
