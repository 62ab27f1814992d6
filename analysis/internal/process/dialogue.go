package process

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
)

// mark opens each answer. Other lines are passed over: Java and wrapper scripts print their own warnings there.
const mark = "darn:"

// ErrDied says that a dialogue's program ended though darn had not stopped it.
var ErrDied = errors.New("stopped")

// Dialogue is a running program that answers each line with a line of the form "darn: ANSWER .".
type Dialogue struct {
	command Command
	in      io.Writer
	out     *bufio.Scanner
	kill    context.CancelCauseFunc
	ctx     context.Context
	ended   chan struct{}
	// These may be read once ended is closed.
	stderr capped
	exit   error
}

// Converse starts the program, and returns the answer that it gives unasked. The limit is for each answer.
func (c Command) Converse() (*Dialogue, string, error) {
	d := &Dialogue{command: c, ended: make(chan struct{})}
	d.ctx, d.kill = context.WithCancelCause(context.Background())
	cmd := c.prepare(d.ctx)
	answers, theirs, err := os.Pipe()
	if err != nil {
		return nil, "", err
	}
	cmd.Stdout, cmd.Stderr = theirs, &d.stderr
	d.out = bufio.NewScanner(answers)
	d.out.Buffer(nil, MaxOutput)
	var wait func() error
	d.in, err = cmd.StdinPipe()
	if err == nil {
		wait, err = start(cmd, c.Memory)
	}
	_ = theirs.Close()
	if err != nil {
		_ = answers.Close()
		return nil, "", err
	}
	go func() {
		d.exit = wait()
		_ = answers.Close()
		close(d.ended)
	}()
	greeting, err := d.exchange("", max(c.Limit, c.StartLimit))
	if err != nil {
		return nil, "", err
	}
	return d, greeting, nil
}

// Ask sends one line and returns the answer. After an error, the program has been stopped.
func (d *Dialogue) Ask(line string) (string, error) { return d.exchange(line+"\n", d.command.Limit) }

func (d *Dialogue) exchange(text string, limit time.Duration) (string, error) {
	late := time.AfterFunc(limit, func() { d.kill(d.command.lateness()) })
	defer late.Stop()
	_, err := io.WriteString(d.in, text)
	for err == nil && d.out.Scan() {
		// A program that dies may leave half of a line, so a whole one ends with a full stop.
		if answer, ours := strings.CutPrefix(d.out.Text(), mark); ours && strings.HasSuffix(answer, " .") {
			return strings.TrimSpace(strings.TrimSuffix(answer, " .")), nil
		}
	}
	if errors.Is(d.out.Err(), bufio.ErrTooLong) {
		d.kill(fmt.Errorf("%s printed a line of more than 1 MiB", d.command.Args[0]))
	}
	cause := context.Cause(d.ctx)
	d.Stop()
	if cause != nil {
		return "", cause
	}
	reason := strings.Join(strings.Fields(string(d.stderr)), " ")
	if reason == "" && d.exit != nil {
		reason = d.exit.Error()
	}
	return "", fmt.Errorf("%s %w (%.300s)", d.command.Args[0], ErrDied, reason)
}

// Stop kills the program and waits for it. A question that is waiting gets context.Canceled.
func (d *Dialogue) Stop() {
	d.kill(nil)
	<-d.ended
}
