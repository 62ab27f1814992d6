package terminal

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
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

// usage adds up the processes of the program's group.
func (p *program) usage() (used usage) {
	const residentField = 21 // counted from the one after the process's name
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if theirs, err := unix.Getpgid(pid); err != nil || theirs != p.cmd.Process.Pid {
			continue
		}
		fields := statFields("/proc/" + entry.Name())
		if len(fields) > residentField {
			pages, _ := strconv.ParseInt(fields[residentField], 10, 64)
			used.processes++
			used.running += runningThreads(entry.Name())
			used.memory += pages * int64(os.Getpagesize())
		}
	}
	return used
}

// runningThreads counts threads, since a JVM's first one only waits for the others.
func runningThreads(pid string) (running int) {
	folder := "/proc/" + pid + "/task/"
	threads, _ := os.ReadDir(folder)
	for _, thread := range threads {
		if fields := statFields(folder + thread.Name()); len(fields) > 0 && fields[0] == "R" {
			running++
		}
	}
	return running
}

// statFields returns the fields that follow a process's name, or none if it has ended.
func statFields(folder string) []string {
	stat, _ := os.ReadFile(folder + "/stat")
	return strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
}
