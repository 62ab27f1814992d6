package lsp

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/sys/unix"
)

var binary = sync.OnceValues(func() (string, error) {
	if output, err := exec.Command("go", "build", "-o", scratch, "darn/cmd/darn").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, output)
	}
	return filepath.Join(scratch, "darn"), nil
})

// launched is the real darn, with an editor at the other end of its pipes.
type launched struct {
	*editor
	process
	cmd     *exec.Cmd
	in      io.WriteCloser
	out     io.ReadCloser
	log     bytes.Buffer // to be read once it has ended
	scratch string       // its folder for temporary files
	wait    func() error
}

func launch(t testing.TB, editorID any, options object) *launched {
	path, err := binary()
	must(t, err)
	l := &launched{cmd: exec.Command(path, "serve"), scratch: t.TempDir()}
	l.cmd.Env, l.cmd.Stderr = append(os.Environ(), "TMPDIR="+l.scratch, "XDG_CONFIG_HOME="+t.TempDir()), &l.log
	l.in, err = l.cmd.StdinPipe()
	must(t, err)
	l.out, err = l.cmd.StdoutPipe()
	must(t, err)
	must(t, l.cmd.Start())
	l.process, l.wait = process(l.cmd.Process.Pid), sync.OnceValue(l.cmd.Wait)
	t.Cleanup(func() {
		_, _ = l.cmd.Process.Kill(), l.wait()
		if strings.Contains(l.log.String(), "panic") {
			t.Error(&l.log)
		}
	})
	l.editor = attach(t, struct {
		io.Reader
		io.WriteCloser
	}{l.out, l.in})
	l.initialize(editorID, modern, options)
	return l
}

// endsCleanly ends darn in some way, and finds that it has left no process and no file.
func (l *launched) endsCleanly(end func(), status int) {
	l.Helper()
	started := l.descendants()
	end()
	eventually(l, "darn to end", func() bool { return !l.alive() })
	if err := l.wait(); l.cmd.ProcessState.ExitCode() != status {
		l.Errorf("darn ended with %v, not status %d: %s", err, status, &l.log)
	}
	for _, p := range started {
		eventually(l, fmt.Sprintf("%q to end", p.read("cmdline")), func() bool { return !p.alive() })
	}
	if left := entries(l.scratch); len(left) > 0 {
		l.Errorf("darn left %v", left)
	}
}

// rest waits until darn has nothing to do, and returns what it then uses.
func (l *launched) rest() (usage gjson.Result) {
	l.Helper()
	eventually(l, "darn to rest", func() bool {
		time.Sleep(200 * time.Millisecond) // each look costs darn a collection
		usage = l.call("workspace/executeCommand", object{"command": usageCommand})
		return usage.Get("working").Int() == 0
	})
	return usage
}

func (l *launched) quit() {
	l.call("shutdown", nil)
	l.notify("exit", nil)
}

func entries(folder string) []os.DirEntry {
	found, _ := os.ReadDir(folder) // a process's may have gone
	return found
}

// process is an id, and what /proc says of it.
type process int

func (p process) read(name string) string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", p, name))
	return string(text)
}

func (p process) status(field string) string {
	_, rest, _ := strings.Cut(p.read("status"), "\n"+field+":")
	value, _, _ := strings.Cut(rest, "\n")
	return strings.TrimSpace(value)
}

func (p process) alive() bool {
	state := p.status("State")
	return state != "" && state[0] != 'Z'
}

// freeze stops it, and waits until it has stopped: until then it may still read what is sent to it.
func (p process) freeze(t testing.TB) {
	t.Helper()
	must(t, unix.Kill(int(p), unix.SIGSTOP))
	eventually(t, "the process to stop", func() bool { return strings.HasPrefix(p.status("State"), "T") })
}

// hasInput reports whether something waits unread in the pipe that is its standard input.
func (p process) hasInput() bool {
	pipe, err := unix.Open(fmt.Sprintf("/proc/%d/fd/0", p), unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return false
	}
	defer unix.Close(pipe)
	waiting, _ := unix.IoctlGetInt(pipe, unix.TIOCINQ)
	return waiting > 0
}

// wakings counts the times that its threads have been run.
func (p process) wakings() (count int) {
	for _, entry := range entries(fmt.Sprintf("/proc/%d/task", p)) {
		thread, _ := strconv.Atoi(entry.Name())
		for _, field := range []string{"voluntary_ctxt_switches", "nonvoluntary_ctxt_switches"} {
			switches, _ := strconv.Atoi(process(thread).status(field))
			count += switches
		}
	}
	return count
}

func (p process) residentMB() int {
	kilobytes, _ := strconv.Atoi(strings.TrimSuffix(p.status("VmRSS"), " kB"))
	return kilobytes >> 10
}

// descendants includes those that have ended and were not waited for.
func (p process) descendants() []process {
	children := map[string][]process{}
	for _, entry := range entries("/proc") {
		if id, err := strconv.Atoi(entry.Name()); err == nil {
			parent := process(id).status("PPid")
			children[parent] = append(children[parent], process(id))
		}
	}
	family := []process{p}
	for i := 0; i < len(family); i++ {
		family = append(family, children[fmt.Sprint(family[i])]...)
	}
	return family[1:]
}

// descendant returns one that has the text in a file of its own, or zero.
func (p process) descendant(file, text string) process {
	for _, child := range p.descendants() {
		if strings.Contains(child.read(file), text) {
			return child
		}
	}
	return 0
}

func (p process) model() process { return p.descendant("environ", "DARN_INFERENCE_CHILD=") }
