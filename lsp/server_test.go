package lsp

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"darn/engines"
)

var noModel = object{"model": false}

const broken = "int main() {\r\n\t/* é😀 */ int sum = 0\r\n\treturn sum;\r\n}"

func TestLifeCycle(t *testing.T) {
	e := connect(t)
	refuses := func(method string, want jsonrpc2.Code) {
		t.Helper()
		if result, code := e.try(method, object{"capabilities": object{}}); code != want {
			t.Errorf("%s got %d %s, not %d", method, code, result, want)
		}
	}
	refuses("textDocument/hover", -32002)
	initialized := e.call("initialize", object{"capabilities": object{}})
	e.equal(initialized.Get("capabilities.[positionEncoding,textDocumentSync.change]"), `["utf-16",2]`)
	refuses("initialize", jsonrpc2.InvalidRequest)

	e.notify("no/such", object{})
	e.notify("textDocument/didClose", object{"textDocument": 7})
	e.notify("$/cancelRequest", object{"id": []int{}})
	refuses("no/such", jsonrpc2.MethodNotFound)
	for _, method := range []string{"$/unknown", "textDocument/definition"} {
		if _, code := e.try(method, nil); code != jsonrpc2.MethodNotFound {
			t.Errorf("%s with no parameters got %d", method, code)
		}
	}
	if _, code := e.try("textDocument/hover", object{"position": "here"}); code != jsonrpc2.InvalidParams {
		t.Errorf("bad parameters got %d", code)
	}

	e.call("shutdown", nil)
	refuses("textDocument/hover", jsonrpc2.InvalidRequest)
	e.notify("exit", nil)
	if err := <-e.ended; err != nil {
		t.Error(err)
	}
}

func TestLeavingWithoutShutdownIsAnError(t *testing.T) {
	e := start(t, modern, noModel)
	e.notify("exit", nil)
	if err := <-e.ended; !errors.Is(err, ErrNoShutdown) {
		t.Errorf("got %v", err)
	}
}

func TestAFixIsResolvedLazilyAndOnlyForItsOwnVersion(t *testing.T) {
	e := start(t, modern, noModel)
	e.open(broken)
	e.equal(e.diagnostics().Get("#.severity"), "[1]")
	action := e.actions(2, automatic).Get("0")
	e.equal(action.Get("[title,edit]"), `["Insert ';' after '0'"]`)

	change := e.call("codeAction/resolve", action.Value()).Get("edit.documentChanges.0")
	e.equal(change.Get("[textDocument.uri,textDocument.version,edits.0.range.start]"),
		`["untitled:a+b",1,{"line":1,"character":22}]`)
	e.apply(change.Get("edits"))
	e.equal(e.diagnostics(), "[]")
	if _, code := e.try("codeAction/resolve", action.Value()); code != protocol.CodeContentModified {
		t.Errorf("a stale action got code %d", code)
	}
}

func TestAnErrorIsExplainedBesideTheCompilersWords(t *testing.T) {
	e := start(t, modern, noModel)
	e.open("int main() { return totl; }")
	diagnostic := e.diagnostics().Get("0")
	ours, theirs, _ := strings.Cut(diagnostic.Get("message").Str, "\n")
	explained := strings.HasPrefix(ours, "'totl' has not been declared")
	if diagnostic.Get("code").Str != "unknown-name" || !explained || !strings.Contains(theirs, "undeclared") {
		t.Errorf("got %s", diagnostic)
	}
}

func TestFixAllMakesOnlyTheSureFixes(t *testing.T) {
	e := start(t, modern, noModel)
	e.open(`#include <stdio.h>
int main() {
  int a, b, c;
  scanf("%d", &a)
  b = 2;
  c = q;
  printf("%d", a + b + c);
  return 0;
}
`)
	e.equal(e.actions(3, automatic).Get("#.isPreferred"), "[true]")
	e.equal(e.actions(5, automatic).Get("#.isPreferred"), "[]")
	request := e.actionsAt(0, automatic)
	request["context"] = object{"diagnostics": []any{}, "only": []string{"source.fixAll"}}
	actions := e.call("textDocument/codeAction", request)
	e.equal(actions.Get("#.kind"), `["source.fixAll.darn"]`)
	edits := e.call("codeAction/resolve", actions.Get("0").Value()).Get("edit.documentChanges.0.edits")
	e.equal(edits.Get("#.newText"), `[";"]`)
}

