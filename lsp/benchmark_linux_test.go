package lsp

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// These drive the real binary, and report the figures of docs/performance.md.

// fresh returns a C program of ten-line functions that no cache has seen.
func fresh(lines int) string {
	var text strings.Builder
	for range lines / 10 {
		fmt.Fprintf(&text, `int above_%d(int *marks, int count) {
    int total = 0;
    for (int i = 0; i < count; i++) {
        if (marks[i] > %d) {
            total += marks[i];
        }
    }
    return total / count;
}

`, rand.Uint32(), rand.IntN(100))
	}
	return text.String()
}

// touch changes the first statement of the function that holds a line.
func (e *editor) touch(line int) {
	e.change(object{"range": span(line-line%10+1, 16, 17), "text": fmt.Sprint(e.version%9 + 1)})
}

func (e *editor) run(name string, line int) {
	e.call("workspace/executeCommand", object{"command": name, "arguments": []any{object{"uri": e.uri, "line": line}}})
}

type timings []float64 // in milliseconds

func (t *timings) add(work func()) {
	began := time.Now()
	work()
	*t = append(*t, time.Since(began).Seconds()*1000)
}

func (t timings) percentile(p int) float64 { return slices.Sorted(slices.Values(t))[(len(t)-1)*p/100] }

func BenchmarkScores(b *testing.B) {
	l := launch(b, nil, nil)
	l.open(fresh(10))
	l.run(scoresCommand, 0)
	var cold, edited, long timings
	for i := 0; b.Loop(); i++ {
		cold.add(func() { l.open(fresh(100)); l.run(scoresCommand, 0) })
		l.rest()
		edited.add(func() { l.touch(70 + i%3*10); l.run(scoresCommand, 0) })
		l.open(fresh(2000))
		l.rest()
		line := rand.IntN(200)*10 + 1
		long.add(func() { l.touch(line); l.run(scoresCommand, line) })
		l.rest()
	}
	b.ReportMetric(cold.percentile(50), "ms-cold")
	for name, t := range map[string]timings{"edited": edited, "long": long} {
		b.ReportMetric(t.percentile(50)/cold.percentile(50), name+"/cold")
		b.ReportMetric(t.percentile(95)/cold.percentile(50), "p95-"+name+"/cold")
	}
}

func BenchmarkBusy(b *testing.B) {
	l := launch(b, nil, nil)
	l.open(fresh(30))
	l.run(scoresCommand, 0)
	ask := func(hovers, lightbulbs *timings) {
		for line := range 30 {
			hovers.add(func() { l.hover(line) })
			lightbulbs.add(func() { l.actions(line, automatic) })
			time.Sleep(10 * time.Millisecond) // as a cursor moves
		}
	}
	ask(new(timings), new(timings)) // which starts on patches
	other := &editor{TB: b, conn: l.conn, uri: "untitled:other", language: "c"}
	var idleHover, idleLightbulb, busyHover, busyLightbulb timings
	for b.Loop() {
		l.rest()
		ask(&idleHover, &idleLightbulb)
		other.open(fresh(100))
		var reading sync.WaitGroup
		reading.Go(func() { other.run(scoresCommand, 0) })
		time.Sleep(200 * time.Millisecond) // for the compiler to finish and the model to start
		ask(&busyHover, &busyLightbulb)
		reading.Wait()
	}
	for name, t := range map[string]timings{
		"idle-hover":     idleHover,
		"idle-lightbulb": idleLightbulb,
		"busy-hover":     busyHover,
		"busy-lightbulb": busyLightbulb,
	} {
		b.ReportMetric(t.percentile(95), "p95-ms-"+name)
	}
}

func BenchmarkStart(b *testing.B) {
	darn, err := binary()
	must(b, err)
	text, err := os.ReadFile("../examples/average.c")
	must(b, err)
	path := filepath.Join(b.TempDir(), "average.c")
	must(b, os.WriteFile(path, text, 0o644))
	firstError := func(t *timings, server *exec.Cmd) {
		in, err := server.StdinPipe()
		must(b, err)
		out, err := server.StdoutPipe()
		must(b, err)
		t.add(func() {
			must(b, server.Start())
			e := attach(b, struct {
				io.Reader
				io.WriteCloser
			}{out, in})
			e.uri = "file://" + path
			e.initialize(nil, modern, nil)
			e.open(string(text))
			if !e.diagnostics().Get("0").Exists() {
				b.Fatal(server, "found no error")
			}
		})
		_, _ = server.Process.Kill(), server.Wait()
	}
	var ours, theirs timings
	for b.Loop() {
		firstError(&ours, exec.Command(darn, "serve"))
		firstError(&theirs, exec.Command("clangd"))
	}
	b.ReportMetric(ours.percentile(50), "ms-darn")
	b.ReportMetric(theirs.percentile(50), "ms-clangd")
	b.ReportMetric(ours.percentile(50)/theirs.percentile(50), "darn/clangd")
}

// BenchmarkFootprint reports the most memory that the server and the model's child held after any piece of work.
func BenchmarkFootprint(b *testing.B) {
	plain, l := launch(b, os.Getpid(), noModel), launch(b, os.Getpid(), object{"idleSeconds": 20})
	without, with := 0, 0
	for b.Loop() {
		for _, lines := range []int{100, 2000} {
			plain.open(strings.Replace(fresh(lines), "0;", "0", 1))
			plain.diagnostics()
			plain.call("textDocument/codeAction", plain.actionsAt(1, invoked))
			without = max(without, plain.residentMB())
			l.open(fresh(lines))
			l.run(scoresCommand, 3)
			l.actions(3, invoked)
			l.rest()
			with = max(with, l.residentMB()+l.model().residentMB())
		}
	}
	l.rest()
	model := l.model()
	time.Sleep(time.Second)
	before := l.busy() + model.busy()
	time.Sleep(10 * time.Second)
	b.ReportMetric((l.busy()+model.busy()-before).Seconds()*1000, "cpu-ms-in-10s-idle")
	eventually(b, "the model to be unloaded", func() bool { return l.model() == 0 })
	time.Sleep(time.Second)
	b.ReportMetric(float64(without), "MB-without")
	b.ReportMetric(float64(with), "MB-with")
	b.ReportMetric(float64(l.residentMB()), "MB-unloaded")
}

// busy is the processor time of a process's threads.
func (p process) busy() (total time.Duration) {
	for _, thread := range entries(fmt.Sprintf("/proc/%d/task", p)) {
		first, _, _ := strings.Cut(p.read("task/"+thread.Name()+"/schedstat"), " ")
		nanoseconds, _ := strconv.ParseInt(first, 10, 64) // it may have ended
		total += time.Duration(nanoseconds)
	}
	return total
}
