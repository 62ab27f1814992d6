package testrun

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"darn/analysis"
	"darn/analysis/internal/frameworks"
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
	serving
}

func (r recipe) open() (*workspace, error) {
	// Any command may start Python, which would take one candidate's bytecode for the next's.
	box, err := sandbox.New(r.limits, append(slices.Clip(r.Env), "PYTHONDONTWRITEBYTECODE=1")...)
	if err != nil {
		return nil, err
	}
	w := &workspace{Sandbox: box, recipe: r}
	err = r.project.copyTo(box.Work)
	if slices.ContainsFunc(r.project.files, frameworks.UsesGradle) {
		env, homeErr := frameworks.GradleHome(box.Temp)
		box.Setenv(env...)
		err = errors.Join(err, homeErr)
	}
	for path, text := range r.unsaved {
		err = errors.Join(err, w.writeSource(path, text))
	}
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
	if w.recipe.spares.keep(w) {
		return
	}
	w.stopResident()
	w.Close()
}

// tempPath returns the absolute path of a file in the workspace's temporary folder.
func (w *workspace) tempPath(name string) string { return filepath.Join(w.Temp.Name(), name) }

// install puts a text in place and builds it. If that fails, it returns the compiler's output.
func (w *workspace) install(ctx context.Context, text string) (output string, built bool, err error) {
	if err := errors.Join(w.tidy(), w.writeSource(w.recipe.source, text)); err != nil {
		return "", false, err
	}
	if w.recipe.Build == nil {
		return "", true, nil
	}
	output, built, err = w.buildInServer(ctx)
	if !errors.Is(err, sandbox.ErrDeclined) {
		return output, built, err
	}
	output, built, err = w.compile(ctx)
	if built && w.recipe.builder() != nil && !w.isProven { // the server refused what the compiler takes
		w.stopResident()
	}
	return output, built, err
}

func (w *workspace) compile(ctx context.Context) (output string, built bool, err error) {
	compile := func(args []string) (string, bool, error) {
		env := []string{"LC_ALL=C.UTF-8", "LANGUAGE=en", "TMPDIR=" + w.Temp.Name()}
		return process.Command{Args: args, Dir: w.recipe.buildIn, Env: env, Limit: buildLimit}.Run(ctx)
	}
	args := w.recipe.Build(w.Work.Name())
	if w.recipe.Hasten != nil {
		return w.recipe.Hasten(ctx, w.Work.Name(), args, compile)
	}
	return compile(args)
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

// execute runs what is installed on one example, in the fork server if that can.
func (w *workspace) execute(
	ctx context.Context, e example, limit sandbox.TimeLimit, env ...string,
) (sandbox.Result, error) {
	if !w.isWanted || e.instead != nil && e.instead.served == nil {
		return w.executeAlone(ctx, e, w.withStartUp(limit), env...)
	}
	if err := w.furnish(e); err != nil {
		return sandbox.Result{}, err
	}
	result, err := w.runInServer(ctx, w.serverArguments(e), e.input, limit, env)
	if errors.Is(err, sandbox.ErrDeclined) {
		return w.executeAlone(ctx, e, w.withStartUp(limit), env...)
	}
	return result, err
}

// withStartUp lengthens a limit that may be scaled to a server's runs, for a run that is made without the server.
func (w *workspace) withStartUp(limit sandbox.TimeLimit) sandbox.TimeLimit {
	if builder := w.recipe.builder(); builder != nil && w.wasStarted {
		limit.Busy += builder.StartUp
		limit.Waiting += builder.StartUp
	}
	return limit
}

// executeAlone runs what is installed on one example, in a process of its own.
func (w *workspace) executeAlone(
	ctx context.Context, e example, limit sandbox.TimeLimit, env ...string,
) (sandbox.Result, error) {
	if err := w.furnish(e); err != nil {
		return sandbox.Result{}, err
	}
	command := slices.Concat(w.recipe.Run, e.args)
	if e.instead != nil {
		command = sandbox.Shell(e.instead.text)
	}
	if e.call != nil {
		command = slices.Concat(w.recipe.ForkServer.Interpreter, w.serverArguments(e))
	}
	return w.Run(ctx, command, e.input, limit, env...)
}

// serverArguments returns what the fork server's interpreter would be given for an example.
func (w *workspace) serverArguments(e example) []string {
	usual := w.recipe.ForkServer.Arguments
	if e.instead != nil {
		return e.instead.served
	}
	if e.call != nil {
		return slices.Concat([]string{w.tempPath(w.recipe.doctests.Caller.Name)}, usual)
	}
	return slices.Concat(usual, e.args)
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
