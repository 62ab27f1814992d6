package models

import (
	"fmt"
	"io"
	"net/rpc"
	"os"
	"os/exec"
	"os/signal"

	"darn/models/internal/worker"
)

const workerVariable = "DARN_INFERENCE_CHILD"

// ServeIfChild must come first in the main function (or TestMain) of a program that opens a Model.
// The model runs in a copy of that program, so that a crash of the runtime is survived. In that copy this
// serves the parent and exits; anywhere else it returns at once.
func ServeIfChild() {
	if os.Getenv(workerVariable) == "" {
		return
	}
	signal.Ignore(os.Interrupt) // the parent decides, and its end closes our input
	if err := worker.Serve(pipes{os.Stdin, os.Stdout}); err != nil {
		fmt.Fprintln(os.Stderr, "darn:", err)
		os.Exit(2)
	}
	os.Exit(0)
}

type pipes struct {
	io.Reader
	io.WriteCloser
}

type child struct {
	*rpc.Client
	process *exec.Cmd
}

func startChild(setup worker.Setup) (*child, error) {
	binary, err := os.Executable()
	if err != nil {
		return nil, err
	}
	process := exec.Command(binary)
	process.Env = append(os.Environ(), workerVariable+"=1")
	process.Stderr = os.Stderr
	requests, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := process.Start(); err != nil {
		return nil, err
	}
	c := &child{rpc.NewClient(pipes{answers, requests}), process}
	if err := c.Call("Worker.Load", setup, new(bool)); err != nil {
		c.stop()
		return nil, err
	}
	return c, nil
}

// stop kills the child, which has nothing to save. Errors only say that it had already gone.
func (c *child) stop() {
	_ = c.Close()
	_ = c.process.Process.Kill()
	_ = c.process.Wait()
}
