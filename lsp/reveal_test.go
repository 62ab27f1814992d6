package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"go.lsp.dev/uri"

	"darn/engines/settings"
)

// inCourse opens a text in a folder that has a darn.toml, and an example in which "a 0" gives "a".
func inCourse(t *testing.T, policy, text string) *editor {
	folder := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	for name, text := range map[string]string{"darn.toml": policy, "a.in": "a 0", "a.out": "a"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	e := start(t, modern, object{"delayMs": 0, "hints": false, "risks": false})
	e.uri = string(uri.File(filepath.Join(folder, "a.c")))
	e.open(text)
	return e
}

// tells checks whether an answer has some words.
func (e *editor) tells(route string, answer gjson.Result, words string, want bool) {
	e.Helper()
	if strings.Contains(answer.Raw, words) != want {
		e.Errorf("%s, for %q, gives %s", route, words, answer.Raw)
	}
}

func (e *editor) attempt(command string) gjson.Result {
	argument := object{"uri": e.uri, "tests": ".", "budgetMs": 600000}
	result, _ := e.try("workspace/executeCommand", commandWith(command, argument))
	return result
}

// redeems checks whether a ticket yields an edit. A client may make one up for an action that it was never offered.
func (e *editor) redeems(kind string, index int, want bool) {
	e.Helper()
	ticket := object{"uri": e.uri, "snapshot": 1, "topic": object{"kind": kind, "index": index}}
	resolved, _ := e.try("codeAction/resolve", object{"title": "", "data": ticket})
	e.tells("resolve", resolved, "newText", want)
	if refusal, code := e.try("workspace/executeCommand", commandWith(applyCommand, ticket)); (code == 0) != want {
		e.Errorf("%s of %v gives %d %s", applyCommand, ticket, code, refusal)
	}
}

func TestTheCompileLevelHoldsOnEveryRoute(t *testing.T) {
	for level := range settings.Fix + 1 {
		t.Run(level.String(), func(t *testing.T) {
			const misspelled = "#include <stdio.h>\nint main(void) {\n  char letter = 'a';\n  putchar(leter);\n}\n"
			e := inCourse(t, fmt.Sprintf("reveal.compile = '%s'", level), misspelled)
			diagnostics := e.diagnostics()
			e.tells("diagnostics", diagnostics, "undeclared", level >= settings.Location)
			e.tells("diagnostics", diagnostics, "Check its spelling", level >= settings.Hint)
			everything := e.actionsAt(3, invoked)
			everything["context"].(object)["only"] = []string{string(fixAll)}
			for route, answer := range map[string]gjson.Result{
				"diagnostics": diagnostics,
				"actions":     e.actions(3, invoked),
				"mend":        e.attempt(mendCommand),
				"repair":      e.attempt(repairCommand),
			} {
				e.tells(route, answer, "'letter'", level == settings.Fix)
			}
			e.tells("fix-all", e.call("textDocument/codeAction", everything), "title", level == settings.Fix)
			e.equal(e.hover(3), "null")
			for _, command := range []string{findBugCommand, scoresCommand, statusCommand} {
				e.tells(command, e.attempt(command), "'letter'", false)
			}
			e.redeems("compile", 0, level == settings.Fix)
		})
	}
}

func TestTheLogicLevelHoldsOnEveryRoute(t *testing.T) {
	for level := range settings.Fix + 1 {
		t.Run(level.String(), func(t *testing.T) {
			e := inCourse(t, fmt.Sprintf("reveal.logic = '%s'", level), marked)
			answers := map[string]gjson.Result{"findBug": e.attempt(findBugCommand), "scores": e.attempt(scoresCommand)}
			e.tells("findBug", answers["findBug"], "switches off help", level == settings.Off)
			answers["actions"] = e.actions(5, invoked)
			if level == settings.Off {
				answers["diagnostics"], answers["hover"] = e.diagnostics(), e.hover(5)
			} else {
				nonEmpty := func(p gjson.Result) bool { return p.Get("diagnostics.#").Int() > 0 }
				answers["diagnostics"] = e.await("textDocument/publishDiagnostics", nonEmpty)
				answers["hover"] = gjson.Parse(fmt.Sprintf(`{"range": %q}`, e.awaitHover(5)))
			}
			for route, answer := range answers {
				e.tells(route, answer, `"range"`, level >= settings.Location)
				e.tells(route, answer, "condition", level >= settings.Hint)
				e.tells(route, answer, "==", level == settings.Fix)
				if level < settings.Fix {
					e.tells(route, answer, "expected", false)
				}
			}
			e.tells("mend", e.attempt(mendCommand), "newText", level == settings.Fix)
			e.redeems("suspicious", 0, level == settings.Fix)
			e.redeems("hint", 5, false)
		})
	}
}

// A line with no mark has the model's patches, which take other routes.
func TestBelowFixTheModelGivesNoPatch(t *testing.T) {
	example, err := os.ReadFile("../examples/factorial.c")
	must(t, err)
	const loop = 7
	e := inCourse(t, "reveal.logic = 'hint'", string(example))
	if hover := e.awaitHover(loop); strings.Contains(hover, "<=") || strings.Contains(hover, "code actions") {
		t.Errorf("the hover is %q", hover)
	}
	e.equal(e.actions(loop, invoked), "[]")
	e.tells("findBug", e.attempt(findBugCommand), "expected", false)
	e.redeems("hint", loop, false)
}

func TestAMarkIsDismissedWithoutItsName(t *testing.T) {
	e := inCourse(t, "model = false\nreveal.logic = 'location'", marked)
	e.shows(`["mark"]`)
	e.call("workspace/executeCommand", e.actions(5, automatic).Get("0.command").Value())
	e.equal(e.actions(5, automatic), "[]")
}

func TestAPolicyThatCannotBeReadRevealsNothing(t *testing.T) {
	e := inCourse(t, "[reveal]\ncompil = 'hint'", "int main(void) { return 0 }")
	e.tells("the warning", e.await("window/showMessage", nil), "reveal.compile", true)
	e.equal(e.diagnostics(), "[]")
	e.equal(e.actions(0, invoked), "[]")
}

func TestAnInstructorsWordsComeWithAFinding(t *testing.T) {
	const policy = "[feedback.assignment-in-condition]\ntext = 'See *week* <2>.'\nlink = 'https://example.edu/a?b=1#c'"
	e := inCourse(t, policy, marked)
	diagnostic := e.shows(`["assignment-in-condition"]`).Get("0")
	e.equal(diagnostic.Get("codeDescription.href"), `"https://example.edu/a?b=1#c"`)
	message := diagnostic.Get("message").Str
	if !strings.HasSuffix(message, "\nSee *week* <2>.\nhttps://example.edu/a?b=1#c") {
		t.Errorf("the message is %q", message)
	}
	// The client sends the link back, inside the action.
	action := e.actions(5, automatic).Get("0")
	e.tells("resolve", e.call("codeAction/resolve", action.Value()), "newText", true)
	hover := e.awaitHover(5)
	if !strings.Contains(hover, "From your course: See \\*week\\* \\<2\\>.\n\n<https://example.edu/a?b=1#c>") {
		t.Errorf("the hover is %q", hover)
	}
}
