package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"go.lsp.dev/jsonrpc2"
)

const marked = `#include <stdio.h>
int main(void) {
  char s[9];
  int n;
  scanf("%s %d", s, &n);
  if (n = 0) puts(s);
  return 0;
}
`

var prompt = object{"model": false, "delayMs": 0}

// shows waits until the diagnostics of the current version have these codes.
func (e *editor) shows(codes string) gjson.Result {
	e.Helper()
	for {
		if diagnostics := e.diagnostics(); diagnostics.Get("#.code|@ugly").Raw == codes {
			return diagnostics
		}
	}
}

func TestAMarkComesWithItsPatchAndNeedsNoModel(t *testing.T) {
	e := start(t, modern, prompt)
	e.open(marked)
	e.equal(e.shows(`["unbounded-read","assignment-in-condition"]`).Get("#.severity"), "[3,2]")
	actions := e.actions(5, automatic)
	e.equal(actions.Get("#"), "1") // an unsaved buffer has no dismissals
	e.apply(e.call("codeAction/resolve", actions.Get("0").Value()).Get("edit.documentChanges.0.edits"))
	// The other finding is familiar, so it is back at once.
	e.equal(e.diagnostics().Get("#.code"), `["unbounded-read"]`)
}

func TestANewMarkWaitsForThePause(t *testing.T) {
	e := start(t, modern, object{"model": false, "delayMs": 600000})
	e.open(marked)
	e.equal(e.diagnostics(), "[]")
}

func TestLevelsCanBeSwitchedOff(t *testing.T) {
	e := start(t, modern, object{"delayMs": 0, "hints": false, "risks": false})
	e.open(marked)
	e.shows(`["assignment-in-condition"]`)
	e.call("workspace/executeCommand", object{"command": findBugCommand, "arguments": []object{{"uri": e.uri}}})
	hover := e.awaitHover(5)
	for _, words := range []string{"ranks 1 of", "Evidence: `", "has not run it"} {
		if !strings.Contains(hover, words) {
			t.Errorf("the hover is %q, without %q", hover, words)
		}
	}
	e.notify("workspace/didChangeConfiguration", object{
		"settings": object{"hover": false, "marks": false, "risks": true},
	})
	e.shows(`["unbounded-read"]`)
	e.equal(e.hover(5), "null")
}

// awaitHover asks again until the model has ranked the line.
func (e *editor) awaitHover(line int) (hover string) {
	e.Helper()
	eventually(e, "a hover", func() bool {
		hover = e.hover(line).Get("contents.value").Str
		return hover != ""
	})
	return hover
}

func TestADismissalOutlastsEditsAndTheServer(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	file := "file://" + filepath.ToSlash(t.TempDir()) + "/c++.c"
	open := func(text string) *editor {
		e := start(t, modern, prompt)
		e.uri = file
		e.open(text)
		return e
	}
	e := open(marked)
	actions := e.actions(5, automatic)
	e.equal(actions.Get("[1.title,2.title]"),
		`["Dismiss assignment-in-condition on this line","Dismiss assignment-in-condition in this file"]`)
	e.call("workspace/executeCommand", e.call("codeAction/resolve", actions.Get("1").Value()).Get("command").Value())
	e.shows(`["unbounded-read"]`)

	e = open(strings.Replace(marked, "  if (n = 0) puts(s);", "  if (n = 1) n++;\n\tif(n=0) puts(s); // meant", 1))
	e.equal(e.shows(`["unbounded-read","assignment-in-condition"]`).Get("1.range.start.line"), "5")
	e.call("workspace/executeCommand", e.actions(5, automatic).Get("2.command").Value())
	e.shows(`["unbounded-read"]`)
	e.equal(e.call("workspace/executeCommand", commandWith(restoreCommand, object{"uri": file})), "2")
	e.shows(`["unbounded-read","assignment-in-condition","assignment-in-condition"]`)
}

func TestAProjectsUneditedCodeGetsNoHint(t *testing.T) {
	folder := t.TempDir()
	e := start(t, modern, object{"delayMs": 0})
	const text = "int twice(int n) {\n  int m = n * 2;\n  m -= 1;\n  return m;\n}\n"
	e.uri = "file://" + filepath.ToSlash(folder) + "/exercise.c"
	e.open(text)
	e.shows(`["ranked-line","ranked-line","ranked-line"]`)

	if err := os.WriteFile(filepath.Join(folder, "meson.build"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	e.notify("workspace/didChangeConfiguration", object{"settings": object{"delayMs": 1}})
	e.shows("[]")
}

func TestALongFileIsHintedOnlyWhereItWasEdited(t *testing.T) {
	var text strings.Builder
	for i := range 32 {
		fmt.Fprintf(&text, "int f%d(int n) {\n  int m = n * 2;\n  m -= %[1]d;\n  return m;\n}\n", i)
	}
	e := start(t, modern, object{"delayMs": 0})
	e.open(text.String())
	e.equal(e.diagnostics(), "[]")
	e.change(object{"range": span(151, 14, 15), "text": "3"}, object{"range": span(2, 0, 0), "text": "/* not code */"})
	for _, line := range e.shows(`["ranked-line","ranked-line","ranked-line"]`).Get("#.range.start.line").Array() {
		if line.Int() < 150 || line.Int() > 153 {
			t.Errorf("line %s has a hint", line)
		}
	}

	leads := e.call("workspace/executeCommand", commandWith(findBugCommand, object{"uri": e.uri, "line": 6}))
	e.equal(leads.Get("#.rank"), "[1,2,3,4]")
	e.equal(leads.Get("#(range.start.line>8)#"), "[]")
	if hover := e.awaitHover(int(leads.Get("0.range.start.line").Int())); !strings.Contains(hover, "ranks 1 of 5") {
		t.Errorf("the hover is %q", hover)
	}
	if _, code := e.try("workspace/executeCommand", commandWith(findBugCommand, 7)); code != jsonrpc2.InvalidParams {
		t.Errorf("a bad argument got code %d", code)
	}
}
