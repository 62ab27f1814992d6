package cell

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"
)

// ErrResidentGone says that a resident has ended. The run can be made without it.
var ErrResidentGone = errors.New("the warm interpreter has ended")

// Resident is a program that stays in a cell, to save starting up. It reads descriptor 3 and answers on descriptor 4.
type Resident struct {
	cell              *Cell
	cmd               *exec.Cmd
	requests, answers *os.File
}

// Reside starts a resident.
func (c *Cell) Reside(args []string) (*Resident, error) {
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
	f := &Resident{c, c.command(args, nil), requests, answers}
	f.cmd.ExtraFiles = []*os.File{theirRequests, theirAnswers}
	if err := c.starter.start(f.cmd); err != nil {
		return nil, errors.Join(err, requests.Close(), answers.Close())
	}
	return f, nil
}

// Ask sends a line and returns the word that answers it.
func (f *Resident) Ask(ctx context.Context, line string, limit time.Duration) (word string, err error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	defer context.AfterFunc(ctx, func() { killGroup(f.cmd.Process) })()
	_, _ = fmt.Fprintln(f.requests, line) // a failure shows in the answer
	if _, err := fmt.Fscanln(f.answers, &word); err != nil {
		return "", ErrResidentGone
	}
	return word, nil
}

// Run is as a cell's, for a resident that forks. For each byte it must write two lines: the child's process id, and
// then its status.
func (f *Resident) Run(ctx context.Context, input string, limit time.Duration) (Result, error) {
	defer context.AfterFunc(ctx, func() { killGroup(f.cmd.Process) })()
	var gone error
	answer := func() (n int) {
		if _, err := fmt.Fscanln(f.answers, &n); err != nil {
			gone = ErrResidentGone
		}
		return n
	}
	var waited time.Duration // for the resident to be ready, which is not the run's fault
	r, err := f.cell.watch(ctx, input, limit, func() (*os.Process, func() int, error) {
		began := time.Now()
		_, _ = f.requests.Write([]byte{0}) // a failure shows in the answer
		pid := answer()
		if waited = time.Since(began); pid <= 1 {
			return nil, nil, ErrResidentGone
		}
		return &os.Process{Pid: pid}, answer, nil
	})
	r.Took -= waited
	return r, errors.Join(err, gone)
}

// Close ends the resident.
func (f *Resident) Close() {
	killGroup(f.cmd.Process)
	_ = f.cmd.Wait()
	_, _ = f.requests.Close(), f.answers.Close()
}
