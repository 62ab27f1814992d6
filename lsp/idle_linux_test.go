package lsp

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"go.lsp.dev/uri"
)

func TestHoversAndTheLightbulbDoNotWaitForTheModel(t *testing.T) {
	l := launch(t, nil, object{"delayMs": 0, "device": "cpu", "patchBudgetMs": 3600000})
	l.open(unseen(1, 1))
	line := int(l.shows(`["ranked-line","ranked-line","ranked-line"]`).Get("0.range.start.line").Int())
	l.model().freeze(t)
	l.tells("a hover", l.hover(line), "on their way", true)
	l.equal(l.actions(line, automatic), "[]")

	l.change(object{"text": marked})
	l.tells("the lightbulb", l.actions(5, automatic), "==", true)
	l.equal(l.hover(5), "null")
	l.endsCleanly(l.quit, 0)
}

func TestAnIdleServerAndItsModelAreNeverWoken(t *testing.T) {
	l := launch(t, os.Getpid(), object{"delayMs": 0, "device": "cpu"})
	l.open(unseen(1, 1))
	l.shows(`["ranked-line","ranked-line","ranked-line"]`)
	l.rest()
	model := l.model()
	eventually(t, "three seconds of sleep", func() bool {
		before := l.wakings() + model.wakings()
		time.Sleep(3 * time.Second)
		return before > 0 && l.wakings()+model.wakings() == before
	})
}

func TestOnSaveTypingStartsNothing(t *testing.T) {
	l := launch(t, nil, object{"delayMs": 0, "device": "cpu", "onSave": true})
	l.uri = string(uri.File(filepath.Join(t.TempDir(), "a.c")))
	l.open(broken)
	l.equal(l.diagnostics().Get("#.severity"), "[1]")

	l.change(object{"text": "\n" + broken})
	l.equal(l.actions(3, automatic), "[]")
	l.equal(l.actions(3, invoked).Get("0.title"), `"Insert ';' after '0'"`)
	l.change(object{"text": unseen(1, 1)})
	l.equal(l.actions(2, automatic), "[]")
	l.equal(l.hover(2), "null")
	l.rest()
	if l.model() != 0 || len(l.heard) > 0 {
		t.Errorf("typing started process %d, and brought %d messages", l.model(), len(l.heard))
	}

	l.notify("textDocument/didSave", object{"textDocument": object{"uri": l.uri}})
	l.shows(`["ranked-line","ranked-line","ranked-line"]`)
}
