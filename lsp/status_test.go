package lsp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"go.lsp.dev/jsonrpc2"
)

func (e *editor) command(name string) (gjson.Result, jsonrpc2.Code) {
	return e.try("workspace/executeCommand", object{"command": name, "arguments": []object{{"uri": e.uri}}})
}

func TestScoresCoverEveryLineAndTheStatusThenHasADevice(t *testing.T) {
	e := start(t, modern, object{"delayMs": 600000, "device": "cpu"})
	e.open("int main(void) {\n  int n = 0;\n" + strings.Repeat("  n += 2;\n", 12) + "  return n;\n}\n")
	status, _ := e.command(statusCommand)
	e.equal(status.Get("[modelState,device,projectTests,compilerProblem]"), `["ready","",false]`)
	scores, _ := e.command(scoresCommand)
	if len(scores.Array()) < 14 {
		t.Errorf("the scores are %s", scores)
	}
	e.equal(scores.Get("0.[rank,heat]"), "[1,4]")
	leads, _ := e.command(findBugCommand)
	e.equal(leads.Get("#"), "10")
	status, _ = e.command(statusCommand)
	e.equal(status.Get("device"), `"cpu"`)
}

func TestHeatFallsAsTheScoreHalves(t *testing.T) {
	for score, want := range map[float64]int{0.8: 4, 0.41: 4, 0.4: 3, 0.15: 2, 0.06: 1, 0.05: 0, 0: 0} {
		if got := heat(score, 0.8); got != want {
			t.Errorf("%v has heat %d, not %d", score, got, want)
		}
	}
}

func TestTheStatusSaysHowToGetACompiler(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	e := start(t, modern, noModel)
	e.open(triple)
	status, _ := e.command(statusCommand)
	if status.Get("modelState").Str != "off" || !strings.Contains(status.Get("compilerProblem").Str, "to install one") {
		t.Errorf("got %s", status)
	}
}

func TestTheStatusKnowsOfAProjectsTests(t *testing.T) {
	e, folder := project(t, map[string]string{"darn.toml": "[tests]\ncommand = 'false'\n"})
	status, _ := e.command(statusCommand)
	e.equal(status.Get("projectTests"), "true")
	if err := os.Remove(filepath.Join(folder, "darn.toml")); err != nil {
		t.Fatal(err)
	}
	status, _ = e.command(statusCommand)
	e.equal(status.Get("projectTests"), "false")
}

func TestEachCommandThatNeedsTheModelOffersIt(t *testing.T) {
	t.Setenv("DARN_CACHE", t.TempDir())
	t.Setenv("DARN_RUNTIME", filepath.Join(t.TempDir(), "absent")) // so that set-up fails
	e := start(t, modern, object{"delayMs": 600000})
	e.open(triple)
	for _, name := range []string{findBugCommand, scoresCommand} {
		if refusal, _ := e.command(name); !strings.Contains(refusal.Str, "needs the model") {
			t.Errorf("%s got %s", name, refusal)
		}
		e.equal(e.await("window/showMessageRequest", nil).Get("actions.0.title"), `"Download"`)
	}
	status, _ := e.command(statusCommand)
	e.equal(status.Get("modelState"), `"missing"`)
}
