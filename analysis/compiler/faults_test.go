//go:build linux

package compiler

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"darn/analysis/syntax"
)

func TestSilenceClearsOnlyWhatWasHeard(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // one run for the whole batch
	// The front end is killed on a source that asks for it.
	wrapper := filepath.Join(folderOf(t, map[string]string{"cc1": `#!/bin/sh
for arg; do case $arg in */darn-*.c) grep -qs CRASH "$arg" && kill -KILL $$;; esac; done
exec "$@"`}), "cc1")
	const correct, broken = "int x;", "int x = oops;"
	flood := strings.Repeat("#warning "+strings.Repeat("w", 1000)+"\n", 1100)
	gcc := find(t, syntax.C, Options{Command: []string{"gcc"}, Flags: []string{"-wrapper", wrapper}})
	clang := find(t, syntax.C, Options{Command: []string{"clang-14"}})
	for name, odd := range map[string]struct {
		c     Compiler
		text  string
		fails bool
	}{
		"flood":            {gcc, flood, false},
		"flood and error":  {gcc, flood + broken, true},
		"another's name":   {gcc, "#define AT 1 \"darn0.c\"\n#line AT\n" + broken, true},
		"gcc is killed":    {gcc, "int CRASH;", true},
		"clang is crashed": {clang, "#pragma clang __debug crash\n", true},
	} {
		texts := []string{correct, broken, odd.text, broken, correct}
		reports, err := odd.c.Check(t.Context(), "", texts)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for i, want := range []bool{false, true, odd.fails, true, false} {
			if got := reports[i].Errors; want != (len(got) > 0) {
				t.Errorf("%s: text %d got %v", name, i, got)
			}
		}
	}
	fails(t, gcc, "", "int CRASH;", "Killed signal")
}

// tamper returns a Python whose first n helpers take a request, and then run a command instead of answering.
func tamper(t *testing.T, n int, command string) Compiler {
	folder := folderOf(t, map[string]string{"lives": strings.Repeat("\n", n), "python": `#!/bin/sh
cd "$(dirname "$0")"
[ -s lives ] || exec python3 "$@"
sed -i 1d lives
echo 'darn: Python 3 .'
read -r request
` + command})
	return find(t, syntax.Python, Options{Command: []string{filepath.Join(folder, "python")}})
}

func checksAgain(t *testing.T, c Compiler) {
	t.Helper()
	if errs, err := Build(t.Context(), c, "", "print("); err != nil || len(errs) != 1 {
		t.Errorf("got %v, %v", errs, err)
	}
}

func TestAHelperThatDiesIsReplaced(t *testing.T) {
	checksAgain(t, tamper(t, 1, "kill -KILL $$"))

	c := tamper(t, 2, "kill -KILL $$")
	fails(t, c, "", "print(", "python stopped (signal: killed)")
	checksAgain(t, c)

	c = tamper(t, 1, "cat /dev/zero")
	fails(t, c, "", "print(", "more than 1 MiB")
	checksAgain(t, c)
}

func TestAHelperThatHangsHoldsNobodyUp(t *testing.T) {
	asked := filepath.Join(t.TempDir(), "asked")
	if err := syscall.Mkfifo(asked, 0o600); err != nil {
		t.Fatal(err)
	}
	shorten(t, 1<<62) // so that only cancelling and closing can end this
	c := tamper(t, 1, ": >"+asked+"; exec sleep 3600")
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = os.ReadFile(asked)
		cancel()
	}()
	if _, err := Build(ctx, c, "", "print("); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	c.Close()
	checksAgain(t, c)
}
