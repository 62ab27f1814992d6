package toolchain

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

// Script is a program that darn embeds, and writes to a scratch file to run it.
type Script struct {
	Name string
	Text []byte
}

// Helper describes a compiler that is kept running, because starting it costs far more than a check.
//
// It first gives its version. Then it answers each line with a line, in the form that process.Dialogue takes.
// A request is fields in base64, with spaces between. An answer has, for each error, "LINE,COLUMN,PHASE,MESSAGE "
// with the message in base64 and the column in bytes from 1. Or it is "!" and why there is no verdict.
// A comma and Error.Known may follow a message, in base64 too: a line for each name, with tabs between its fields.
// A "?" comes before an error that is doubtful.
type Helper struct {
	Command process.Command // the script's path follows its arguments
	Script  Script
	Beside  []Script // what the script may load as it starts
	// Request returns the fields that ask a helper of some version for a check of one text.
	Request func(path string, lines analysis.Lines, text, version string) []string
	// Amend, if not nil, completes the helper's answer with what it could not see in the request.
	Amend func(errs []Error, path, text, version string) []Error
	// Gap, if not nil, says what a check has left out, given its doubtful errors.
	Gap func(path string, lines analysis.Lines, doubtful []Error) Gap
}

// helper is a Helper that has been started.
type helper struct {
	Helper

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
	h.stop() // in case a check was just starting one
	<-h.turn
}

func (h *helper) stop() {
	if running := h.running.Swap(nil); running != nil {
		running.Stop()
	}
}

// Start runs the helper, and waits for its version.
func (h Helper) Start() (Compiler, error) {
	started := &helper{Helper: h, turn: make(chan struct{}, 1)}
	_, version, err := started.start()
	if err != nil {
		return nil, err
	}
	started.version = version
	return started, nil
}

// start runs the helper away from the user's project, so that nothing there can be loaded into it.
// It cannot be cancelled, or Java would never get started while the user types.
func (h *helper) start() (running *process.Dialogue, version string, err error) {
	scratch, err := NewScratch()
	if err != nil {
		return nil, "", err
	}
	defer os.RemoveAll(scratch) // the script has been read once the version is printed
	for _, s := range append([]Script{h.Script}, h.Beside...) {
		if err := os.WriteFile(filepath.Join(scratch, s.Name), s.Text, 0o600); err != nil {
			return nil, "", ScratchTrouble(err)
		}
	}
	script := filepath.Join(scratch, h.Script.Name)
	command := h.Command
	command.Args = append(slices.Clip(command.Args), script)
	command.Limit = TimeLimit
	command.StartLimit = 5 * TimeLimit // Java compiles the helper as it starts
	command.Dir = filepath.VolumeName(scratch) + string(filepath.Separator)
	running, version, err = command.Converse()
	if errors.Is(err, process.ErrLate) {
		return nil, "", fmt.Errorf("%s took over %s to start; the computer may be busy, so try again",
			command.Args[0], command.StartLimit)
	}
	if err != nil {
		return nil, "", fmt.Errorf("%w; check that it is installed whole, and not too old", err)
	}
	h.running.Store(running)
	return running, version, nil
}

func (h *helper) Check(ctx context.Context, path string, texts []string) ([]Report, error) {
	reports := make([]Report, len(texts))
	for i, text := range texts {
		lines := analysis.NewLines(text)
		fields := h.Request(path, lines, text, h.version)
		for j, field := range fields {
			fields[j] = base64.StdEncoding.EncodeToString([]byte(field))
		}
		answer, err := h.ask(ctx, strings.Join(fields, " "))
		if err != nil {
			return nil, err
		}
		reports[i], err = parseAnswer(answer, lines)
		if err != nil {
			return nil, fmt.Errorf("%s %w", h.Command.Args[0], err)
		}
		if h.Amend != nil {
			reports[i].Errors = h.Amend(reports[i].Errors, path, text, h.version)
		}
		if h.Gap != nil && len(reports[i].Doubtful) > 0 {
			reports[i].Gap = h.Gap(path, lines, reports[i].Doubtful)
		}
	}
	return reports, nil
}

func parseAnswer(answer string, lines analysis.Lines) (report Report, err error) {
	if why, failed := strings.CutPrefix(answer, "!"); failed {
		return Report{}, fmt.Errorf("could not check the program: %s", why)
	}
	for entry := range strings.FieldsSeq(answer) {
		entry, isDoubtful := strings.CutPrefix(entry, "?")
		var e Error
		var line, column int
		_, scanErr := fmt.Sscanf(entry, "%d,%d,%d,%s", &line, &column, &e.Phase, &e.Message)
		encodedMessage, encodedNames, _ := strings.Cut(e.Message, ",")
		message, messageErr := base64.StdEncoding.DecodeString(encodedMessage)
		names, namesErr := base64.StdEncoding.DecodeString(encodedNames)
		if errors.Join(scanErr, messageErr, namesErr) != nil || e.Phase > Linking {
			return Report{}, fmt.Errorf("gave an answer that darn cannot read: %.40q", entry)
		}
		e.At, e.Message = Offset(lines, line, column), string(message)
		e.Known = parseNames(string(names))
		if isDoubtful {
			report.Doubtful = append(report.Doubtful, e)
		} else {
			report.Errors = append(report.Errors, e)
		}
	}
	return report, nil
}

func parseNames(lines string) (names []Declared) {
	for line := range strings.SplitSeq(lines, "\n") {
		if f := strings.Split(line, "\t"); len(f) >= 4 {
			name := Declared{Kind: f[0], Name: f[1], Type: f[2], Static: f[3] == "true", Parameters: f[4:]}
			names = append(names, name)
		}
	}
	return names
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
		// A helper may have died since the last check, or through no fault of this check.
		answer, err = h.try(ctx, request)
		if errors.Is(err, process.ErrDied) {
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
		running, _, err = h.start()
		if err != nil {
			return "", err
		}
	}
	answer, err = running.Ask(request)
	if err != nil || strings.HasPrefix(answer, "!") {
		h.stop()
	}
	return answer, err
}
