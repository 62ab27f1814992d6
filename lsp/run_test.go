package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"

	"darn/engines"
	"darn/engines/settings"
)

const crashing = `def total(marks):
    result = 0
    for i in range(len(marks) + 1):
        result += marks[i]
    return result
print(total([int(input()), int(input())]))
`

// saved writes some files, and opens the one called a.py.
func saved(t *testing.T, files map[string]string) (e *editor, folder string) {
	folder = t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	e = start(t, modern, prompt)
	e.language = "python"
	e.uri = string(uri.File(filepath.Join(folder, "a.py")))
	e.open(strings.TrimPrefix(files["a.py"], "\uFEFF"))
	return e, folder
}

// record runs a folder's a.py as "darn run" does.
func record(t *testing.T, folder, input string) string {
	stream := func(text string) *os.File {
		path := filepath.Join(t.TempDir(), "stream")
		must(t, os.WriteFile(path, []byte(text), 0o600))
		file, err := os.OpenFile(path, os.O_RDWR, 0)
		must(t, err)
		t.Cleanup(func() { _ = file.Close() })
		return file
	}
	path := filepath.Join(folder, "a.py")
	text, err := os.ReadFile(path)
	must(t, err)
	var engine engines.Engine
	defer engine.Close()
	request := engines.RunRequest{Streams: engines.Streams{In: stream(input), Out: stream(""), Err: stream("")}}
	run, err := engine.Run(t.Context(), engines.Source{Path: path, Text: string(text)}, request)
	must(t, err)
	data, err := run.Record()
	must(t, err)
	return string(data)
}

func (e *editor) do(command string, argument object) gjson.Result {
	e.Helper()
	argument["uri"] = e.uri
	return e.call("workspace/executeCommand", commandWith(command, argument))
}

// showsCrash waits until the current version has a crash, or has none.
func (e *editor) showsCrash(want bool) gjson.Result {
	e.Helper()
	for {
		if crash := e.diagnostics().Get(`#(data.kind=="runtime")`); crash.Exists() == want {
			return crash
		}
	}
}

func TestACrashIsAnErrorUntilItsLineIsEdited(t *testing.T) {
	e, folder := saved(t, map[string]string{"a.py": "\uFEFF" + strings.ReplaceAll(crashing, "\n", "\r\n")})
	ran := record(t, folder, "2\n3\n")
	e.change(object{"text": "# written during the run\n" + crashing})
	e.equal(e.do(ranCommand, object{"record": ran}).Get("[ending,fixable]"), `["crashed",true]`)
	crash := e.showsCrash(true)
	e.equal(crash.Get("[severity,code,range.start.line,range.start.character,range.end.character]"),
		`[1,"index-out-of-range",4,8,26]`)
	for _, words := range []string{"places 0 to 1", `\nmarks is [2, 3]\n`, "called from line 7", "IndexError"} {
		e.tells("the crash", crash, words, true)
	}

	e.change(object{"range": span(4, 26, 26), "text": "\n"}, object{"range": span(0, 0, 0), "text": "import os\n"})
	crash = e.showsCrash(true)
	e.equal(crash.Get("range.start.line"), "5")
	e.tells("the crash", crash, "called from line 9", true)
	e.change(object{"range": span(5, 25, 25), "text": " - 1"})
	e.showsCrash(false)
}

func TestACrashLeadsToAPatchWithNoExpectedOutput(t *testing.T) {
	e, folder := saved(t, map[string]string{"a.py": crashing})
	ran := record(t, folder, "2\n3\n")
	e.do(ranCommand, object{"record": ran})
	patch := e.do(mendCommand, object{"record": ran, "budgetMs": 600000, "line": 2}).Get("candidates.0")
	e.tells("the patch", patch.Get("verdict"), "has not checked the output", true)
	e.showsCrash(true)
	e.apply(patch.Get("edit.documentChanges.0.edits"))
	e.equal(e.diagnostics().Get(`#(data.kind=="runtime")#`), "[]") // though the patch is on another line
}

func TestThePolicyHoldsForCrashesFromRunsAndTests(t *testing.T) {
	for _, level := range []settings.Level{settings.Off, settings.Location, settings.Hint} {
		policy := fmt.Sprintf("reveal.logic = '%s'\nfeedback.index-out-of-range.text = 'See week 3.'", level)
		e, folder := saved(t, map[string]string{"a.py": crashing, "darn.toml": policy, "a-py-tests/two.in": "2\n3\n"})
		for _, source := range []string{"In the last run", "With the test 'two.in'"} {
			if source == "In the last run" {
				report := e.do(ranCommand, object{"record": record(t, folder, "2\n3\n")})
				e.equal(report.Get("[ending,fixable]"), fmt.Sprintf(`["crashed",%t]`, level > settings.Off))
			} else {
				e.equal(e.do(mendCommand, object{"budgetMs": 600000}).Get("candidates"), "[]")
			}
			e.change(object{"text": crashing})
			shown := e.diagnostics()
			e.tells(source, shown, source, level >= settings.Location)
			e.tells(source, shown, "See week 3.", level >= settings.Location)
			e.tells(source, shown, "[2, 3]", level >= settings.Hint)
		}
	}
}

func TestARunBecomesAnExampleOfItsOwnProgram(t *testing.T) {
	const adding = "print(int(input()) + int(input()))\n"
	for want, others := range map[string][]string{
		"a-tests":    {"a-tests/old.in"},
		"a-py-tests": {"a-tests/old.in", "a.c"},
	} {
		files := map[string]string{"a.py": adding}
		for _, name := range others {
			files[name] = ""
		}
		e, folder := saved(t, files)
		example := e.do(saveExampleCommand, object{"record": record(t, folder, "2\n3\n")})
		for field, text := range map[string]string{"input": "2\n3\n", "output": "5\n"} {
			path := example.Get(field).Str
			if got, _ := os.ReadFile(path); string(got) != text || filepath.Dir(path) != filepath.Join(folder, want) {
				t.Errorf("%s has %q", path, got)
			}
		}
		folders := e.do(statusCommand, object{}).Get("examples")
		e.tells("the status", folders.Get("0"), want, true)
		e.tells("the status", folders, "a-tests", true)
	}
}

func TestARunIsPreparedWithNoShell(t *testing.T) {
	e, _ := saved(t, map[string]string{"a.py": ""})
	prepare := func(arguments string) (gjson.Result, jsonrpc2.Code) {
		argument := object{"uri": e.uri, "recordFile": "r", "arguments": arguments}
		return e.try("workspace/executeCommand", commandWith(prepareRunCommand, argument))
	}
	plan, _ := prepare(`3 "two words" $HOME * --save`)
	e.equal(plan.Get("args"), `["run","--record","r","a.py","--","3","two words","$HOME","*","--save"]`)
	for _, line := range []string{`"open`, "< input.txt", "a; b"} {
		refusal, _ := prepare(line)
		e.tells(line, refusal, "close each quote", true)
	}
	e.notify("workspace/didChangeConfiguration", object{"settings": object{"trust": "restricted"}})
	refusal, _ := prepare("")
	e.tells("a restricted editor", refusal, "does not trust", true)
	for _, bad := range []any{nil, 7, "{}"} {
		_, code := e.try("workspace/executeCommand", commandWith(ranCommand, object{"uri": e.uri, "record": bad}))
		if code != jsonrpc2.InvalidParams {
			t.Errorf("the record %v got the code %d", bad, code)
		}
	}
}
