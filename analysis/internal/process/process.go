// Package process runs other people's programs under limits. A program and all that it starts end with its
// run, or with darn, however darn ends. It does not know what the programs are for.
package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// MaxOutput is how much of a program's output is kept.
const MaxOutput = 1 << 20

// ErrLate says that a program was killed at its time limit.
var ErrLate = errors.New("did not finish")

// Command is a program to run.
type Command struct {
	Args  []string
	Dir   string
	Env   []string // added to darn's own
	Limit time.Duration
	// StartLimit, if it is more than Limit, is how long a dialogue's first answer may take.
	StartLimit time.Duration
	// Memory is the bytes that each of its processes may take, or zero for any. macOS does not hold them to it.
	Memory int64
}

// Run returns the start of what the program printed, and whether it exited with zero. If a signal ended
// it, the last line says so. When the context ends or the limit passes, the program is killed.
func (c Command) Run(ctx context.Context) (output string, ok bool, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, c.Limit, c.lateness())
	defer cancel()
	var printed capped
	cmd := c.prepare(ctx)
	cmd.Stdout, cmd.Stderr = &printed, &printed
	wait, err := start(cmd, c.Memory)
	if err == nil {
		err = wait()
	}
	if ctx.Err() != nil {
		return "", false, context.Cause(ctx)
	}
	if exit, exited := errors.AsType[*exec.ExitError](err); exited {
		if !exit.Exited() {
			fmt.Fprintf(&printed, "\n%s: error: %v\n", filepath.Base(c.Args[0]), exit)
		}
		return string(printed), false, nil
	}
	if errors.Is(err, exec.ErrWaitDelay) { // it passed, and left something running
		err = nil
	}
	return string(printed), err == nil, err
}

// searchPaths are where programs look for programs and libraries, and gcc for a "specs" file, which names programs.
var searchPaths = []string{
	"PATH", "COMPILER_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH",
}

// Absolute returns the folders of a search path except those, such as "." and "", that depend on the
// working directory. That may be anybody's project.
func Absolute(list string) []string {
	return slices.DeleteFunc(filepath.SplitList(list), func(folder string) bool { return !filepath.IsAbs(folder) })
}

func (c Command) prepare(ctx context.Context) *exec.Cmd {
	cmd := exec.CommandContext(ctx, c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.WaitDelay = c.Dir, time.Second
	for _, variable := range append(os.Environ(), c.Env...) {
		if name, list, _ := strings.Cut(variable, "="); slices.Contains(searchPaths, strings.ToUpper(name)) {
			folders := Absolute(list)
			if len(folders) == 0 {
				continue // an empty list would mean the working directory too
			}
			variable = name + "=" + strings.Join(folders, string(filepath.ListSeparator))
		}
		cmd.Env = append(cmd.Env, variable)
	}
	return cmd
}

func (c Command) lateness() error { return fmt.Errorf("%s %w in %s", c.Args[0], ErrLate, c.Limit) }

type capped []byte

func (c *capped) Write(p []byte) (int, error) {
	*c = append(*c, p[:min(len(p), MaxOutput-len(*c))]...)
	return len(p), nil
}
