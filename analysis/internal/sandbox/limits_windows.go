package sandbox

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"syscall"

	"darn/analysis/internal/process"
)

// Shell returns the program and arguments that run a command line.
func Shell(line string) []string { return []string{"cmd", "/c", line} }

func limited(args []string, _ Limits) *exec.Cmd {
	cmd := exec.CommandContext(context.Background(), args[0], args[1:]...)
	// Go would write a quote as \", which cmd.exe does not read. With /s, that takes all between the outer quotes as it is.
	if line := args[len(args)-1]; slices.Equal(args, Shell(line)) {
		cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /d /s /c "` + line + `"`}
	}
	return cmd
}

// begin starts a program in a job, which ends with the program's run or with darn.
func begin(cmd *exec.Cmd) (wait func() error, err error) { return process.Start(cmd, 0) }

func killGroup(leader *os.Process) { _ = leader.Kill() }

func killAll(leader *os.Process) { killGroup(leader) }

func overfilled(int) bool { return false }

// keeper has nothing to do, since each run is in a job.
type keeper struct{}

func newKeeper(string) (*keeper, error) { return &keeper{}, nil }
func (*keeper) mind(int) func()         { return func() {} }
func (*keeper) close()                  {}
