package sandbox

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

// Resident is a program that stays in a sandbox, to save starting up. It reads descriptor 3 and answers
// on descriptor 4.
type Resident struct {
	sandbox           *Sandbox
	cmd               *exec.Cmd
	requests, answers *os.File
}

// Reside starts a resident.
func (s *Sandbox) Reside(args []string) (*Resident, error) {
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
	r := &Resident{s, s.command(args, nil), requests, answers}
	r.cmd.ExtraFiles = []*os.File{theirRequests, theirAnswers}
	if err := s.starter.start(r.cmd); err != nil {
		return nil, errors.Join(err, requests.Close(), answers.Close())
	}
	return r, nil
}

// Ask sends a line and returns the word that answers it.
func (r *Resident) Ask(ctx context.Context, line string, limit time.Duration) (word string, err error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	defer context.AfterFunc(ctx, func() { killGroup(r.cmd.Process) })()
	_, _ = fmt.Fprintln(r.requests, line) // a failure shows in the answer
	if _, err := fmt.Fscanln(r.answers, &word); err != nil {
		return "", ErrResidentGone
	}
	return word, nil
}

// Run is like Sandbox.Run, for a resident that forks. For each byte that the resident reads, it must write two
// lines: the child's process id, and then its status.
func (r *Resident) Run(ctx context.Context, input string, limit time.Duration) (Result, error) {
	defer context.AfterFunc(ctx, func() { killGroup(r.cmd.Process) })()
	var gone error
	answer := func() (n int) {
		if _, err := fmt.Fscanln(r.answers, &n); err != nil {
			gone = ErrResidentGone
		}
		return n
	}
	var waited time.Duration // for the resident to be ready, which is not the run's fault
	result, err := r.sandbox.watch(ctx, input, limit, func() (*os.Process, func() int, error) {
		began := time.Now()
		_, _ = r.requests.Write([]byte{0}) // a failure shows in the answer
		pid := answer()
		waited = time.Since(began)
		if pid <= 1 {
			return nil, nil, ErrResidentGone
		}
		return &os.Process{Pid: pid}, answer, nil
	})
	result.Took -= waited
	return result, errors.Join(err, gone)
}

// Close ends the resident.
func (r *Resident) Close() {
	killGroup(r.cmd.Process)
	_ = r.cmd.Wait()
	_, _ = r.requests.Close(), r.answers.Close()
}
