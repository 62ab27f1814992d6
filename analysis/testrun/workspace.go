package testrun

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"darn/analysis"
	"darn/analysis/internal/process"
	"darn/analysis/internal/sandbox"
)

const buildLimit = time.Minute

// workspace is a scratch copy in which one worker builds and runs.
type workspace struct {
	*sandbox.Sandbox
	recipe    recipe
	resident  *sandbox.Resident // a fork server or a harness, if one is running
	installed []string          // the names in the working directory before an example ran; nil if none has
}

func (r recipe) open() (*workspace, error) {
	// Any command may start Python, which would take one candidate's bytecode for the next's.
	box, err := sandbox.New(r.limits, append(slices.Clip(r.Env), "PYTHONDONTWRITEBYTECODE=1")...)
	if err != nil {
		return nil, err
	}
	w := &workspace{Sandbox: box, recipe: r}
	err = r.project.copyTo(box.Work)
	for _, source := range r.sources {
		err = errors.Join(err, w.writeSource(filepath.Base(source.Path), source.File.Text))
	}
	if r.doctests != nil {
		err = errors.Join(err, w.Temp.WriteFile(r.doctests.Caller.Name, r.doctests.Caller.Text, 0o600))
	}
	if err != nil {
		box.Close()
		return nil, err
	}
	return w, nil
}

func (w *workspace) close() {
	w.stopResident()
	w.Close()
}

// tempPath returns the absolute path of a file in the workspace's temporary folder.
func (w *workspace) tempPath(name string) string { return filepath.Join(w.Temp.Name(), name) }

// startForkServer ignores a failure, since runs work without the server.
func (w *workspace) startForkServer() {
	server := w.recipe.ForkServer
	if err := w.Temp.WriteFile(server.Script.Name, server.Script.Text, 0o600); err != nil {
		return
	}
	script := []string{w.tempPath(server.Script.Name)}
	w.resident, _ = w.Reside(slices.Concat(server.Interpreter, script))
}

func (w *workspace) stopResident() {
	if w.resident != nil {
		w.resident.Close()
		w.resident = nil
	}
}

// install puts a text in place and builds it. If that fails, it returns the compiler's output.
func (w *workspace) install(ctx context.Context, text string) (output string, built bool, err error) {
	if err := errors.Join(w.tidy(), w.writeSource(w.recipe.source, text)); err != nil {
		return "", false, err
	}
	if w.recipe.Build == nil {
		return "", true, nil
	}
	return process.Command{
		Args:  w.recipe.Build(w.Work.Name()),
		Dir:   w.recipe.buildIn,
		Env:   []string{"LC_ALL=C.UTF-8", "LANGUAGE=en", "TMPDIR=" + w.Temp.Name()},
		Limit: buildLimit,
	}.Run(ctx)
}

func (w *workspace) writeSource(path, text string) error {
	data := []byte(text)
	if w.recipe.plainSource {
		data = analysis.NewLines(text).Plain()
	}
	now := time.Now()
	return errors.Join(
		w.Work.RemoveAll(path), // it may be a link
		w.Work.MkdirAll(filepath.Dir(path), 0o700),
		w.Work.WriteFile(path, data, 0o700),
		w.Work.Chtimes(path, now, now), // the kernel's own clock is too coarse for make
	)
}

// execute runs what is installed on one example.
func (w *workspace) execute(
	ctx context.Context, e example, limit sandbox.TimeLimit, env ...string,
) (sandbox.Result, error) {
	if err := w.furnish(e); err != nil {
		return sandbox.Result{}, err
	}
	command := slices.Concat(w.recipe.Run, e.args)
	var arguments []string // of a fork server's interpreter
	if server := w.recipe.ForkServer; e.call != nil {
		arguments = slices.Concat([]string{w.tempPath(w.recipe.doctests.Caller.Name)}, server.Arguments)
		command = slices.Concat(server.Interpreter, arguments)
	} else if server != nil {
		arguments = slices.Concat(server.Arguments, e.args)
	}
	if w.resident != nil {
		result, err := w.resident.Run(ctx, arguments, e.input, limit)
		if !errors.Is(err, sandbox.ErrResidentGone) {
			return result, err
		}
		w.stopResident()
	}
	return w.Run(ctx, command, e.input, limit, env...)
}

// furnish gives an example its files, and none that an earlier run left. A command keeps what it has built.
func (w *workspace) furnish(e example) error {
	if w.recipe.sources == nil {
		return nil
	}
	if err := w.tidy(); err != nil {
		return err
	}
	entries, err := fs.ReadDir(w.Work.FS(), ".")
	for _, entry := range entries {
		w.installed = append(w.installed, entry.Name())
	}
	return errors.Join(err, e.files.copyTo(w.Work))
}

// tidy removes what the last example brought or wrote.
func (w *workspace) tidy() error {
	if w.installed == nil {
		return nil
	}
	entries, err := fs.ReadDir(w.Work.FS(), ".")
	for _, entry := range entries {
		if !slices.Contains(w.installed, entry.Name()) {
			_ = w.Work.RemoveAll(entry.Name()) // a candidate may have locked it, which must not end the search
		}
	}
	w.installed = nil
	return err
}
