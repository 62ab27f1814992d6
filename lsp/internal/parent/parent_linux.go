package parent

import (
	"context"
	"os"

	"golang.org/x/sys/unix"
)

func open(pid int) (func(context.Context) error, error) {
	fd, err := unix.PidfdOpen(pid, unix.PIDFD_NONBLOCK)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context) error {
		process := os.NewFile(uintptr(fd), "pidfd")
		defer process.Close()
		defer context.AfterFunc(ctx, func() { _ = process.Close() })()
		raw, err := process.SyscallConn()
		if err != nil {
			return err
		}
		// Each time the function returns false, Read sleeps until the descriptor is ready.
		return raw.Read(func(fd uintptr) bool {
			// The error is ignored: a poll is interrupted only when nothing is ready.
			ready, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0)
			return ready > 0
		})
	}, nil
}
