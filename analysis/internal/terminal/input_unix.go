//go:build unix

package terminal

import (
	"errors"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// userInput reads the user's stream only while the program runs, so that no key is taken from whatever runs next.
type userInput struct {
	stream, over *os.File
	// descriptor is the stream's. It is taken once, since the stream's owner may close it while a read still waits.
	descriptor int
}

func (p *program) reader(stream *os.File) (io.Reader, error) {
	over, notice, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p.undo = append(p.undo, func() { _ = notice.Close() })
	return userInput{stream, over, int(stream.Fd())}, nil
}

func (u userInput) Read(data []byte) (int, error) {
	stream, over := u.descriptor, int(u.over.Fd())
	for {
		var ready unix.FdSet // macOS cannot poll a terminal
		ready.Set(stream)
		ready.Set(over)
		_, err := unix.Select(max(stream, over)+1, &ready, nil, nil, nil)
		switch {
		case errors.Is(err, unix.EINTR):
			continue
		case err != nil || ready.IsSet(over):
			return 0, errors.Join(err, os.ErrClosed, u.over.Close())
		}
		return u.stream.Read(data)
	}
}
