package compiler

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"darn/analysis"
	"darn/analysis/internal/process"
)

// helper is a compiler that is kept running, because starting it costs far more than a check.
//
// It first gives its version. Then it answers each line with a line, in the form that process.Dialogue takes.
// A request is fields in base64, with spaces between. An answer has, for each error, "LINE,COLUMN,PHASE,MESSAGE "
// with the message in base64 and the column in bytes from 1. Or it is "!" and why there is no verdict.
type helper struct {
	command process.Command // the script's path follows its arguments
	name    string
	script  []byte
	request func(path string, lines analysis.Lines, text string) []string

	version string
	turn    chan struct{} // full while a check has the helper
	running atomic.Pointer[process.Dialogue]
}

func (h *helper) Version() string { return h.version }

func (h *helper) Link(context.Context, string, string) ([]Error, error) { return nil, nil }

// Close does not wait for a check to finish.
func (h *helper) Close() {
	h.stop()
	h.turn <- struct{}{}
	h.stop() // one that was starting
	<-h.turn
}

func (h *helper) stop() {
	if running := h.running.Swap(nil); running != nil {
		running.Stop()
	}
}

func (h *helper) open() (_ Compiler, err error) {
	h.turn = make(chan struct{}, 1)
	if _, h.version, err = h.start(); err != nil {
		return nil, err
	}
	return h, nil
}

// start runs the helper away from the user's project, so that nothing there can be loaded into it.
// It cannot be cancelled, or Java would never get started while the user types.
func (h *helper) start() (running *process.Dialogue, version string, err error) {
	scratch, err := newScratch()
	if err != nil {
		return nil, "", err
	}
	defer os.RemoveAll(scratch) // the script has been read once the version is printed
	script := filepath.Join(scratch, h.name)
	if err := os.WriteFile(script, h.script, 0o600); err != nil {
		return nil, "", scratchTrouble(err)
	}
	command := h.command
	command.Args, command.Limit = append(slices.Clip(command.Args), script), timeLimit
	command.Dir = filepath.VolumeName(scratch) + string(filepath.Separator)
	if running, version, err = command.Converse(); err != nil {
		return nil, "", fmt.Errorf("%w; check that it is installed whole, and not too old", err)
	}
	h.running.Store(running)
	return running, version, nil
}

func (h *helper) Check(ctx context.Context, path string, texts []string) ([]Report, error) {
	reports := make([]Report, len(texts))
	for i, text := range texts {
		lines := analysis.NewLines(text)
		fields := h.request(path, lines, text)
		for j, field := range fields {
			fields[j] = base64.StdEncoding.EncodeToString([]byte(field))
		}
		answer, err := h.ask(ctx, strings.Join(fields, " "))
		if err != nil {
			return nil, err
		}
		if reports[i].Errors, err = parseAnswer(answer, lines); err != nil {
			return nil, fmt.Errorf("%s %w", h.command.Args[0], err)
		}
	}
	return reports, nil
}

func parseAnswer(answer string, lines analysis.Lines) (errs []Error, err error) {
	if why, failed := strings.CutPrefix(answer, "!"); failed {
		return nil, fmt.Errorf("could not check the program: %s", why)
	}
	for entry := range strings.FieldsSeq(answer) {
		var e Error
		var line, column int
		_, scanErr := fmt.Sscanf(entry, "%d,%d,%d,%s", &line, &column, &e.Phase, &e.Message)
		message, err := base64.StdEncoding.DecodeString(e.Message)
		if scanErr != nil || err != nil || e.Phase > Linking {
			return nil, fmt.Errorf("gave an answer that darn cannot read: %.40q", entry)
		}
		e.At, e.Message = offset(lines, line, column), string(message)
		errs = append(errs, e)
	}
	return errs, nil
}

// ask returns as soon as it is cancelled, but lets a check that has begun finish, since that is cheaper than a restart.
func (h *helper) ask(ctx context.Context, request string) (string, error) {
	select {
	case h.turn <- struct{}{}:
	case <-ctx.Done():
		return "", ctx.Err()
	}
	var answer string
	done := make(chan error, 1)
	go func() {
		var err error
		// A helper may have died since the last check, or of no fault of this one.
		if answer, err = h.try(ctx, request); errors.Is(err, process.ErrDied) {
			answer, err = h.try(ctx, request)
		}
		<-h.turn
		done <- err
	}()
	select {
	case err := <-done:
		return answer, err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (h *helper) try(ctx context.Context, request string) (answer string, err error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	running := h.running.Load()
	if running == nil {
		if running, _, err = h.start(); err != nil {
			return "", err
		}
	}
	if answer, err = running.Ask(request); err != nil || strings.HasPrefix(answer, "!") {
		h.stop()
	}
	return answer, err
}
