package process

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
)

// Dialogue is a running program that answers each line with a line. It must exit when its input closes.
type Dialogue struct {
	command Command
	in      io.Writer
	out     *bufio.Reader
	kill    context.CancelCauseFunc
	ctx     context.Context
	ended   chan struct{}
	stderr  capped // may be read once ended is closed
}

// Converse starts the program, and returns the line that it prints first. The limit is for each answer.
func (c Command) Converse() (*Dialogue, string, error) {
	d := &Dialogue{command: c, ended: make(chan struct{})}
	d.ctx, d.kill = context.WithCancelCause(context.Background())
	cmd := c.prepare(d.ctx)
	answers, theirs, err := os.Pipe()
	if err != nil {
		return nil, "", err
	}
	cmd.Stdout, cmd.Stderr, d.out = theirs, &d.stderr, bufio.NewReader(answers)
	if d.in, err = cmd.StdinPipe(); err == nil {
		err = cmd.Start()
	}
	_ = theirs.Close()
	if err != nil {
		_ = answers.Close()
		return nil, "", err
	}
	go func() {
		_ = cmd.Wait() // any end is unexpected, and the next question reports it
		_ = answers.Close()
		close(d.ended)
	}()
	greeting, err := d.exchange("")
	if err != nil {
		return nil, "", err
	}
	return d, greeting, nil
}

// Ask sends one line and returns the answer. After an error, the program has been stopped.
func (d *Dialogue) Ask(line string) (string, error) { return d.exchange(line + "\n") }

func (d *Dialogue) exchange(text string) (answer string, err error) {
	late := time.AfterFunc(d.command.Limit, func() { d.kill(d.command.lateness()) })
	defer late.Stop()
	if _, err = io.WriteString(d.in, text); err == nil {
		answer, err = d.out.ReadString('\n')
	}
	if err == nil {
		return strings.TrimSpace(answer), nil
	}
	cause := context.Cause(d.ctx)
	if d.Stop(); cause != nil {
		return "", cause
	}
	return "", fmt.Errorf("%s stopped (%.300s)", d.command.Args[0], strings.Join(strings.Fields(string(d.stderr)), " "))
}

// Ended reports whether the program has exited.
func (d *Dialogue) Ended() bool {
	select {
	case <-d.ended:
		return true
	default:
		return false
	}
}

// Stop kills the program and waits for it.
func (d *Dialogue) Stop() {
	d.kill(nil)
	<-d.ended
}