func TestErrorsCanBeLeftToAnotherServer(t *testing.T) {
	e := start(t, modern, object{"model": false, "errors": false})
	e.open(broken)
	e.equal(e.diagnostics(), "[]")
	e.equal(e.actions(2, automatic).Get("0.title"), `"Insert ';' after '0'"`)
}

func TestPlainerClientsGetPlainerActions(t *testing.T) {
	t.Run("no resolve, UTF-8", func(t *testing.T) {
		e := start(t, `{"general": {"positionEncodings": ["utf-8"]},
			"textDocument": {"codeAction": {
				"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}}}`, noModel)
		e.open(broken)
		e.equal(e.actions(2, invoked).Get("0.edit.changes.*.0.range.start"), `{"line":1,"character":25}`)
	})
	t.Run("commands only", func(t *testing.T) {
		e := start(t, `{}`, noModel)
		e.open(broken)
		e.call("workspace/executeCommand", e.actions(2, invoked).Get("0").Value())
		e.equal(e.await("workspace/applyEdit", nil).Get("edit.changes.*.0.newText"), `";"`)
	})
}

func TestChangesThatTheLibraryMisreads(t *testing.T) {
	e := start(t, modern, noModel)
	e.open(broken)
	e.change(object{"range": nil, "text": "int main() {}"})
	e.equal(e.diagnostics(), "[]")
	e.change(object{"range": span(-1, 0, 0), "text": "x"})
	e.awaitWords("window/showMessage", "lost track")
}

func TestAnEditThatCannotBeReadEndsTheFixes(t *testing.T) {
	e := start(t, modern, noModel)
	e.open(broken)
	e.send(`{"jsonrpc": "2.0", "method": "textDocument/didSave"`)
	e.equal(e.actions(2, automatic).Get("0.title"), `"Insert ';' after '0'"`)
	e.send(`{"jsonrpc": "2.0", "method": "textDocument/didChange"`)
	e.awaitWords("window/showMessage", "lost track")
	e.equal(e.actions(2, automatic), "[]")
}

func TestABadSettingCostsOnlyItself(t *testing.T) {
	e := start(t, modern, object{"delayMs": -1, "darn": object{"model": false}})
	e.equal(e.await("window/showMessage", nil).Get("message"), `"darn ignores its setting delayMs: it cannot be -1"`)
	e.open(triple)
	status, _ := e.command(statusCommand)
	e.equal(status.Get("[modelState,compilerProblem]"), `["off"]`)

	e.notify("workspace/didChangeConfiguration", object{"settings": object{"trust": "untrusted"}})
	status, _ = e.command(statusCommand)
	if !strings.Contains(status.Get("compilerProblem").Str, "does not trust") {
		t.Errorf("a misspelled trust gave %s", status)
	}
}

func TestAFileOverTheLimitGetsOneMessageAndIsServedOnceItFits(t *testing.T) {
	e := start(t, modern, noModel)
	e.open(strings.Repeat("\n", engines.MaxBytes) + broken)
	e.tells("the warning", e.await("window/showMessage", nil), "limit of 1 MiB", true)
	e.change(object{"range": span(0, 0, 0), "text": " "})
	e.equal(e.diagnostics(), "[]")
	from, to := object{"line": 0, "character": 0}, object{"line": engines.MaxBytes, "character": 0}
	e.change(object{"range": object{"start": from, "end": to}, "text": ""})
	e.equal(e.diagnostics().Get("#.severity"), "[1]")
	for _, message := range e.unread {
		e.tells("the server", message, "showMessage", false)
	}
}

