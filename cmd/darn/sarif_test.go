package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/tidwall/gjson"
	"github.com/xeipuuv/gojsonschema"
)

// sarifSchema returns OASIS's schema, which go-sarif holds as a constant. Its own Validate would check only what
// its structs keep of a log.
func sarifSchema(t *testing.T) gojsonschema.JSONLoader {
	const holder = "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	folder, err := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.Dir}}", holder).Output()
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	return gojsonschema.NewStringLoader(strings.Split(string(source), "`")[1])
}

// inFolder returns a command for darn, in a new folder that has some files.
func inFolder(t testing.TB, files map[string]string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "darn", args...)
	cmd.Dir = t.TempDir()
	for name, text := range files {
		path := filepath.Join(cmd.Dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return cmd
}

func TestSARIFIsValid(t *testing.T) {
	cmd := inFolder(t, map[string]string{
		"darn.toml":   "[feedback.missing-semicolon]\ntext = 'See [2].'\nlink = 'https://example.edu/é'",
		"src/a é#1.c": "\ufeffint main(void) { /* 🙂 */ return 0 }\r\n",
		"b.c": "#include <stdio.h>\nint main(void) {\n  char s[9];\n  int n;\n" +
			"  scanf(\"%s %d\", s, &n);\n  if (n = 0) puts(s);\n}\n",
		"a.in": "a 0", "a.out": "a",
	}, "check", "--sarif", "--no-model", "--tests", ".", "src/a é#1.c", "b.c", "/absent.c")
	log, _ := cmd.Output()
	if cmd.ProcessState.ExitCode() != int(failure) {
		t.Errorf("darn exited with %d", cmd.ProcessState.ExitCode())
	}
	schema := sarifSchema(t)
	spoilt := strings.Replace(string(log), `"warning"`, `"suspicious"`, 1)
	for text, valid := range map[string]bool{string(log): true, spoilt: false} {
		result, err := gojsonschema.Validate(schema, gojsonschema.NewStringLoader(text))
		if err != nil || result.Valid() != valid {
			t.Fatalf("%v, %v, for %s", err, result, text)
		}
	}
	if read, err := sarif.FromBytes(log); err != nil || len(read.Runs[0].Results) != 4 {
		t.Fatalf("another reader finds %v in %s", err, log)
	}
	const failedFile = "toolExecutionNotifications.0.locations.0.physicalLocation.artifactLocation.uri"
	for path, want := range map[string]string{
		"results.#.[ruleId,level]": `[["missing-semicolon","error"],["failing-test","error"],` +
			`["unbounded-read","note"],["assignment-in-condition","warning"]]`,
		"results.0.locations.0.physicalLocation": `{"artifactLocation":{"uri":"src/a%20%C3%A9%231.c"},` +
			`"region":{"endColumn":34,"endLine":1,"startColumn":33,"startLine":1}}`,
		"tool.driver.rules.0.[id,help.text,helpUri]": `["missing-semicolon","See [2].","https://example.edu/%C3%A9"]`,
		"tool.driver.rules.3.shortDescription.text":  `"Assignment in a condition"`,

		"tool.driver.rules.#(fullDescription.text%\"*. *.\")#|#(help.text%\"*.\")#|#": "4",
		"invocations.0.[executionSuccessful," + failedFile + "]":                      `[false,"file:///absent.c"]`,
	} {
		if got := gjson.GetBytes(log, "runs.0."+path+"|@ugly").Raw; got != want {
			t.Errorf("%s is %s", path, got)
		}
	}
}
