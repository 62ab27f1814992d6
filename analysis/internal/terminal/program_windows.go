package terminal

import (
	"context"
	"io"
	"os/exec"
	"time"

	"darn/analysis/internal/process"
)

const pollEvery = time.Second

// program is a running job, which Windows itself holds to the limit on memory.
type program struct {
	wait, kill func()
}

// start connects the program to pipes.
func (s *session) start(cmd *exec.Cmd) (*program, error) {
	ctx, kill := context.WithCancel(context.Background())
	env := cmd.Env
	*cmd = *exec.CommandContext(ctx, s.Args[0], s.Args[1:]...)
	cmd.Env = env
	cmd.Stdout, cmd.Stderr = s.outputWriter(), s.errorWriter()
	cmd.WaitDelay = time.Second
	in, err := cmd.StdinPipe()
	var wait func() error
	if err == nil {
		wait, err = process.Start(cmd, s.Memory)
	}
	if err != nil {
		kill()
		return nil, err
	}
	go func() {
		_, _ = io.Copy(in, io.TeeReader(s.In, writer(s.typed))) // the program need not read it all
		s.endInput()
		_ = in.Close()
	}()
	return &program{wait: func() { _ = wait() }, kill: kill}, nil
}

// interrupt does nothing, since the console sends Ctrl+C to every program in it.
func (p *program) interrupt() {}

// usage knows of no process, since the job keeps its own limit.
func (p *program) usage() process.Usage { return process.Usage{} }

func (p *program) close() { p.kill() }

func wroteTooMuch(int) bool { return false }
