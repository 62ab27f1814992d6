package lsp

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"darn/analysis"
)

// cppSlips are made in examples/scores.cpp, one at a time. Each has what is right, and then what is typed.
var cppSlips = [][2]string{
	{"total = 0;", "total = 0"}, {"cin >>", "cin <<"}, {"std::cout", "cout"}, {`<< ": "`, `": "`}, {"};", "}"},
	{"marks.size()", "marks.length()"}, {"student.name", "student->name"}, {"+= mark", "+= mrak"},
	{"Student student;", "Student student();"}, {"push_back", "pushback"},
}

// BenchmarkEditToFixInCPP times an edit to a program that includes <iostream>, <string> and <vector>, up to the code
// actions for its error. It does so in turn for darn and for clangd, whose fixes are not checked, and times one plain
// "g++ -fsyntax-only" of the correct program. It reports the medians, and how often the first fix undoes the slip.
func BenchmarkEditToFixInCPP(b *testing.B) {
	example, err := os.ReadFile("../examples/scores.cpp")
	must(b, err)
	path := filepath.Join(b.TempDir(), "scores.cpp")
	must(b, os.WriteFile(path, example, 0o600))
	servers := map[string]*editor{
		"darn":   start(b, eager, object{"model": false, "delayMs": 0}), // the pause is not darn's work
		"clangd": startClangd(b, path),
	}
	for _, e := range servers {
		e.uri, e.language = "file://"+filepath.ToSlash(path), "cpp"
		e.open(string(example))
		if e.diagnostics().Get("#(severity==1)").Exists() {
			b.Fatal("a server finds an error in the correct program")
		}
		e.firstFix(string(example) + "\n") // by now each has precompiled the includes
	}
	times, right := map[string][]float64{}, map[string]float64{}
	timed := func(name string, work func()) {
		began := time.Now()
		work()
		times[name] = append(times[name], time.Since(began).Seconds()*1000)
	}
	for i := 0; b.Loop(); i++ {
		slip := cppSlips[i%len(cppSlips)]
		for name, e := range servers {
			var fixed string
			timed(name, func() { fixed = e.firstFix(strings.Replace(string(example), slip[0], slip[1], 1)) })
			if slices.Equal(strings.Fields(fixed), strings.Fields(string(example))) {
				right[name]++
			}
		}
		timed("g++", func() { must(b, exec.Command("g++", "-fsyntax-only", path).Run()) })
	}
	median := func(name string) float64 { return slices.Sorted(slices.Values(times[name]))[len(times[name])/2] }
	b.ReportMetric(median("g++"), "ms-g++")
	for name := range servers {
		b.ReportMetric(median(name), "ms-"+name)
		b.ReportMetric(median(name)/median("g++"), name+"/g++")
		b.ReportMetric(100*right[name]/float64(len(times[name])), "%right-"+name)
	}
}

// eager is an editor that wants each action's edit at once.
const eager = `{"textDocument": {"codeAction": {
	"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}}}`

// startClangd has it read a file with g++'s own library.
func startClangd(b *testing.B, path string) *editor {
	compiler, err := exec.LookPath("g++")
	must(b, err)
	folder := b.TempDir()
	database, err := json.Marshal([]object{{"directory": folder, "file": path, "arguments": []string{compiler, path}}})
	must(b, err)
	must(b, os.WriteFile(filepath.Join(folder, "compile_commands.json"), database, 0o600))
	server := exec.CommandContext(b.Context(), "clangd", "--background-index=false", "--clang-tidy=false",
		"--compile-commands-dir="+folder, "--query-driver="+compiler)
	in, err := server.StdinPipe()
	must(b, err)
	out, err := server.StdoutPipe()
	must(b, err)
	must(b, server.Start())
	b.Cleanup(func() { _ = server.Wait() })
	e := attach(b, struct {
		io.Reader
		io.WriteCloser
	}{out, in})
	e.initialize(nil, eager, nil)
	return e
}

// firstFix replaces the document, and returns it with the first fix for its first error, if there is one.
func (e *editor) firstFix(text string) string {
	e.version++
	e.notify("textDocument/didChange", object{
		"textDocument":    object{"uri": e.uri, "version": e.version},
		"contentChanges":  []object{{"text": text}},
		"wantDiagnostics": true, // clangd would pause first
	})
	first := e.diagnostics().Get("#(severity==1)")
	if !first.Exists() {
		return text
	}
	actions := e.call("textDocument/codeAction", object{
		"textDocument": object{"uri": e.uri},
		"range":        first.Get("range").Value(),
		"context":      object{"diagnostics": []any{first.Value()}, "triggerKind": automatic},
	})
	lines := analysis.NewLines(text)
	offset := func(at gjson.Result) int {
		return lines.Span(int(at.Get("line").Int())).Start + int(at.Get("character").Int()) // the text is ASCII
	}
	var edits analysis.Edits
	for _, edit := range actions.Get(`#(kind=="quickfix").edit.changes.*`).Array() {
		span := analysis.Span{Start: offset(edit.Get("range.start")), End: offset(edit.Get("range.end"))}
		edits = append(edits, analysis.Edit{Span: span, Text: edit.Get("newText").Str})
	}
	slices.SortStableFunc(edits, func(a, b analysis.Edit) int { return a.Start - b.Start })
	return edits.Apply(text)
}
