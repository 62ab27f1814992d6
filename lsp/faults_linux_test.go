package lsp

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/tidwall/gjson"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

func TestAnEditorsDeathLeavesNothingBehind(t *testing.T) {
	for name, die := range map[string]func(l *launched, editor *exec.Cmd){
		"its pipes close":  func(l *launched, _ *exec.Cmd) { _, _ = l.in.Close(), l.out.Close() },
		"its input closes": func(l *launched, _ *exec.Cmd) { _ = l.in.Close() },
		"darn writes to a closed pipe": func(l *launched, _ *exec.Cmd) {
			_ = l.out.Close()
			_, _ = l.in.Write([]byte("Content-Length: 1\r\n\r\n?"))
		},
		"its pipes outlive it": func(_ *launched, editor *exec.Cmd) { _, _ = editor.Process.Kill(), editor.Wait() },
		"its terminal closes":  func(l *launched, _ *exec.Cmd) { _ = l.cmd.Process.Signal(syscall.SIGHUP) },
	} {
		t.Run(name, func(t *testing.T) {
			editor := exec.CommandContext(t.Context(), "sleep", "3600")
			must(t, editor.Start())
			t.Cleanup(func() { _ = editor.Wait() })
			l := launch(t, editor.Process.Pid, noModel)
			l.uri, l.language = string(uri.File(filepath.Join(t.TempDir(), "a.py"))), "python"
			l.open("print(1)\n")
			go l.mend(object{"testCommand": "sleep 3601", "budgetMs": 3600000})
			eventually(t, "the test to start", func() bool { return l.descendant("cmdline", "sleep\x003601") != 0 })
			l.endsCleanly(func() { die(l, editor) }, 1)
		})
	}
}

func TestAnOversizedMessageIsRefusedUnread(t *testing.T) {
	l := launch(t, nil, noModel)
	l.endsCleanly(func() {
		_, _ = l.in.Write([]byte("Content-Length: 900000000\r\n\r\n{"))
		if told := l.await("window/showMessage", nil).Get("message").Str; !strings.Contains(told, "limit of 64 MiB") {
			t.Errorf("the user was told %q", told)
		}
	}, 2)
}

// unseen returns a program of which the model's cache holds little.
func unseen(seed, lines int) string {
	body := strings.Repeat("  n = n * 3 + 1;\n", lines)
	return fmt.Sprintf("int main(void) {\n  int n = %d;\n%s  return n;\n}\n", seed, body)
}

func TestTheModelsProcessIsKilledMidRequest(t *testing.T) {
	l := launch(t, nil, object{"delayMs": 3600000, "device": "cpu"})
	type answer struct {
		gjson.Result
		code jsonrpc2.Code
	}
	answers := make(chan answer, 1)
	ask := func() {
		result, code := l.command(findBugCommand)
		answers <- answer{result, code}
	}

	l.open(unseen(1, 200))
	go ask()
	eventually(t, "the request to fail", func() bool {
		if model := l.model(); model != 0 {
			_ = syscall.Kill(int(model), syscall.SIGKILL)
		}
		return len(answers) > 0
	})
	if a := <-answers; a.code != requestFailed || !strings.Contains(a.Str, "the model's process ended unexpectedly") {
		t.Errorf("with every process killed, got %d %s", a.code, a)
	}
	l.change(object{"text": broken})
	l.equal(l.actions(2, invoked).Get("0.title"), `"Insert ';' after '0'"`)

	l.change(object{"text": unseen(2, 1)})
	ask()
	l.equal((<-answers).Get("0.rank"), "1")

	model := l.model()
	model.freeze(t)
	l.change(object{"text": unseen(3, 1)})
	go ask()
	for range 3 { // the third is this request's
		l.await("$/progress", func(p gjson.Result) bool { return p.Get("value.kind").Str == "begin" })
	}
	l.command(statusCommand) // which waits for the compiler, as the request does
	must(t, syscall.Kill(int(model), syscall.SIGKILL))
	l.equal((<-answers).Get("0.rank"), "1") // one death costs only time

	l.endsCleanly(func() { _ = l.in.Close() }, 1)
}

func TestACompilersHelperIsKilledMidRequest(t *testing.T) {
	l := launch(t, nil, noModel)
	l.language = "python"
	l.open("print(1)\n")
	l.equal(l.diagnostics(), "[]")
	helper := l.descendant("cmdline", ".py")
	if helper == 0 {
		t.Fatal("no helper runs")
	}
	helper.freeze(t)
	l.change(object{"text": "print(2\n"})
	answer := make(chan gjson.Result)
	go func() {
		actions, _ := l.try("textDocument/codeAction", l.actionsAt(0, invoked))
		answer <- actions
	}()
	eventually(t, "the helper to be asked", helper.hasInput)
	must(t, syscall.Kill(int(helper), syscall.SIGKILL))
	l.equal((<-answer).Get("0.title"), `"Insert ')' after '2'"`)
	l.endsCleanly(l.quit, 0)
}
