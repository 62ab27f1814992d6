//go:build unix

package terminal

import (
	"bytes"
	"io"
	"os"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// echoWithin is how long output waits for the echo of a key, so that the two are shown in order.
const echoWithin = 50 * time.Millisecond

// keyboard passes the user's keys to the program's terminal, which edits and echoes lines as any other does.
type keyboard struct {
	session  *session
	terminal *os.File
	line     []byte // what has been typed since the last line end
	echoed   chan struct{}

	// mu is held from a key until its echo.
	mu sync.Mutex
	// screen is the terminal of the program's output, and screenModes its modes when they were last looked at.
	screen      *os.File
	screenModes unix.Termios
}

func (p *program) connectKeyboard(s *session) error {
	ours, theirs, err := p.openTerminal(s.In)
	if err != nil {
		return err
	}
	p.cmd.Stdin = theirs
	p.cmd.SysProcAttr.Setctty = true
	p.theirs = append(p.theirs, theirs)
	p.undo = append(p.undo, func() { _ = ours.Close() })
	saved, err := term.MakeRaw(int(s.In.Fd()))
	if err != nil {
		return err
	}
	p.undo = append(p.undo, func() { _ = term.Restore(int(s.In.Fd()), saved) })
	user, err := p.reader(s.In)
	if err != nil {
		return err
	}
	k := &keyboard{session: s, terminal: ours, echoed: make(chan struct{}, 1)}
	p.keyboard = k
	p.copying.Go(func() { _, _ = io.Copy(writer(k.echo), ours) })
	go func() { _, _ = io.Copy(writer(k.press), user) }()
	return nil
}

func (k *keyboard) echo(data []byte) {
	k.session.show(k.session.Out, data, k.session.Screen)
	select {
	case k.echoed <- struct{}{}:
	default:
	}
}

// afterEcho makes output wait for the echo of the keys that came before it.
func (k *keyboard) afterEcho(to writer) writer {
	return func(data []byte) {
		k.mu.Lock()
		defer k.mu.Unlock()
		to(data)
	}
}

// follow takes the first terminal that it is given for the screen. Curses sets the keyboard's modes there.
func (k *keyboard) follow(screen *os.File) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.screen == nil {
		k.screen = screen
		k.screenModes = modes(screen)
	}
}

// press passes keys on. A long paste fills the terminal, and the program may have to print before it reads on, so
// output waits only for the first echo.
func (k *keyboard) press(keys []byte) {
	var writing sync.WaitGroup
	defer writing.Wait()
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.screen != nil && modes(k.screen) != k.screenModes {
		k.screenModes = modes(k.screen)
		setModes(k.terminal, k.screenModes)
	}
	current := modes(k.terminal)
	for _, key := range keys {
		k.record(key, current)
	}
	select {
	case <-k.echoed:
	default:
	}
	writing.Go(func() { _, _ = k.terminal.Write(keys) }) // it fails once the program has ended
	if current.Lflag&unix.ECHO != 0 {
		select {
		case <-k.echoed:
		case <-time.After(echoWithin):
		}
	}
}

// record works out what the program will read, by editing the line as its terminal does.
func (k *keyboard) record(key byte, modes unix.Termios) {
	is := func(control int) bool { return key != 0 && key == modes.Cc[control] }
	if key == '\r' && modes.Iflag&unix.ICRNL != 0 {
		key = '\n'
	}
	switch {
	case modes.Lflag&unix.ISIG != 0 && is(unix.VINTR):
		k.line = nil
		k.session.pressedInterrupt()
	case modes.Lflag&unix.ISIG != 0 && is(unix.VSUSP):
		k.line = nil
	case modes.Lflag&unix.ICANON == 0, key == '\n':
		k.session.typed(append(k.line, key))
		k.line = nil
	case is(unix.VEOF) && len(k.line) == 0:
		k.session.endInput()
	case is(unix.VEOF):
		k.session.typed(k.line)
		k.line = nil
	case is(unix.VERASE):
		_, size := utf8.DecodeLastRune(k.line)
		k.line = k.line[:len(k.line)-size]
	case is(unix.VWERASE):
		k.line = k.line[:bytes.LastIndexAny(bytes.TrimRight(k.line, " \t"), " \t")+1]
	case is(unix.VKILL):
		k.line = nil
	default:
		k.line = append(k.line, key)
	}
}

func (s *session) pressedInterrupt() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.signalled = true
	s.haltLocked(Interrupted)
}
