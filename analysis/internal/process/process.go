// Package process runs other people's programs under limits.
package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"
)

const maxOutput = 1 << 20

// Command is a program to run.
type Command struct {
	Args  []string
	Dir   string
	Env   []string // added to darn's own
	Limit time.Duration
}

// Run returns the first megabyte that the program printed, and whether it exited with zero. When the
// context ends or the limit passes, the program is killed, with its children where the system allows.
func (c Command) Run(ctx context.Context) (output string, ok bool, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, c.Limit, c.lateness())
	defer cancel()
	var printed capped
	cmd := c.prepare(ctx)
	cmd.Stdout, cmd.Stderr = &printed, &printed
	err = cmd.Run()
	if ctx.Err() != nil {
		return "", false, context.Cause(ctx)
	}
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		return string(printed), false, nil
	}
	return string(printed), err == nil, err
}

func (c Command) prepare(ctx context.Context) *exec.Cmd {
	cmd := exec.CommandContext(ctx, c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = c.Dir, append(os.Environ(), c.Env...), time.Second
	killAsGroup(cmd)
	return cmd
}

func (c Command) lateness() error { return fmt.Errorf("%s did not finish in %s", c.Args[0], c.Limit) }

type capped []byte

func (c *capped) Write(p []byte) (int, error) {
	*c = append(*c, p[:min(len(p), maxOutput-len(*c))]...)
	return len(p), nil
}
