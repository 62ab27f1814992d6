package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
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
	wait              func() error
	forget            func()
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
	r := &Resident{sandbox: s, cmd: s.command(args, nil), requests: requests, answers: answers}
	r.cmd.ExtraFiles = []*os.File{theirRequests, theirAnswers}
	r.wait, err = s.starter.start(r.cmd)
	if err != nil {
		return nil, errors.Join(err, requests.Close(), answers.Close())
	}
	r.forget = s.keeper.mind(r.cmd.Process.Pid)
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

// Run is like Sandbox.Run, for a resident that forks. The resident reads a line of arguments, each in hexadecimal with
// a comma after it. It must write three lines: the child's process id, and then its status and its microseconds of
// processor time. The child must lead a session.
func (r *Resident) Run(ctx context.Context, args []string, input string, limit TimeLimit) (Result, error) {
	defer context.AfterFunc(ctx, func() { killGroup(r.cmd.Process) })()
	var gone error
	answer := func() (n int) {
		if _, err := fmt.Fscanln(r.answers, &n); err != nil {
			gone = ErrResidentGone
		}
		return n
	}
	var request strings.Builder
	for _, arg := range args {
		fmt.Fprintf(&request, "%x,", arg)
	}
	result, err := r.sandbox.watch(ctx, input, limit, func() (*os.Process, func() exit, error) {
		_, _ = fmt.Fprintln(r.requests, request.String()) // a failure shows in the answer
		pid := answer()
		if pid <= 1 {
			return nil, nil, ErrResidentGone
		}
		return &os.Process{Pid: pid}, func() exit {
			status := answer()
			return exit{status, time.Duration(answer()) * time.Microsecond}
		}, nil
	})
	return result, errors.Join(err, gone)
}

// Close ends the resident.
func (r *Resident) Close() {
	killGroup(r.cmd.Process)
	_ = r.wait()
	r.forget()
	_, _ = r.requests.Close(), r.answers.Close()
}
