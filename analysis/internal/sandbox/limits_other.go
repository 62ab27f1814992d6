//go:build !unix

package sandbox

import (
	"os"
	"os/exec"
)

// Shell returns the program and arguments that run a command line.
func Shell(line string) []string { return []string{"cmd", "/c", line} }

func limited(args []string, _ Limits) *exec.Cmd { return exec.Command(args[0], args[1:]...) }

func killGroup(leader *os.Process) { _ = leader.Kill() }
