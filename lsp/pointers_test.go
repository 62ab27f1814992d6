package lsp

import "testing"

func TestAProvenLineIsAWarningUntilAnEditOrADismissal(t *testing.T) {
	const doubling = "n = int(input())\nprint(n + 2)\n"
	e, _ := saved(t, map[string]string{
		"a.py": doubling, "darn.toml": "reveal.logic = 'hint'",
		"t/a.in": "5", "t/a.out": "10", "t/b.in": "70", "t/b.out": "140",
	})
	search := func() {
		result := e.do(mendCommand, object{"tests": "t", "budgetMs": 600000, "line": 1})
		e.equal(result.Get("[candidates,proven,exhausted]"), `[[],true]`)
		e.tells("the last word", result.Get("message"), "a change on line 2 makes both tests pass", true)
		warning := e.shows(`["proven-line"]`).Get("0")
		e.equal(warning.Get("[severity,range.start.line]"), "[2,1]")
		e.tells("the warning", warning, `fails on the input \"5\"`, true)
		e.tells("what was said", result, "*", false)
		e.tells("the warning", warning, "*", false)
	}
	search()
	e.change(object{"text": doubling + "\n"})
	e.equal(e.diagnostics(), "[]")

	search()
	actions := e.actions(1, automatic)
	e.equal(actions.Get("#.title"), `["Dismiss proven-line on this line","Dismiss proven-line in this file"]`)
	e.unread = nil
	e.call("workspace/executeCommand", actions.Get("0.command").Value())
	e.shows("[]")
}

func TestASearchThatFindsNothingShowsItsSuspects(t *testing.T) {
	e, _ := saved(t, map[string]string{
		"a.py": "print(input())\n", "t/a.in": "5", "t/a.out": "6", "t/b.in": "5", "t/b.out": "7",
	})
	result := e.do(mendCommand, object{"tests": "t", "budgetMs": 500})
	e.tells("the last word", result.Get("message"), "darn suspects line 1, but has no proof", true)
	e.equal(e.shows(`["ranked-line"]`).Get("0.severity"), "4")
}
