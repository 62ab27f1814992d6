//go:build unix && !linux

package terminal

import (
	"fmt"
	"os/exec"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const (
	getModes, putModes = unix.TIOCGETA, unix.TIOCSETA
	pollEvery          = 500 * time.Millisecond
)

// restrain does nothing, since these systems cannot set another process's limits.
func restrain(int, Limits) {}

// usage adds up the processes of the program's group.
func (p *program) usage() (used usage) {
	table, _ := exec.Command("/bin/ps", "-A", "-o", "pgid=", "-o", "rss=", "-o", "state=").Output()
	for row := range strings.Lines(string(table)) {
		var group int
		var kibibytes int64
		var state string
		if _, err := fmt.Sscan(row, &group, &kibibytes, &state); err == nil && group == p.cmd.Process.Pid {
			used.processes++
			used.running += strings.Count(state[:1], "R")
			used.memory += kibibytes << 10
		}
	}
	return used
}
