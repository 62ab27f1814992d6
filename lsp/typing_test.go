package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"go.lsp.dev/uri"

	"darn/analysis"
)

// typist types into a buffer key by key, and sees what the editor would show.
type typist struct {
	*editor
	text    string
	cursor  int
	whole   bool     // each key is sent as the whole text
	shown   string   // as "line:code", with lines from 1
	changes []string // each value that shown has had, after the first
}

// neverPausing opens a text, with the cursor at its "|", in a server for which no pause is long enough.
func neverPausing(t testing.TB, language, text string) *typist {
	ty := typistWith(t, object{"model": false, "delayMs": 3600000}, language, text)
	ty.settle()
	ty.changes = nil
	return ty
}

func typistWith(t testing.TB, options object, language, text string) *typist {
	ty := &typist{editor: start(t, modern, options), cursor: strings.Index(text, "|")}
	ty.language = language
	ty.text = strings.Replace(text, "|", "", 1)
	ty.open(ty.text)
	return ty
}

func (ty *typist) press(key string) {
	lines := analysis.NewLines(ty.text)
	line := lines.At(ty.cursor)
	column := ty.cursor - lines.Span(line).Start
	ty.text = ty.text[:ty.cursor] + key + ty.text[ty.cursor:]
	ty.cursor += len(key)
	if ty.whole {
		ty.change(object{"text": ty.text})
	} else {
		ty.change(object{"range": span(line, column, column), "text": key})
	}
}

// keys waits after each key until the server has said all that it will.
func (ty *typist) keys(keys string) {
	for _, key := range keys {
		ty.press(string(key))
		ty.settle()
	}
}

// after puts the cursor after some text, which the server does not see.
func (ty *typist) after(text string) *typist {
	ty.cursor = strings.Index(ty.text, text) + len(text)
	return ty
}

// settle waits until the server has published the current version, or has held back errors of it.
func (ty *typist) settle() {
	ty.command(statusCommand) // which comes after the edit
	key, err := uri.Parse(ty.uri)
	must(ty, err)
	d := ty.server.current(key)
	eventually(ty, "the server to look", func() bool {
		ty.server.mu.Lock()
		holds := len(d.display.held) > 0
		ty.server.mu.Unlock()
		ty.command(statusCommand) // whose answer comes after what has been published
		isCurrent := func(m gjson.Result) bool { return int(m.Get("params.version").Int()) == ty.version }
		return slices.ContainsFunc(ty.look(), isCurrent) || holds
	})
}

// look reads the diagnostics that have arrived.
func (ty *typist) look() (messages []gjson.Result) {
	for len(ty.heard) > 0 {
		message := <-ty.heard
		if message.Get("method").Str == "textDocument/publishDiagnostics" {
			messages = append(messages, message)
			ty.see(message.Get("params.diagnostics"))
		}
	}
	return messages
}

func (ty *typist) see(diagnostics gjson.Result) {
	var places []string
	for _, d := range diagnostics.Array() {
		places = append(places, fmt.Sprint(d.Get("range.start.line").Int()+1, ":", d.Get("code")))
	}
	if shown := strings.Join(places, " "); shown != ty.shown {
		ty.shown = shown
		ty.changes = append(ty.changes, shown)
	}
}

func (ty *typist) saw(changes ...string) {
	ty.Helper()
	if !slices.Equal(ty.changes, changes) {
		ty.Errorf("the squiggles went through %q, not %q, in:\n%s", ty.changes, changes, ty.text)
	}
	ty.changes = nil
}

const elevenLines = `#include <stdio.h>

int main(void) {
    int n, sum = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) {
        sum += i;
    }
    printf("%d\n", sum);
    return 0;
}
`

func TestTypingACorrectProgramShowsNothing(t *testing.T) {
	for _, c := range []struct{ language, before, typed string }{
		{"c", "|", elevenLines},
		{"c", "int main(void) {\n  |\n  return 0;\n}\n", "int n = 3;\n  if (n) {\n    n--;\n  }"},
		{"python", "|", "def twice(n):\n    return 2 * n\n\nprint(twice(4))\n"},
		{"python", "|\nprint('end')\n", "for i in 'ab':\n    print(i)"},
	} {
		ty := neverPausing(t, c.language, c.before)
		ty.keys(c.typed)
		if slices.ContainsFunc(ty.changes, func(shown string) bool { return shown != "" }) {
			t.Errorf("the squiggles went through %q in:\n%s", ty.changes, ty.text)
		}
	}
}

