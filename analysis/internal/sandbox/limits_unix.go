//go:build unix

package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"darn/analysis/internal/process"
)

// cpuSeconds ends a process that has left its session.
const cpuSeconds = 600

// Shell returns the program and arguments that run a command line.
func Shell(line string) []string { return []string{"/bin/sh", "-c", line} }

// limited has a shell set the limits, since Go cannot between fork and exec. One that is already lower stays.
func limited(args []string, l Limits) *exec.Cmd {
	script := fmt.Sprintf("ulimit -c 0; ulimit -t %d; ulimit -f %d", cpuSeconds, l.File/512)
	if l.Memory > 0 {
		script += fmt.Sprintf("; ulimit -d %d", l.Memory/1024)
	}
	if n := taskLimit(); n > 0 {
		script += fmt.Sprintf("; ulimit -u %d || ulimit -p %[1]d", n) // bash's name for it, and dash's
	}
	script = "{ " + script + `; } 2>/dev/null; exec "$@"`
	cmd := exec.Command("/bin/sh", append([]string{"-c", script, "darn"}, args...)...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // which also takes the terminal away
	return cmd
}

func begin(cmd *exec.Cmd) (wait func() error, err error) { return cmd.Wait, cmd.Start() }

// killAll also kills those of a leader's processes that have groups of their own, which takes longer.
func killAll(leader *os.Process) {
	killGroup(leader)
	for _, pid := range process.Measure(leader.Pid).Processes {
		_ = syscall.Kill(pid, syscall.SIGKILL)
	}
}

// overfilled reports whether a status says that a file reached its limit.
func overfilled(status int) bool { return status == -int(syscall.SIGXFSZ) }

func killGroup(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }
