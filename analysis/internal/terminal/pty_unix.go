//go:build unix

package terminal

import (
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// openTerminal returns the two ends of a new terminal, which has the modes of the user's and keeps to its size.
func (p *program) openTerminal(user *os.File) (ours, theirs *os.File, err error) {
	ours, theirs, err = pty.Open()
	if err != nil {
		return nil, nil, err
	}
	if p.keyboard != nil {
		setModes(theirs, modes(p.keyboard.terminal)) // the user's is raw by now
	} else {
		setModes(theirs, modes(user))
	}
	_ = pty.InheritSize(user, ours) // a terminal need have no size
	resized := make(chan os.Signal, 1)
	signal.Notify(resized, syscall.SIGWINCH)
	var resizing sync.WaitGroup
	resizing.Go(func() {
		for range resized {
			_ = pty.InheritSize(user, ours)
		}
	})
	p.undo = append(p.undo, func() {
		signal.Stop(resized)
		close(resized)
		resizing.Wait()
	})
	return ours, theirs, nil
}

// modes returns a terminal's modes, or none if it has been closed.
func modes(terminal *os.File) (current unix.Termios) {
	withDescriptor(terminal, func(fd int) {
		if got, err := unix.IoctlGetTermios(fd, getModes); err == nil {
			current = *got
		}
	})
	return current
}

func setModes(terminal *os.File, wanted unix.Termios) {
	withDescriptor(terminal, func(fd int) { _ = unix.IoctlSetTermios(fd, putModes, &wanted) })
}

// withDescriptor does nothing if the file has been closed.
func withDescriptor(file *os.File, use func(fd int)) {
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { use(int(fd)) })
	}
}
