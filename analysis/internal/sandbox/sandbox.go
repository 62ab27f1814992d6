// Package sandbox runs programs that nobody has read: in a scratch folder, under limits, and on Linux with no
// writes outside that folder. docs/tests.md says what is and is not contained on each system.
// It does not know what a program should print.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"time"
)

// Limits hold for the programs in a sandbox.
type Limits struct {
	Memory int64 // the bytes that each process can allocate; zero for any
	File   int64 // the size of any file that it writes, its output included
	// A run is stopped if it holds more bytes than Resident, or has more processes than Processes. Zero allows any.
	Resident  int64
	Processes int
	// Writable, if not empty, is one more folder that it may write in.
	Writable string
	// Mute throws its standard output away.
	Mute bool
	// Grace, if not zero, has it interrupted at its time limit, and killed only this much later.
	Grace time.Duration
}

// Sandbox runs one program at a time. Everything in it has the same three files as its standard streams.
type Sandbox struct {
	Work, Temp *os.Root // all that a program may write

	base           string
	limits         Limits
	env            []string
	in, out, trace *os.File
	starter        *starter
	keeper         *keeper
}

// Result is how a run ended.
type Result struct {
	Status             int           // or the signal that ended it, negated
	Stop               Stop          // zero if it passed no limit
	Late               bool          // it was ended at its time limit
	Took, Busy, Waited time.Duration // by the clock, on the processor, and seen to be asleep
	Output, Errors     string        // the start of each
}

// New makes an empty sandbox. Programs get darn's environment, and env.
func New(limits Limits, env ...string) (s *Sandbox, err error) {
	s = &Sandbox{limits: limits}
	s.base, err = os.MkdirTemp("", "darn-")
	if err != nil {
		return nil, err
	}
	folder := func(name string) *os.Root {
		made := os.Mkdir(filepath.Join(s.base, name), 0o700)
		root, opened := os.OpenRoot(filepath.Join(s.base, name))
		err = errors.Join(err, made, opened)
		return root
	}
	stream := func(name string) *os.File {
		file, opened := os.OpenFile(filepath.Join(s.base, name), os.O_CREATE|os.O_RDWR, 0o600)
		err = errors.Join(err, opened)
		return file
	}
	s.Work, s.Temp = folder("work"), folder("temp")
	s.in, s.out, s.trace = stream("in"), stream("out"), stream("errors")
	if err == nil {
		s.env = append(append(os.Environ(), env...), "TMPDIR="+s.Temp.Name(), "PWD="+s.Work.Name())
		// Any command may start a JVM, which ignores TMPDIR. Its slower compiler would take half of a short run's time.
		options := fmt.Sprintf("-XX:TieredStopAtLevel=1 %s -Djava.io.tmpdir='%s'", os.Getenv("JAVA_TOOL_OPTIONS"), s.Temp.Name())
		s.env = append(s.env, "JAVA_TOOL_OPTIONS="+options)
		s.starter, err = newStarter(s.Work.Name(), s.Temp.Name(), s.out.Name(), s.trace.Name(), limits.Writable)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(s.base))
	}
	s.keeper, err = newKeeper(s.base)
	if err != nil {
		s.starter.close()
		return nil, errors.Join(err, os.RemoveAll(s.base))
	}
	return s, nil
}

// Setenv adds variables, each as NAME=VALUE, for the programs that are yet to start.
func (s *Sandbox) Setenv(env ...string) { s.env = append(s.env, env...) }

// Close removes the sandbox. A failure costs only some space in the system's temporary folder.
func (s *Sandbox) Close() {
	s.keeper.close()
	s.starter.close()
	for _, open := range []io.Closer{s.Work, s.Temp, s.in, s.out, s.trace} {
		_ = open.Close()
	}
	_ = os.RemoveAll(s.base)
}

// Run runs a program to its end or its limit, and then ends whatever it started.
func (s *Sandbox) Run(
	ctx context.Context, args []string, input string, limit TimeLimit, env ...string,
) (Result, error) {
	if err := s.prime(ctx, input); err != nil {
		return Result{}, err
	}
	cmd := s.command(args, env)
	wait, err := s.starter.start(cmd)
	if err != nil {
		return Result{}, err
	}
	return s.watch(ctx, cmd.Process, limit, func() exit {
		_ = wait() // the state says it all
		state := cmd.ProcessState
		ended := exit{status: state.ExitCode(), busy: state.UserTime() + state.SystemTime()}
		if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
			ended.status = -int(status.Signal())
		}
		return ended
	})
}

func (s *Sandbox) command(args, env []string) *exec.Cmd {
	cmd := limited(args, s.limits)
	cmd.Dir = s.Work.Name()
	cmd.Env = append(s.env[:len(s.env):len(s.env)], env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = s.in, s.out, s.trace
	if s.limits.Mute {
		cmd.Stdout = nil
	}
	return cmd
}

type exit struct {
	status int
	busy   time.Duration
}

// prime readies the standard streams for a run.
func (s *Sandbox) prime(ctx context.Context, input string) error {
	return errors.Join(ctx.Err(), refill(s.in, input), refill(s.out, ""), refill(s.trace, ""))
}

// watch holds a process that leads a session of its own to its limits, until it has ended.
func (s *Sandbox) watch(ctx context.Context, leader *os.Process, limit TimeLimit, wait func() exit) (Result, error) {
	began := time.Now()
	defer s.keeper.mind(leader.Pid)()
	running, finish := context.WithCancel(ctx)
	supervised := make(chan supervision)
	go func() {
		seen := s.supervise(running, leader.Pid, limit)
		if seen.stop != 0 || ctx.Err() != nil {
			s.halt(running, leader, seen.stop)
		}
		supervised <- seen
	}()
	ended := wait()
	took := time.Since(began)
	finish()
	seen := <-supervised
	killGroup(leader)
	busy := max(ended.busy, seen.busy)
	return s.complete(ctx, Result{Status: ended.status, Stop: seen.stop, Took: took, Busy: busy, Waited: seen.waited})
}

// complete adds what a run printed to how it ended.
func (s *Sandbox) complete(ctx context.Context, r Result) (Result, error) {
	if s.isFlooded() || overfilled(r.Status) {
		r.Stop = Flooding
	}
	r.Late = r.Stop == Looping || r.Stop == Waiting
	var outErr, traceErr error
	r.Output, outErr = head(s.out)
	r.Errors, traceErr = head(s.trace)
	r.Errors = javaNotice.ReplaceAllString(r.Errors, "")
	return r, errors.Join(ctx.Err(), outErr, traceErr)
}

var javaNotice = regexp.MustCompile(`(?m)^Picked up JAVA_TOOL_OPTIONS.*\n`)

func refill(file *os.File, text string) error {
	_, written := file.WriteAt([]byte(text), 0)
	_, rewound := file.Seek(0, io.SeekStart)
	return errors.Join(written, rewound, file.Truncate(int64(len(text))))
}

// MaxOutput is how much of each stream is read back.
const MaxOutput = 2 << 20

func head(file *os.File) (string, error) {
	text, err := io.ReadAll(io.NewSectionReader(file, 0, MaxOutput))
	return string(text), err
}
