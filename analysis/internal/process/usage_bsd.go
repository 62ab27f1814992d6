//go:build unix && !linux

package process

import (
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// Measure adds up the processes of the group that a process leads.
func Measure(leader int) (used Usage) {
	table, _ := exec.Command("/bin/ps", "-A", "-o", "pid=", "-o", "pgid=", "-o", "rss=", "-o", "state=", "-o", "time=").
		Output()
	for row := range strings.Lines(string(table)) {
		var pid, group int
		var kibibytes int64
		var state, clock string
		if _, err := fmt.Sscan(row, &pid, &group, &kibibytes, &state, &clock); err != nil || group != leader {
			continue
		}
		seconds := 0.0
		for part := range strings.SplitSeq(clock, ":") {
			n, _ := strconv.ParseFloat(part, 64)
			seconds = 60*seconds + n
		}
		used.Processes = append(used.Processes, pid)
		used.Busy += time.Duration(seconds * float64(time.Second))
		used.Memory += kibibytes << 10
		used.Running = used.Running || state[0] == 'R'
	}
	return used
}
