//go:build unix

package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// cpuSeconds ends a process that has left its group, or outlived darn.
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

func killGroup(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }
