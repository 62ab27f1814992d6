//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// sitting is darn in a real terminal.
type sitting struct {
	t    *testing.T
	darn *exec.Cmd
	keys *os.File
	seen string
}

func runInTerminal(t *testing.T, name, text string, flags ...string) *sitting {
	darn := exec.CommandContext(t.Context(), "darn", append([]string{"run", name}, flags...)...)
	darn.Dir = t.TempDir()
	darn.Env = append(os.Environ(), "VISUAL=sed -i.old s/done/corrected/")
	if err := os.WriteFile(filepath.Join(darn.Dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	keys, err := pty.Start(darn)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = keys.Close() })
	return &sitting{t: t, darn: darn, keys: keys}
}

// answer waits for some text to be shown, and then types.
func (s *sitting) answer(shown, keys string) {
	buffer := make([]byte, 4096)
	for !strings.Contains(s.seen, shown) {
		n, err := s.keys.Read(buffer)
		if err != nil {
			s.t.Fatalf("%q was never shown: %s", shown, s.seen)
		}
		s.seen += string(buffer[:n])
	}
	_, _ = s.keys.WriteString(keys) // a failure shows in what follows
}

// finish returns the exit status.
func (s *sitting) finish() int {
	rest, _ := io.ReadAll(s.keys) // a terminal ends with an error
	s.seen += string(rest)
	_ = s.darn.Wait()
	return s.darn.ProcessState.ExitCode()
}

// Each program asks for a number, and never ends if it is odd.
var halving = map[string]string{
	"halve.py": `n = int(input("Number: "))
print("halving")
while n != 1:
    for k in range(3):
        pass
    if n % 2 == 0:
        n //= 2
print("done")
`,
	"halve.c": `#include <stdio.h>
int main(void) { int n; printf("Number: "); scanf("%d", &n); puts("halving");
    while (n != 1) {
        for (int k = 0; k < 3; k++) {}
        if (n % 2 == 0) n /= 2;
    }
    puts("done");
}
`,
	"Halve.java": `public class Halve { public static void main(String[] args) { System.out.print("Number: ");
    int n = new java.util.Scanner(System.in).nextInt(); System.out.println("halving");
    while (n != 1) {
        for (int k = 0; k < 3; k++) {}
        if (n % 2 == 0) n /= 2;
    }
    System.out.println("done");
} }
`,
}

func TestARunInATerminalBecomesAnExample(t *testing.T) {
	for name, text := range halving {
		t.Run(name, func(t *testing.T) {
			s := runInTerminal(t, name, text, "--save")
			s.answer("Number: ", "9\x7f8\r")
			if status := s.finish(); status != 0 || !strings.Contains(s.seen, "8\r\nhalving\r\ndone\r\n") {
				t.Fatalf("it exited with %d after %q", status, s.seen)
			}
			stem := filepath.Join(s.darn.Dir, strings.Replace(name, ".", "-", 1)+"-tests", "example1")
			for extension, want := range map[string]string{".in": "8\n", ".out": "Number: halving\ncorrected\n"} {
				if got, err := os.ReadFile(stem + extension); string(got) != want {
					t.Errorf("%s has %q (%v)", extension, got, err)
				}
			}
		})
	}
}

func TestControlCNamesTheLoop(t *testing.T) {
	for name, text := range halving {
		t.Run(name, func(t *testing.T) {
			s := runInTerminal(t, name, text)
			s.answer("Number: ", "5\r")
			s.answer("halving\r\n", "")
			time.Sleep(time.Second / 2) // it is in the loop, or will be while it is watched
			s.answer("", "\x03")
			status := s.finish()
			if status != 130 || !strings.Contains(s.seen, name+":3:") || !strings.Contains(s.seen, "'n' stays 5") {
				t.Errorf("it exited with %d after %s", status, s.seen)
			}
		})
	}
}

func TestControlCAtAPromptBlamesNothing(t *testing.T) {
	for name, text := range halving {
		t.Run(name, func(t *testing.T) {
			s := runInTerminal(t, name, text)
			s.answer("Number: ", "\x03")
			if status := s.finish(); status != 130 || strings.Contains(s.seen, "error") {
				t.Errorf("it exited with %d after %s", status, s.seen)
			}
		})
	}
}

func TestAProgramDoesNotOutliveDarn(t *testing.T) {
	fifo := filepath.Join(t.TempDir(), "fifo")
	if err := syscall.Mkfifo(fifo, 0o600); err != nil {
		t.Fatal(err)
	}
	const stubborn = "import os, signal, sys, time\nsignal.signal(signal.SIGHUP, signal.SIG_IGN)\n" +
		"held = open(sys.argv[1], 'w')\nos.fork()\nprint('ready')\ntime.sleep(1000)\n"
	t.Setenv("TMPDIR", t.TempDir()) // for the scratch folder, which a killed darn cannot remove
	s := runInTerminal(t, "stubborn.py", stubborn, "--", fifo)
	held, err := os.Open(fifo)
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()
	s.answer("ready", "")
	_ = s.darn.Process.Kill()
	s.finish()
	if _, err := io.ReadAll(held); err != nil { // which ends when both processes have
		t.Error(err)
	}
}
