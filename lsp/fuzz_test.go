package lsp

import (
	"bytes"
	"encoding/json"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"go.lsp.dev/jsonrpc2"
)

const (
	named  = `"textDocument":{"uri":"untitled:a+b","version":2}`
	ranged = `"range":{"start":{"line":1,"character":2},"end":{"line":2,"character":1}}`
	stub   = `{"uri":"untitled:a+b","snapshot":1,"topic":{"kind":"compile","index":0},"index":0}`
)

// messages has sound parameters for all that the server takes.
var messages = []struct {
	method    string
	isRequest bool
	params    string
}{
	{"initialize", true, `{"processId":null,"initializationOptions":{"model":false},"capabilities":` + modern + `}`},
	{"textDocument/didOpen", false,
		`{"textDocument":{"uri":"untitled:b.py","languageId":"python","version":1,"text":"print(1"}}`},
	{"textDocument/didChange", false, `{` + named + `,"contentChanges":[{` + ranged + `,"text":"x"}]}`},
	{"textDocument/didSave", false, `{` + named + `}`},
	{"textDocument/didClose", false, `{` + named + `}`},
	{"textDocument/hover", true, `{` + named + `,"position":{"line":1,"character":2}}`},
	{"textDocument/codeAction", true,
		`{` + named + `,` + ranged + `,"context":{"diagnostics":[],"only":["quickfix","source"],"triggerKind":1}}`},
	{"codeAction/resolve", true, `{"title":"","data":` + stub + `}`},
	{"workspace/executeCommand", true, `{"command":"darn.apply","arguments":[` + stub + `]}`},
	{"workspace/executeCommand", true, `{"command":"darn.findBug","arguments":[{"uri":"untitled:a+b","line":1}]}`},
	{"workspace/executeCommand", true,
		`{"command":"darn.mend","arguments":[{"uri":"untitled:a+b","tests":"none","line":1,"budgetMs":1}]}`},
	{"workspace/executeCommand", true,
		`{"command":"darn.dismiss","arguments":[{"uri":"untitled:a+b","code":"ranked-line"}]}`},
	{"workspace/executeCommand", true,
		`{"command":"darn.ran","arguments":[{"uri":"untitled:a+b","record":"{\"version\":1}"}]}`},
	{cursorMethod, false, `{` + named + `,"line":1}`},
	{"workspace/didChangeConfiguration", false, `{"settings":{"darn":{"delayMs":1,"threads":1,"device":"cpu"}}}`},
	{"window/workDoneProgress/cancel", false, `{"token":"darn-1"}`},
	{"$/cancelRequest", false, `{"id":1}`},
}

// valuesOf returns a value and all those within it.
func valuesOf(v gjson.Result) []gjson.Result {
	all := []gjson.Result{v}
	if v.Type == gjson.JSON {
		for _, inner := range v.ForEach {
			all = append(all, valuesOf(inner)...)
		}
	}
	return all
}

func TestEveryParameterMayBeOdd(t *testing.T) {
	confine(t, t.TempDir())
	for i, m := range messages {
		for j := range valuesOf(gjson.Parse(m.params)) {
			for _, value := range []string{"null", "-1", "2147483647", "1e99", `""`, `"%:\ud83d"`, "[null]", "{}"} {
				t.Run(m.method, func(t *testing.T) { survives(t, uint8(i), uint8(j), value) })
			}
		}
	}
}

func FuzzParameters(f *testing.F) {
	for i, m := range messages {
		f.Add(uint8(i), uint8(0), m.params)
		f.Add(uint8(i), uint8(2), "1")
	}
	empty := f.TempDir()
	f.Fuzz(func(t *testing.T, i, j uint8, value string) {
		confine(t, empty) // not in f, whose workers would inherit it and fail in TestMain
		survives(t, i, j, value)
	})
}

// confine leaves no model to run, and none that can be set up.
func confine(t *testing.T, empty string) {
	t.Setenv("XDG_CONFIG_HOME", empty)
	t.Setenv("DARN_CACHE", empty)
	t.Setenv("DARN_RUNTIME", filepath.Join(empty, "absent"))
}

// survives replaces one value in a message. Whatever it is, nothing panics, and each request gets an answer
// or a proper refusal. The folder is not trusted and every offer is declined.
func survives(t *testing.T, i, j uint8, value string) {
	m := messages[int(i)%len(messages)]
	values := valuesOf(gjson.Parse(m.params))
	old := values[int(j)%len(values)]
	if !json.Valid([]byte(value)) {
		quoted, _ := json.Marshal(value)
		value = string(quoted)
	}
	params := m.params[:old.Index] + value + m.params[old.Index+len(old.Raw):]
	if !json.Valid([]byte(params)) {
		t.Fatalf("the test made %s", params)
	}

	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	e := connect(t)
	e.declines.Store(true)
	if m.method != "initialize" {
		e.initialize(nil, modern, object{"trust": "restricted"})
		e.open(broken)
		e.actions(1, automatic)
	}
	if m.isRequest {
		result, code := e.try(m.method, json.RawMessage(params))
		if code == jsonrpc2.InternalError || code == jsonrpc2.UnknownError {
			t.Errorf("%s %s got %d %s", m.method, params, code, result)
		}
	} else {
		e.notify(m.method, json.RawMessage(params))
		e.actions(1, automatic)
	}
	e.notify("exit", nil)
	<-e.ended
	log.SetOutput(os.Stderr)
	if strings.Contains(logged.String(), "darn: panic") {
		t.Errorf("%s %s: %s", m.method, params, &logged)
	}
}
