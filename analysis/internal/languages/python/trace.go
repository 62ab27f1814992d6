package python

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"darn/analysis/crash"
	"darn/analysis/internal/toolchain"
	"darn/analysis/internal/tracing"
)

//go:embed tracer/*.py
var tracerFiles embed.FS

// trace runs the program under tracer/darn_start.py, which leaves a report beside itself if something goes wrong.
// Python finds a syntax error only as it starts, so it is Explain that fails for a program that does not build.
func trace(_ context.Context, p tracing.Program, scratch string) (*tracing.Traced, error) {
	folder := filepath.Join(scratch, "tracer")
	err := os.CopyFS(scratch, tracerFiles)
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, "program.txt"), []byte(p.Sources[0].Text), 0o600)
	}
	if err != nil {
		return nil, toolchain.ScratchTrouble(err)
	}
	start := []string{filepath.Join(folder, "darn_start.py"), p.Sources[0].Path}
	return &tracing.Traced{
		Launch: tracing.Launch{Args: slices.Concat(p.Command, start)},
		Explain: func(_ context.Context, ended tracing.Ended, _ tracing.Rerun) (*crash.Crash, error) {
			return takeReport(filepath.Join(folder, "report.json"), ended)
		},
	}, nil
}

// takeReport reads a run's report, and removes it, so that it is not taken for the next run's.
func takeReport(path string, ended tracing.Ended) (*crash.Crash, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err := errors.Join(err, os.Remove(path)); err != nil {
		return nil, err
	}
	var report struct {
		crash.Crash
		Unbuilt     string // the syntax error
		Interrupted bool
	}
	isWhole := json.Unmarshal(data, &report) == nil
	// A program may catch the interrupt as its way to finish.
	finishedWell := report.Interrupted && ended.Status == 0
	switch {
	case !isWhole || finishedWell:
		return nil, nil
	case report.Unbuilt != "":
		return nil, &tracing.BuildError{Output: report.Unbuilt}
	}
	return &report.Crash, nil
}
