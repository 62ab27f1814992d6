package testrun

import (
	"context"
	_ "embed"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"darn/analysis"
	"darn/analysis/internal/process"
	"darn/analysis/syntax"
	"darn/analysis/testrun/internal/cell"
)

const buildLimit = 20 * time.Second

//go:embed warm.py
var warmPython []byte

// room is a scratch copy in which one worker builds and runs.
type room struct {
	*cell.Cell
	recipe
	warm *cell.Resident
}

func (r recipe) open() (*room, error) {
	c, err := cell.New(r.limits, append(slices.Clip(r.env), "PYTHONDONTWRITEBYTECODE=1")...)
	if err != nil {
		return nil, err
	}
	if err := r.project.copyTo(c.Work); err != nil {
		c.Close()
		return nil, err
	}
	return &room{Cell: c, recipe: r}, nil
}

func (r *room) close() {
	r.cool()
	r.Close()
}

// warmUp does nothing where it cannot, since runs work without it.
func (r *room) warmUp() {
	const name = "darn-warm.py"
	if r.python != nil && r.Temp.WriteFile(name, warmPython, 0o600) == nil {
		r.warm, _ = r.Reside(slices.Concat(r.python, []string{filepath.Join(r.Temp.Name(), name)}, r.script))
	}
}

func (r *room) cool() {
	if r.warm != nil {
		r.warm.Close()
		r.warm = nil
	}
}

// install puts a text in place and builds it. If that fails, it returns what the compiler said.
func (r *room) install(ctx context.Context, text string) (said string, built bool, err error) {
	data := []byte(text)
	if syntax.ForPath(r.source) == syntax.Java {
		data = analysis.NewLines(text).Plain() // javac refuses a byte-order mark
	}
	// The file may be a link. Its time is set by hand, since the kernel's clock is too coarse for make.
	now := time.Now()
	if err := errors.Join(r.Work.RemoveAll(r.source), r.Work.MkdirAll(filepath.Dir(r.source), 0o700),
		r.Work.WriteFile(r.source, data, 0o700), r.Work.Chtimes(r.source, now, now)); err != nil || r.build == nil {
		return "", err == nil, err
	}
	args := r.build(r.Work.Name(), filepath.Join(r.Work.Name(), r.source))
	return process.Command{Args: args, Dir: r.buildIn, Env: []string{"LC_ALL=C.UTF-8", "LANGUAGE=en", "TMPDIR=" + r.Temp.Name()}, Limit: buildLimit}.Run(ctx)
}

func (r *room) execute(ctx context.Context, e example, limit time.Duration, env ...string) (cell.Result, error) {
	if r.warm != nil {
		result, err := r.warm.Run(ctx, e.input, limit)
		if !errors.Is(err, cell.ErrResidentGone) {
			return result, err
		}
		r.cool()
	}
	return r.Run(ctx, r.run, e.input, limit, env...)
}
