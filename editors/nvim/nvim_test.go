// Package nvim_test drives real Neovim, with the real compiler, runtime and backbone.
package nvim_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestSession(t *testing.T) {
	work, bin := t.TempDir(), t.TempDir()
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	run := func(dir, stdin string, args ...string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
		cmd.Dir, cmd.Stdin = dir, strings.NewReader(stdin)
		cmd.Env = append(os.Environ(), "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"), "XDG_STATE_HOME="+bin, "XDG_CONFIG_HOME="+work)
		output, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", args[0], err, output)
		}
		return string(output)
	}
	run(here, "", "go", "build", "-o", bin, "darn/cmd/darn")
	run(work, "", filepath.Join(bin, "darn"), "setup")

	example, err := os.ReadFile("../../examples/factorial.c")
	if err != nil {
		t.Fatal(err)
	}
	broken := strings.Replace(string(example), `scanf("%d", &n);`, `/* café 😀 */ scanf("%d", &n)`, 1)
	if err := os.WriteFile(filepath.Join(work, "factorial.c"), []byte(broken), 0o600); err != nil {
		t.Fatal(err)
	}
	run(work, "", "nvim", "--headless", "--clean", "-n", "--cmd", "set runtimepath+="+here, "-c", "luafile "+filepath.Join(here, "test", "session.lua"))

	run(work, "", "gcc", "factorial.c", "-o", "factorial")
	if printed := run(work, "5", "./factorial"); printed != "120\n" {
		t.Errorf("the mended program says that 5! is %q", printed)
	}
}