func TestKindsOfActionAreAHierarchy(t *testing.T) {
	for asked, want := range map[protocol.CodeActionKind]bool{
		"":              true,
		"source":        true,
		"source.fixAll": true,
		"source.fix":    false,
		"quickfix":      false,
	} {
		if wanted([]protocol.CodeActionKind{asked}, fixAll) != want {
			t.Errorf("%q covers %q: %v", asked, fixAll, !want)
		}
	}
}

func TestClosingClearsDiagnostics(t *testing.T) {
	e := start(t, modern, noModel)
	e.open(broken)
	e.equal(e.diagnostics().Get("#"), "1")
	e.notify("textDocument/didClose", object{"textDocument": object{"uri": e.uri}})
	e.equal(e.diagnostics(), "[]")
}

func TestOneYesTrustsAProject(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "darn.toml"), []byte("[c]\nflags = ['-DN=0']"), 0o600); err != nil {
		t.Fatal(err)
	}
	e := start(t, modern, noModel)
	e.uri = "file://" + filepath.ToSlash(folder) + "/c++.c"
	e.open("int main() { return N; }")
	e.await("window/showMessageRequest", nil)
	e.await("textDocument/publishDiagnostics", func(p gjson.Result) bool {
		return p.Get("uri").Str == e.uri && p.Get("diagnostics.#").Int() == 0
	})
}

func TestSetUpIsOfferedAndItsFailureLeavesFixesWorking(t *testing.T) {
	t.Setenv("DARN_CACHE", t.TempDir())
	t.Setenv("DARN_RUNTIME", filepath.Join(t.TempDir(), "absent"))
	e := start(t, modern, object{"delayMs": 0})
	e.open("int main() {}")
	e.equal(e.await("window/showMessageRequest", nil).Get("actions.0.title"), `"Download"`)
	e.equal(e.await("$/progress", nil).Get("value.kind"), `"begin"`)
	if message := e.await("window/showMessage", nil).Get("message").Str; !strings.Contains(message, "DARN_RUNTIME") {
		t.Errorf("the user was told %q", message)
	}
	e.change(object{"text": broken})
	e.equal(e.actions(2, automatic).Get("0.title"), `"Insert ';' after '0'"`)
}

func TestHintsHoversAndPatches(t *testing.T) {
	example, err := os.ReadFile("../examples/factorial.c")
	if err != nil {
		t.Fatal(err)
	}
	const loop = 7
	e := start(t, modern, object{"darn": object{"delayMs": 0, "patchBudgetMs": 100000}})
	e.open(string(example))
	e.equal(e.diagnostics(), "[]")
	e.equal(e.diagnostics().Get("#.severity"), "[4,4,4]")
	if hover := e.hover(1); hover.Type != gjson.Null {
		t.Errorf("an ordinary line has the hover %s", hover)
	}

	// The lightbulb starts the search, and does not wait for it.
	e.equal(e.actions(loop, automatic), "[]")
	e.equal(e.await("$/progress", nil).Get("value.[kind,title]"), `["begin","Writing patches for line 8"]`)

	waiting := e.lastID.Load() + 1
	answered := make(chan jsonrpc2.Code)
	go func() {
		_, code := e.try("textDocument/codeAction", e.actionsAt(loop, invoked))
		answered <- code
	}()
	for code := jsonrpc2.Code(0); code == 0; {
		e.notify("$/cancelRequest", object{"id": waiting})
		select {
		case code = <-answered:
			if code != protocol.CodeRequestCancelled {
				t.Fatalf("a cancelled request got code %d", code)
			}
		default:
		}
	}

	actions := e.actions(loop, invoked)
	if len(actions.Array()) != 3 || !strings.Contains(actions.Raw, "i <= n; i++) {' (untested guess)") {
		t.Errorf("the actions are %s", actions.Get("#.title"))
	}
	e.equal(e.actions(loop, automatic), actions.Get("@ugly").Raw)
	hover := e.hover(loop).Get("contents.value").Str
	if !strings.Contains(hover, "ranks") || !strings.Contains(hover, "`Change to 'for (int i = 1; i <= n; i++) {'`") {
		t.Errorf("the hover is %q", hover)
	}
	e.equal(e.await("$/progress", nil).Get("value.kind"), `"end"`)
}
