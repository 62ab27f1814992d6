//go:build unix

package terminal

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// user sits at a real terminal, in which a shell script runs.
type user struct {
	t          *testing.T
	keys, tty  *os.File
	seen       string
	done       chan Result
	modesFirst any
}

func sit(t *testing.T, script string, limits Limits) *user {
	keys, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = keys.Close()
		_ = tty.Close()
	})
	u := &user{t: t, keys: keys, tty: tty, done: make(chan Result, 1), modesFirst: modes(tty)}
	go func() {
		command := Command{Args: []string{"sh", "-c", script}, Streams: Streams{tty, tty, tty}, Limits: limits}
		result, err := command.Run(t.Context())
		if err != nil {
			t.Error(err)
		}
		u.done <- result
	}()
	return u
}

// answer waits for some text to be shown, and then types.
func (u *user) answer(shown, keys string) {
	buffer := make([]byte, 4096)
	for !strings.Contains(u.seen, shown) {
		n, err := u.keys.Read(buffer)
		if err != nil {
			u.t.Fatalf("%v after %q", err, u.seen)
		}
		u.seen += string(buffer[:n])
	}
	if _, err := u.keys.WriteString(keys); err != nil {
		u.t.Fatal(err)
	}
}

func (u *user) result() Result {
	go func() { _, _ = io.Copy(io.Discard, u.keys) }()
	result := <-u.done
	if modes(u.tty) != u.modesFirst {
		u.t.Error("the terminal's modes were not restored")
	}
	return result
}

func TestADialogueIsRecordedAsTheProgramSawIt(t *testing.T) {
	const script = `test -t 0 -a -t 1 -a -t 2 || exit; printf 'Name: '; read -r a; echo warning >&2
		printf 'Age: '; read -r b; echo "[$a|$b]"; exit 3`
	u := sit(t, script, Limits{})
	u.answer("Name: ", "junk\x15Zoe\x7fë Lee\x17Li\r")
	u.answer("Age: ", "19\r")
	u.answer("]", "")
	r := u.result()
	if r.Input != "Zoë Li\n19\n" || r.Output != "Name: Age: [Zoë Li|19]\n" || r.Errors != "warning\n" {
		t.Errorf("got %+v", r)
	}
	if r.Status != 3 || r.Stop != "" || !r.InputOpen || !strings.Contains(u.seen, "Age: ") {
		t.Errorf("got %+v after %q", r, u.seen)
	}
}

func TestALongPasteDoesNotBlockOutput(t *testing.T) {
	paste := strings.Repeat("0123456789\r", 5000)
	u := sit(t, "echo ready; cat", Limits{})
	u.answer("ready", "")
	go func() { _, _ = u.keys.WriteString(paste + "\x04") }()
	r := u.result()
	want := strings.ReplaceAll(paste, "\r", "\n")
	if r.Input != want || r.Output != "ready\n"+want || r.InputOpen {
		t.Errorf("got %d bytes of input and %d of output", len(r.Input), len(r.Output))
	}
}

func TestControlCEndsEvenAProgramThatIgnoresIt(t *testing.T) {
	for script, signal := range map[string]syscall.Signal{
		"echo ready; exec sleep 1000":              syscall.SIGINT,
		"trap '' INT; echo ready; exec sleep 1000": syscall.SIGKILL,
	} {
		u := sit(t, script, Limits{})
		u.answer("ready", "\x03")
		if r := u.result(); r.Stop != Interrupted || r.Status != -int(signal) {
			t.Errorf("%s: got %+v", script, r)
		}
	}
}

func TestEachLimitIsNamed(t *testing.T) {
	file := filepath.Join(t.TempDir(), "large")
	for _, c := range []struct {
		script string
		limits Limits
		want   Stop
	}{
		{"while :; do :; done", Limits{Time: time.Second / 2}, Late},
		{"exec yes", Limits{Screen: 1 << 16}, Flooding},
		{"exec yes >" + file, Limits{File: 1 << 16, Time: time.Minute}, Flooding},
		{"for i in 1 2 3 4 5 6 7 8 9; do sleep 1000 & done; wait", Limits{Processes: 8}, Forking},
		{`exec python3 -c 'import time; a = b"x" * (80 << 20); time.sleep(1000)'`, Limits{Memory: 64 << 20}, Swelling},
	} {
		if r := sit(t, c.script, c.limits).result(); r.Stop != c.want {
			t.Errorf("%s: stopped for %q", c.script, r.Stop)
		}
	}
}

// piped runs a script with files for its streams, and returns what it showed on each.
func piped(t *testing.T, c Command, script string) (r Result, output, errors string) {
	folder := t.TempDir()
	open := func(name string) *os.File {
		file, err := os.Create(filepath.Join(folder, name))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = file.Close() })
		return file
	}
	c.Args = []string{"sh", "-c", script}
	c.Streams = Streams{open("in"), open("out"), open("err")}
	r, err := c.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	printed, _ := os.ReadFile(c.Out.Name())
	complained, _ := os.ReadFile(c.Err.Name())
	return r, string(printed), string(complained)
}

func TestAReportIsHeldBack(t *testing.T) {
	c := Command{Report: regexp.MustCompile("Boom")}
	r, output, errors := piped(t, c, `cat; printf 'a\r\n'; printf 'own\nBoom\nframe\n' >&2`)
	if output != "a\r\n" || errors != "own\n" || r.Unshown != "Boom\nframe\n" || r.Errors != "own\nBoom\nframe\n" {
		t.Errorf("got %q, %q and %+v", output, errors, r)
	}
}

func TestAChildEndsWithTheRun(t *testing.T) {
	fifo := filepath.Join(t.TempDir(), "fifo")
	if err := syscall.Mkfifo(fifo, 0o600); err != nil {
		t.Fatal(err)
	}
	closed := make(chan error)
	go func() {
		_, err := os.ReadFile(fifo) // which ends when the child does
		closed <- err
	}()
	piped(t, Command{}, "exec 3>"+fifo+"; sleep 1000 &")
	if err := <-closed; err != nil {
		t.Error(err)
	}
}
