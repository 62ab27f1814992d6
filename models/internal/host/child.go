package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/rpc"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"darn/models/internal/worker"
)

const workerVariable = "DARN_INFERENCE_CHILD"

// ServeIfChild serves the parent and exits, in a child. Anywhere else it returns at once.
func ServeIfChild() {
	if os.Getenv(workerVariable) == "" {
		return
	}
	signal.Ignore(os.Interrupt) // the parent decides
	answers := os.Stdout
	os.Stdout = os.Stderr
	if err := worker.Serve(pipes{exitOnEOF{os.Stdin}, answers}); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	os.Exit(2)
}

// exitOnEOF exits when its input ends, so that a child does not work on for a parent that has died.
type exitOnEOF struct{ io.Reader }

func (l exitOnEOF) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	if err != nil {
		os.Exit(0)
	}
	return n, nil
}

type pipes struct {
	io.Reader
	io.WriteCloser
}

// stderrHead keeps the start of a child's standard error, where a crash names its cause and a driver chatters.
type stderrHead []byte

func (o *stderrHead) Write(p []byte) (int, error) {
	*o = append(*o, p[:min(len(p), 300-len(*o))]...)
	return len(p), nil
}

type child struct {
	client  *rpc.Client
	process *exec.Cmd
	stderr  stderrHead
	// stop kills the child, which has nothing to save, and says how it ended.
	stop func() string

	gpus []string // that the runtime finds
}

// startChild starts a copy of this program, which lasts no longer than life, and loads the runtime in it.
func startChild(life context.Context, library string) (*child, error) {
	binary, err := os.Executable()
	if err != nil {
		return nil, err
	}
	c := &child{process: exec.CommandContext(life, binary)}
	c.process.Env = append(os.Environ(), workerVariable+"=1")
	c.process.Stderr = &c.stderr
	if runtime.GOOS == "windows" { // which looks for the runtime's own libraries here, and never beside the runtime
		c.process.Env = append(c.process.Env, "PATH="+filepath.Dir(library)+";"+os.Getenv("PATH"))
	}
	requests, err := c.process.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := c.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := c.process.Start(); err != nil {
		return nil, err
	}
	c.client = rpc.NewClient(pipes{answers, requests})
	c.stop = sync.OnceValue(func() string {
		// These fail only if the child has already gone.
		_ = c.process.Process.Kill()
		_ = c.client.Close()
		return fmt.Sprint(c.process.Wait())
	})
	if err := c.call("Start", library, &c.gpus); err != nil {
		c.stop()
		return nil, err
	}
	return c, nil
}

var errEnded = errors.New("the model's process ended unexpectedly")

func (c *child) call(method string, argument, answer any) error {
	err := c.client.Call("Worker."+method, argument, answer)
	if _, answered := errors.AsType[rpc.ServerError](err); answered || err == nil {
		return err
	}
	ending := c.stop()
	cause, _, _ := strings.Cut(strings.TrimSpace(string(c.stderr)), "\n")
	return fmt.Errorf("%w (%s)", errEnded, strings.TrimSpace(fmt.Sprint(ending, " ", cause)))
}