func TestWhatEndsTheTyping(t *testing.T) {
	tell := func(ty *typist, method string, params object) {
		params["textDocument"] = object{"uri": ty.uri, "version": ty.version}
		ty.notify(method, params)
	}
	for name, end := range map[string]func(ty *typist){
		"Enter":                 func(ty *typist) { ty.press("\n") },
		"an edit below":         func(ty *typist) { ty.after("(2)").press(" ") },
		"an edit above":         func(ty *typist) { ty.after("a = 1").press("0") },
		"a hover elsewhere":     func(ty *typist) { ty.hover(2) },
		"a lightbulb elsewhere": func(ty *typist) { ty.actions(0, automatic) },
		"asking for fixes":      func(ty *typist) { ty.actions(1, invoked) },
		"a save":                func(ty *typist) { tell(ty, "textDocument/didSave", object{}) },
		"the cursor's going":    func(ty *typist) { tell(ty, cursorMethod, object{"line": 0}) },
		"leaving Insert mode":   func(ty *typist) { tell(ty, cursorMethod, object{}) },
		"a pause": func(ty *typist) {
			ty.notify("workspace/didChangeConfiguration", object{"settings": object{"delayMs": 1}})
		},
	} {
		t.Run(name, func(t *testing.T) {
			ty := neverPausing(t, "python", "a = 1\n|\nprint(2)\n")
			ty.keys("if a")
			ty.hover(1)
			ty.actions(1, automatic)
			tell(ty, cursorMethod, object{"line": 1})
			ty.notify(cursorMethod, object{"textDocument": object{"uri": ty.uri, "version": 1}, "line": 0})
			ty.settle()
			ty.saw()
			end(ty)
			ty.equal(ty.shows(`["missing-colon"]`).Get("0.range.start.line"), "1")
		})
	}
}

func TestAnErrorStaysAndFollowsUntilItIsMended(t *testing.T) {
	for _, whole := range []bool{false, true} {
		ty := neverPausing(t, "python", "a = 1|\n\nif a\n    print(a)\n")
		ty.whole = whole
		ty.keys("\nprint('an unfinished line hides the error from Python')")
		ty.saw("4:missing-colon")
		ty.after("if a").keys(":")
		ty.saw("")
	}
}

func TestAMendedErrorGoesAtOnceThoughAnotherWaits(t *testing.T) {
	ty := neverPausing(t, "python", "if 1|\n    pass\nif 2\n    pass\n")
	ty.keys(":")
	ty.saw("")
	ty.hover(3)
	ty.equal(ty.shows(`["missing-colon"]`).Get("0.range.start.line"), "2")
}

func TestAMarkStaysBelowAnUnfinishedLine(t *testing.T) {
	ty := typistWith(t, prompt, "c", strings.Replace(marked, "int n;", "int n;|", 1))
	ty.see(ty.shows(`["unbounded-read","assignment-in-condition"]`))
	ty.notify("workspace/didChangeConfiguration", object{"settings": object{"delayMs": 3600000}})
	ty.changes = nil
	ty.keys("\n  n = 1;")
	ty.saw("6:unbounded-read 7:assignment-in-condition")
}

// BenchmarkTyping counts the changes in the squiggles while a correct program is typed at 250 ms a key.
func BenchmarkTyping(b *testing.B) {
	for name, options := range map[string]object{"default": noModel, "no-delay": prompt} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				ty := typistWith(b, options, "c", "|")
				ty.see(ty.diagnostics())
				ty.changes = nil
				ty.steadily(elevenLines)
				b.ReportMetric(float64(len(ty.changes)), "changes")
			}
		})
	}
}

// steadily types a text in real time, and then rests.
func (ty *typist) steadily(text string) {
	for line := range strings.Lines(text) {
		code := strings.TrimLeft(line, " ")
		ty.press(line[:len(line)-len(code)]) // the editor indents
		for _, key := range code {
			ty.press(string(key))
			time.Sleep(250 * time.Millisecond)
		}
	}
	time.Sleep(2 * time.Second)
	ty.look()
}
