package cell

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"
)

// ErrForkerGone says that a forker has ended. The run can be made without it.
var ErrForkerGone = errors.New("the warm interpreter has ended")

// Forker is a program that stays in a cell, and forks for each run to save starting up. For each byte on its
// descriptor 3 it writes two lines to descriptor 4: the child's process id, and then its status.
type Forker struct {
	cell              *Cell
	cmd               *exec.Cmd
	requests, answers *os.File
}

// Fork starts a forker.
func (c *Cell) Fork(args []string) (*Forker, error) {
	theirRequests, requests, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirRequests.Close()
	answers, theirAnswers, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, requests.Close())
	}
	defer theirAnswers.Close()
	f := &Forker{c, c.command(args, nil), requests, answers}
	f.cmd.ExtraFiles = []*os.File{theirRequests, theirAnswers}
	if err := c.starter.start(f.cmd); err != nil {
		return nil, errors.Join(err, requests.Close(), answers.Close())
	}
	return f, nil
}

// Run is as a cell's.
func (f *Forker) Run(ctx context.Context, input string, limit time.Duration) (Result, error) {
	defer context.AfterFunc(ctx, func() { killGroup(f.cmd.Process) })()
	var gone error
	answer := func() (n int) {
		if _, err := fmt.Fscanln(f.answers, &n); err != nil {
			gone = ErrForkerGone
		}
		return n
	}
	var waited time.Duration // for the forker to be ready, which is not the run's fault
	r, err := f.cell.watch(ctx, input, limit, func() (*os.Process, func() int, error) {
		began := time.Now()
		_, _ = f.requests.Write([]byte{0}) // a failure shows in the answer
		pid := answer()
		if waited = time.Since(began); pid <= 1 {
			return nil, nil, ErrForkerGone
		}
		return &os.Process{Pid: pid}, answer, nil
	})
	r.Took -= waited
	return r, errors.Join(err, gone)
}

// Close ends the forker.
func (f *Forker) Close() {
	killGroup(f.cmd.Process)
	_ = f.cmd.Wait()
	_, _ = f.requests.Close(), f.answers.Close()
}
