// Package cell runs programs that nobody has read: in a scratch folder, under limits, and on Linux with no
// writes outside that folder. docs/tests.md says what is and is not contained on each system.
// It does not know what a program should print.
package cell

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

// Limits hold for each process in a cell.
type Limits struct {
	Memory int64 // in bytes; zero for none
	File   int64 // the size of any file that it writes, its output included
}

// Cell runs one program at a time. Everything in it has the same three files as its standard streams.
type Cell struct {
	Work, Temp *os.Root // all that a program may write

	base           string
	limits         Limits
	env            []string
	in, out, trace *os.File
	starter        *starter
}

// Result is how a run ended.
type Result struct {
	Status         int  // or the signal that ended it, negated
	Late           bool // it was ended at its time limit
	Took           time.Duration
	Output, Errors string // the start of each
}

// New makes an empty cell. Programs get darn's environment, and env.
func New(limits Limits, env ...string) (c *Cell, err error) {
	c = &Cell{limits: limits}
	if c.base, err = os.MkdirTemp("", "darn-"); err != nil {
		return nil, err
	}
	folder := func(name string) *os.Root {
		made := os.Mkdir(filepath.Join(c.base, name), 0o700)
		root, opened := os.OpenRoot(filepath.Join(c.base, name))
		err = errors.Join(err, made, opened)
		return root
	}
	stream := func(name string) *os.File {
		file, opened := os.OpenFile(filepath.Join(c.base, name), os.O_CREATE|os.O_RDWR, 0o600)
		err = errors.Join(err, opened)
		return file
	}
	c.Work, c.Temp, c.in, c.out, c.trace = folder("work"), folder("temp"), stream("in"), stream("out"), stream("errors")
	if err == nil {
		c.env = append(append(os.Environ(), env...), "TMPDIR="+c.Temp.Name(), "PWD="+c.Work.Name())
		// Java ignores TMPDIR.
		c.env = append(c.env, fmt.Sprintf("JAVA_TOOL_OPTIONS=%s -Djava.io.tmpdir='%s'", os.Getenv("JAVA_TOOL_OPTIONS"), c.Temp.Name()))
		c.starter, err = newStarter(c.Work.Name(), c.Temp.Name(), c.out.Name(), c.trace.Name())
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(c.base))
	}
	return c, nil
}

// Close removes the cell. A failure costs only some space in the system's temporary folder.
func (c *Cell) Close() {
	c.starter.close()
	for _, open := range []io.Closer{c.Work, c.Temp, c.in, c.out, c.trace} {
		_ = open.Close()
	}
	_ = os.RemoveAll(c.base)
}

// Run runs a program to its end or its limit, and then ends whatever it started.
func (c *Cell) Run(ctx context.Context, args []string, input string, limit time.Duration, env ...string) (Result, error) {
	return c.watch(ctx, input, limit, func() (*os.Process, func() int, error) {
		cmd := c.command(args, env)
		err := c.starter.start(cmd)
		return cmd.Process, func() int {
			_ = cmd.Wait() // the status says it all
			if status, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
				return -int(status.Signal())
			}
			return cmd.ProcessState.ExitCode()
		}, err
	})
}

func (c *Cell) command(args, env []string) *exec.Cmd {
	cmd := limited(args, c.limits)
	cmd.Dir, cmd.Env = c.Work.Name(), append(c.env[:len(c.env):len(c.env)], env...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = c.in, c.out, c.trace
	return cmd
}

// launch starts a process that leads a group of its own, and returns a wait for its status.
type launch func() (leader *os.Process, wait func() int, err error)

func (c *Cell) watch(ctx context.Context, input string, limit time.Duration, start launch) (Result, error) {
	if err := errors.Join(ctx.Err(), refill(c.in, input), refill(c.out, ""), refill(c.trace, "")); err != nil {
		return Result{}, err
	}
	began := time.Now()
	leader, wait, err := start()
	if err != nil {
		return Result{}, err
	}
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	spare := context.AfterFunc(timed, func() { killGroup(leader) })
	r := Result{Status: wait(), Took: time.Since(began), Late: !spare()}
	killGroup(leader)
	var outErr, traceErr error
	r.Output, outErr = head(c.out)
	r.Errors, traceErr = head(c.trace)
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
