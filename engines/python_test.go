package engines

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
)

var slipAndFix = regexp.MustCompile(`(?s)«(.*?)→(.*?)»`)

// TestPythonSlips runs testdata/python/slips.txtar under the oldest Python that darn supports, and under the usual one.
func TestPythonSlips(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/python/slips.txtar")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	sibling := "LIMIT = 3\ndef area_of(side):\n    return side * side\n"
	if err := os.WriteFile(filepath.Join(folder, "shapes.py"), []byte(sibling), 0o600); err != nil {
		t.Fatal(err)
	}
	paths := map[string]string{"python3.8": cmp.Or(os.Getenv("PYTHON38"), "python3.8"), "python3": "python3"}
	for interpreter, path := range paths {
		engine := engineWithPython(t, path)
		for _, c := range archive.Files {
			heading, onlyOld := strings.CutPrefix(c.Name, "3.8 ")
			if onlyOld && interpreter != "python3.8" {
				continue
			}
			t.Run(interpreter+"/"+heading, func(t *testing.T) {
				testPythonSlip(t, engine, filepath.Join(folder, "a.py"), heading, string(c.Data))
			})
		}
	}
}

// engineWithPython chooses the interpreter by way of an environment that has nothing installed.
func engineWithPython(t *testing.T, interpreter string) *Engine {
	environment := t.TempDir()
	if out, err := exec.Command(interpreter, "-m", "venv", "--without-pip", environment).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v %s", interpreter, err, out)
	}
	libraries, _ := filepath.Glob(filepath.Join(environment, "lib", "*", "site-packages"))
	for _, name := range []string{"numpy.py", "gradebook.py"} {
		if err := os.WriteFile(filepath.Join(libraries[0], name), []byte("raise SystemExit\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("VIRTUAL_ENV", environment)
	engine := new(Engine)
	t.Cleanup(engine.Close)
	return engine
}

func testPythonSlip(t *testing.T, engine *Engine, path, heading, program string) {
	code, says, _ := strings.Cut(heading, ": ")
	bad, good := slipAndFix.ReplaceAllString(program, "$1"), slipAndFix.ReplaceAllString(program, "$2")
	p, err := engine.Open(t.Context(), Source{Path: path, Text: bad})
	if err != nil || p.CompilerTrouble != nil || len(p.Errors()) == 0 {
		t.Fatal("it has no error:", err)
	}
	if first := p.Errors()[0]; first.Code != code && code != "any" {
		t.Errorf("the error is %+v", first)
	}
	repairer, err := p.repairer()
	if err != nil {
		t.Fatal(err)
	}
	diagnosis, err := repairer.Diagnose(t.Context(), p.subject, 0)
	if err != nil || !strings.Contains(diagnosis.Cause, says) {
		t.Errorf("the cause is %q, %v", diagnosis.Cause, err)
	}
	repairs, err := p.Repairs(t.Context(), 1, time.Hour)
	got := bad
	if len(repairs) > 0 {
		got = repairs[0].Edits.Apply(bad)
	}
	if strings.Contains(program, "→?»") {
		good = bad
	}
	if err != nil || got != good {
		t.Errorf("%v\n%s", err, got)
	}
}
