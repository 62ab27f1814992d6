package testrun

import (
	"context"
	"errors"
	"slices"

	"darn/analysis/internal/runner"
	"darn/analysis/internal/sandbox"
)

// A workspace's fork server only saves time. Whatever it fails to do is done without it.

// maxRestarts is how often a server that builds is started again, after a candidate has ended it.
const maxRestarts = 8

// savedServer, in the temporary folder, is the compiled script of a server that builds.
const savedServer = "darn-server"

// serving is what a workspace knows of its fork server.
type serving struct {
	wasStarted bool
	isWanted   bool // it is running, or may be started again
	isProven   bool // it has built something
	restarts   int
}

// builder returns nil unless the recipe has a fork server that also builds.
func (r recipe) builder() *runner.Builder {
	if r.ForkServer == nil {
		return nil
	}
	return r.ForkServer.Builder
}

// startForkServer does nothing if the server is running.
func (w *workspace) startForkServer() {
	server := w.recipe.ForkServer
	if w.resident != nil || w.Temp.WriteFile(server.Script.Name, server.Script.Text, 0o600) != nil {
		return
	}
	script := []string{w.tempPath(server.Script.Name)}
	if server.Builder != nil {
		script = append(script, w.tempPath(savedServer))
		if saved := w.recipe.spares.saved.Load(); saved != nil && w.Temp.WriteFile(savedServer, *saved, 0o600) == nil {
			script = server.Builder.FromSaved(w.tempPath(savedServer))
		}
	}
	w.resident, _ = w.Reside(slices.Concat(server.Interpreter, script))
	w.wasStarted = true
	w.isWanted = w.resident != nil
}

// startBuilder starts the fork server if it builds, since that costs little more than one run of the compiler.
func (w *workspace) startBuilder() {
	if w.recipe.builder() != nil {
		w.startForkServer()
	}
}

// stopResident ends the resident for good.
func (w *workspace) stopResident() {
	w.dropResident()
	w.isWanted = false
}

func (w *workspace) dropResident() {
	if w.resident != nil {
		w.resident.Close()
		w.resident = nil
	}
}

// revive starts a server again that has worked, and waits until it has printed whatever it does as it starts.
func (w *workspace) revive(ctx context.Context) {
	if w.resident != nil || !w.isWanted || !w.isProven || w.restarts == maxRestarts || ctx.Err() != nil {
		return
	}
	w.restarts++
	w.startForkServer()
	if w.resident == nil {
		return
	}
	if _, err := w.resident.Ask(ctx, "ready", buildLimit); err != nil {
		w.dropResident()
	}
}

// buildInServer returns sandbox.ErrDeclined if the compiler itself must be asked.
func (w *workspace) buildInServer(ctx context.Context) (output string, built bool, err error) {
	w.revive(ctx)
	builder := w.recipe.builder()
	if w.resident == nil || builder == nil {
		return "", false, sandbox.ErrDeclined
	}
	output, built, err = w.resident.Build(ctx, builder.Arguments(w.Work.Name()), buildLimit)
	if built && !w.isProven { // so nothing has run here yet that could have changed the file
		w.isProven = true
		if saved, missing := w.Temp.ReadFile(savedServer); missing == nil {
			w.recipe.spares.saved.Store(&saved)
		}
	}
	if errors.Is(err, sandbox.ErrResidentGone) {
		w.dropResident()
		return "", false, sandbox.ErrDeclined
	}
	if err == nil && !w.isProven { // the fault may be the server's
		return "", false, sandbox.ErrDeclined
	}
	return output, built, err
}

// runInServer returns sandbox.ErrDeclined if the run must be made without the server.
func (w *workspace) runInServer(
	ctx context.Context, arguments []string, input string, limit sandbox.TimeLimit, env []string,
) (sandbox.Result, error) {
	w.revive(ctx)
	if w.resident == nil {
		return sandbox.Result{}, sandbox.ErrDeclined
	}
	result, err := w.resident.Run(ctx, arguments, input, limit, env...)
	if errors.Is(err, sandbox.ErrResidentGone) {
		w.dropResident()
		return sandbox.Result{}, sandbox.ErrDeclined
	}
	return result, err
}

// executeAgain repeats a run that executeAlone made. It takes the server's word only if that is the same.
func (w *workspace) executeAgain(
	ctx context.Context, e example, limit sandbox.TimeLimit, first sandbox.Result,
) (sandbox.Result, error) {
	again, err := w.execute(ctx, e, limit)
	isSame := again.Status == first.Status && again.Stop == first.Stop && again.Output == first.Output
	if err != nil || isSame || w.resident == nil {
		return again, err
	}
	return w.executeAlone(ctx, e, limit)
}
