// Package terminal runs a program for the user as a shell would: unconfined, and with the user's own streams. It
// records what passes, stops a program that runs away, and leaves no process behind. It does not know what the program
// is, or why it failed.
package terminal

import (
	"context"
	"os"
	"os/exec"
	"regexp"
	"sync"
	"syscall"
	"time"

	"golang.org/x/term"
)

// Stop says why a program did not end by itself.
type Stop string

// The reasons for stopping a program.
const (
	Interrupted Stop = "interrupt"
	Late        Stop = "time"
	Waiting     Stop = "waiting" // at the time limit, it was not using the processor
	Flooding    Stop = "output"
	Forking     Stop = "processes"
	Swelling    Stop = "memory"
)

// Limits are what a program may use before it is stopped. Each is off if it is zero.
type Limits struct {
	Time      time.Duration // by the clock
	Screen    int64         // bytes printed on a terminal
	File      int64         // bytes in any one file, or printed on anything else
	Processes int
	Memory    int64 // bytes, for all its processes together
}

// Streams are the user's.
type Streams struct{ In, Out, Err *os.File }

// Command is a program to run in the working directory.
type Command struct {
	Args []string
	Env  []string // added to darn's own
	Streams
	Limits
	// Report, if not nil, matches the start of a crash's report. The error stream is not shown from there on.
	Report *regexp.Regexp
}

// Result is how a run went.
type Result struct {
	Status     int  // or the signal that ended it, negated
	Stop       Stop // empty if it ended by itself
	Took, Busy time.Duration
	// Input and Output are the first MaxKept bytes of each.
	Input, Output string
	// Errors has the first and last parts of the error stream, and Unshown what Report held back.
	Errors, Unshown string
	// InputOpen says that the user could still have typed more.
	InputOpen bool
	// MidLine says that the last thing shown has no line end.
	MidLine bool
}

// grace is how long an interrupted program has to end, and so to say where it was.
const grace = 2 * time.Second

// session is one run.
type session struct {
	Command
	input, output, errors, unshown excerpt

	mu         sync.Mutex
	stop       Stop
	stopped    chan struct{} // closed once stop is set
	printed    int64
	midLine    bool
	holding    bool // the error stream has reached a crash's report
	inputEnded bool
	wasIdle    bool // at the time limit
	// signalled says that the program's own terminal has sent it the interrupt.
	signalled bool
}

// Run runs the program to its end. When the context ends, the program is interrupted, which is no error.
func (c Command) Run(ctx context.Context) (Result, error) {
	s := &session{Command: c, stopped: make(chan struct{})}
	s.errors.keepsEnd = true
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Env = append(os.Environ(), c.Env...)
	began := time.Now()
	running, err := s.start(cmd)
	if err != nil {
		return Result{}, err
	}
	ended := make(chan struct{})
	var supervisor sync.WaitGroup
	supervisor.Go(func() { s.supervise(ctx, running, ended) })
	running.wait()
	close(ended)
	supervisor.Wait()
	r := Result{Took: time.Since(began), Status: cmd.ProcessState.ExitCode()}
	running.close()

	if status, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		r.Status = -int(status.Signal())
	}
	if wroteTooMuch(r.Status) {
		s.halt(Flooding)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	r.Busy = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	r.Stop = s.stop
	if r.Stop == Late && s.wasIdle {
		r.Stop = Waiting
	}
	r.InputOpen = !s.inputEnded
	r.Input, r.Output = s.input.String(), s.output.String()
	r.Errors, r.Unshown = s.errors.String(), s.unshown.String()
	r.MidLine = s.midLine
	return r, nil
}

// halt records the first reason for stopping the program. The supervisor then stops it.
func (s *session) halt(why Stop) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.haltLocked(why)
}

func (s *session) haltLocked(why Stop) {
	if s.stop == "" {
		s.stop = why
		close(s.stopped)
	}
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }
