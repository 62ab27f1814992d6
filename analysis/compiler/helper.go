package compiler

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"darn/analysis"
	"darn/analysis/internal/process"
)

// helper is a compiler that is kept running, because starting it costs far more than a check.
//
// It first prints its version. Then it answers each line with a line. A request is fields in base64, with
// spaces between. An answer has, for each error, "LINE,COLUMN,PHASE,MESSAGE " with the message in base64 and
// the column in bytes from 1.
type helper struct {
	args    []string // the script's path follows them
	name    string
	script  []byte
	request func(path string, lines analysis.Lines, text string) []string

	mu      sync.Mutex
	running *process.Dialogue
	version string
}

func (h *helper) Version() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.version
}

func (h *helper) Link(context.Context, string, string) ([]Error, error) { return nil, nil }

func (h *helper) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.stop()
}

func (h *helper) stop() {
	if h.running != nil {
		h.running.Stop()
		h.running = nil
	}
}

// start runs the helper away from the user's project, so that nothing there can be loaded into it.
func (h *helper) start() error {
	scratch, err := os.MkdirTemp("", "darn-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch) // the script has been read once the version is printed
	script := filepath.Join(scratch, h.name)
	if err := os.WriteFile(script, h.script, 0o600); err != nil {
		return err
	}
	root := filepath.VolumeName(scratch) + string(filepath.Separator)
	command := process.Command{Args: append(h.args[:len(h.args):len(h.args)], script), Dir: root, Limit: timeLimit}
	if h.running, h.version, err = command.Converse(); err != nil {
		return fmt.Errorf("%w; check that it is installed whole, and not too old", err)
	}
	return nil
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
		for entry := range strings.FieldsSeq(answer) {
			var e Error
			var line, column int
			_, scanErr := fmt.Sscanf(entry, "%d,%d,%d,%s", &line, &column, &e.Phase, &e.Message)
			message, err := base64.StdEncoding.DecodeString(e.Message)
			if err := errors.Join(scanErr, err); err != nil {
				return nil, fmt.Errorf("%s gave an answer that darn cannot read: %w", h.args[0], err)
			}
			e.At, e.Message = offset(lines, line, column), string(message)
			reports[i].Errors = append(reports[i].Errors, e)
		}
	}
	return reports, nil
}

// ask lets a check that has begun finish, since that is cheaper than a restart. A helper that has died since
// the last check is replaced.
func (h *helper) ask(ctx context.Context, request string) (answer string, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return "", err
	}
	if h.running == nil || h.running.Ended() {
		if err := h.start(); err != nil {
			return "", err
		}
	}
	if answer, err = h.running.Ask(request); err != nil {
		h.stop()
	}
	return answer, err
}
