package tracing

import (
	"context"
	"time"

	"darn/analysis/internal/process"
)

const buildLimit = time.Minute

// Build runs a compiler in a folder, and fails with a *BuildError if it refuses the program.
func Build(ctx context.Context, args []string, dir, scratch string) error {
	env := []string{"LC_ALL=C.UTF-8", "LANGUAGE=en", "TMPDIR=" + scratch}
	output, built, err := process.Command{Args: args, Dir: dir, Env: env, Limit: buildLimit}.Run(ctx)
	if err == nil && !built {
		return &BuildError{Output: output}
	}
	return err
}
