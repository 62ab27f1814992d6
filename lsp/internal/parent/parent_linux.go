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
		return raw.Read(func(fd uintptr) bool { // which sleeps after a no, until the process has ended
			ready, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0) // only an empty poll is interrupted
			return ready > 0
		})
	}, nil
}
