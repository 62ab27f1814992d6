package terminal

import (
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

const (
	getModes, putModes = unix.TCGETS, unix.TCSETS
	pollEvery          = 200 * time.Millisecond
)

// restrain has the kernel limit what grows too fast to be watched. A limit that is already lower stays.
func restrain(pid int, limits Limits) {
	lower := func(resource int, most uint64) {
		var now unix.Rlimit
		if unix.Prlimit(pid, resource, nil, &now) == nil && most < now.Cur {
			_ = unix.Prlimit(pid, resource, &unix.Rlimit{Cur: most, Max: now.Max}, nil) // it may have ended
		}
	}
	if limits.File > 0 {
		lower(unix.RLIMIT_FSIZE, uint64(limits.File))
	}
	// The kernel counts every thread of the user's, so the limit starts from those that the system has now.
	var load float64
	var running, tasks int
	text, _ := os.ReadFile("/proc/loadavg")
	_, err := fmt.Sscanf(string(text), "%f %f %f %d/%d", &load, &load, &load, &running, &tasks)
	if err == nil && limits.Processes > 0 {
		lower(unix.RLIMIT_NPROC, uint64(tasks+4*limits.Processes))
	}
}
