package process

import (
	"bytes"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// Measure adds up the processes of the session that a process leads.
func Measure(leader int) (used Usage) {
	for _, name := range namesIn("/proc") {
		pid, err := strconv.Atoi(name)
		if err != nil {
			continue
		}
		if session, err := unix.Getsid(pid); err == nil && session == leader {
			used.add(pid)
		}
	}
	return used
}

func (u *Usage) add(pid int) {
	// These fields are counted from the one after the process's name.
	const childrenUser, childrenSystem, resident = 13, 14, 21
	const tick = 10 * time.Millisecond
	folder := "/proc/" + strconv.Itoa(pid)
	fields := statFields(folder)
	if len(fields) <= resident {
		return
	}
	number := func(field int) int64 {
		n, _ := strconv.ParseInt(fields[field], 10, 64)
		return n
	}
	u.Processes = append(u.Processes, pid)
	u.Memory += number(resident) * int64(os.Getpagesize())
	u.Busy += ownTime(pid) + time.Duration(number(childrenUser)+number(childrenSystem))*tick
	// Every thread is asked, since a JVM's first one only waits for the others.
	u.Running = u.Running || slices.ContainsFunc(namesIn(folder+"/task"), func(thread string) bool {
		fields := statFields(folder + "/task/" + thread)
		return len(fields) > 0 && (fields[0] == "R" || fields[0] == "D") // the second waits for the disk
	})
}

// ownTime reads a process's own clock, as clock_getcpuclockid names it. It is finer than the ticks in /proc.
func ownTime(pid int) time.Duration {
	var spent unix.Timespec
	if unix.ClockGettime(int32(^pid<<3|2), &spent) != nil {
		return 0 // it has ended
	}
	return time.Duration(spent.Nano())
}

// statFields returns the fields that follow a process's name, or none if it has ended.
func statFields(folder string) []string {
	stat, _ := os.ReadFile(folder + "/stat")
	return strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
}

func namesIn(path string) []string {
	folder, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(0)
	return names
}
