package parent

import (
	"context"
	"errors"

	"golang.org/x/sys/unix"
)

func open(pid int) (func(context.Context) error, error) {
	queue, err := unix.Kqueue()
	if err != nil {
		return nil, err
	}
	events := []unix.Kevent_t{
		{Ident: uint64(pid), Filter: unix.EVFILT_PROC, Flags: unix.EV_ADD, Fflags: unix.NOTE_EXIT},
	}
	if _, err := unix.Kevent(queue, events, nil, nil); err != nil {
		return nil, errors.Join(err, unix.Close(queue))
	}
	return func(context.Context) error {
		defer unix.Close(queue)
		for {
			if _, err := unix.Kevent(queue, nil, events, nil); !errors.Is(err, unix.EINTR) {
				return err
			}
		}
	}, nil
}
