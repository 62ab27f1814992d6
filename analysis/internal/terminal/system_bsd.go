//go:build unix && !linux

package terminal

import (
	"time"

	"golang.org/x/sys/unix"
)

const (
	getModes, putModes = unix.TIOCGETA, unix.TIOCSETA
	pollEvery          = 500 * time.Millisecond
)

// restrain does nothing, since these systems cannot set another process's limits.
func restrain(int, Limits) {}
