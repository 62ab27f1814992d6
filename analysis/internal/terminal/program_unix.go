//go:build unix

package terminal

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"darn/analysis/internal/process"
)

// drainWithin is how long to wait for more output after the end. A process that left the group may hold a stream open.
const drainWithin = time.Second

// program is a running process group, and what connects it to the user.
type program struct {
	cmd     *exec.Cmd
	theirs  []*os.File // the program's ends of its streams, which darn closes once it has started
	copying sync.WaitGroup
	writing atomic.Int32 // counts the streams that are waiting for the user's side to take their output
	undo    []func()     // run last first, when all has ended
	// keyboard is nil unless the program reads a terminal.
	keyboard *keyboard
}

// start runs the program in a session of its own. Each stream that is a terminal for darn is one for the program.
// They are separate terminals, so that its output can be told from the echo of its input.
func (s *session) start(cmd *exec.Cmd) (p *program, err error) {
	p = &program{cmd: cmd}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	err = p.connect(s)
	if err == nil {
		err = p.launch(s.Limits)
	}
	for _, file := range p.theirs {
		_ = file.Close()
	}
	if err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

func (p *program) connect(s *session) (err error) {
	if isTerminal(s.In) && isTerminal(s.Out) {
		err = p.connectKeyboard(s)
	} else {
		err = p.connectInput(s)
	}
	if err != nil {
		return err
	}
	p.cmd.Stdout, err = p.connectOutput(s.Out, s.outputWriter())
	if err != nil {
		return err
	}
	p.cmd.Stderr, err = p.connectOutput(s.Err, s.errorWriter())
	return err
}

func (p *program) connectInput(s *session) error {
	theirs, ours, err := os.Pipe()
	if err != nil {
		return err
	}
	p.cmd.Stdin = theirs
	p.theirs = append(p.theirs, theirs)
	p.undo = append(p.undo, func() { _ = ours.Close() })
	user, err := p.reader(s.In)
	if err != nil {
		return err
	}
	go func() {
		if _, err := io.Copy(ours, io.TeeReader(user, writer(s.typed))); err == nil {
			s.endInput()
		}
		_ = ours.Close()
	}()
	return nil
}

// connectOutput returns a file for the program to write, whose text goes to a writer.
func (p *program) connectOutput(user *os.File, to writer) (theirs *os.File, err error) {
	var ours *os.File
	if isTerminal(user) {
		ours, theirs, err = p.openTerminal(user)
	} else {
		ours, theirs, err = os.Pipe()
	}
	if err != nil {
		return nil, err
	}
	p.theirs = append(p.theirs, theirs)
	p.undo = append(p.undo, func() { _ = ours.Close() })
	if p.keyboard != nil {
		to = p.keyboard.afterEcho(to)
		p.keyboard.follow(ours)
	}
	counted := func(data []byte) {
		p.writing.Add(1)
		defer p.writing.Add(-1)
		to(data)
	}
	p.copying.Go(func() { _, _ = io.Copy(writer(counted), ours) }) // a terminal ends with an error
	return theirs, nil
}

// launch starts a keeper and then the program. The keeper is a shell that kills the program's group when its own input
// closes, as that does if darn is killed.
func (p *program) launch(limits Limits) error {
	keeper := exec.Command("/bin/sh", "-c", `read -r group || exit; read -r _; kill -s KILL -- "-$group"`)
	keeper.Dir = "/"
	keeper.Env = []string{}
	keeper.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	orders, err := keeper.StdinPipe()
	if err == nil {
		err = keeper.Start()
	}
	if err != nil {
		return err
	}
	p.undo = append(p.undo, func() {
		_ = keeper.Process.Kill()
		_ = keeper.Wait()
	})
	if err := p.cmd.Start(); err != nil {
		return err
	}
	restrain(p.cmd.Process.Pid, limits)
	if _, err := fmt.Fprintln(orders, p.cmd.Process.Pid); err != nil {
		p.kill()
		return errors.Join(err, p.cmd.Wait())
	}
	return nil
}

// wait returns when the program has ended, and ends all that it started.
func (p *program) wait() {
	_ = p.cmd.Wait() // the status says it all
	p.kill()
}

func (p *program) usage() process.Usage { return process.Measure(p.cmd.Process.Pid) }

func (p *program) interrupt() { _ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGINT) }

func (p *program) kill() { _ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL) }

// close shows the last of the output, and gives the user's terminal back.
func (p *program) close() {
	copied := make(chan struct{})
	go func() {
		p.copying.Wait()
		close(copied)
	}()
	for draining := true; draining; {
		select {
		case <-copied:
			draining = false
		case <-time.After(drainWithin):
			draining = p.writing.Load() > 0
		}
	}
	for _, undo := range slices.Backward(p.undo) {
		undo()
	}
}

func wroteTooMuch(status int) bool { return status == -int(syscall.SIGXFSZ) }
