package models

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/natefinch/atomic"

	"darn/models/internal/fetch"
	"darn/models/internal/llama"
	"darn/models/internal/safetensors"
)

// Progress hears how many bytes of a step are done. A step of unknown length has a total of zero.
type Progress = fetch.Progress

// Status says where the runtime and the backbone belong, and whether they are there.
type Status struct {
	Runtime, Backbone       string
	HasRuntime, HasBackbone bool
}

// Ready reports whether the model can run with no download.
func (s Status) Ready() bool { return s.HasRuntime && s.HasBackbone }

// Installed looks in the cache. It reads no file, so it is quick.
func Installed() (Status, error) {
	c, err := openCache()
	if err != nil {
		return Status{}, err
	}
	library, _ := c.library()
	return Status{library, c.checkpoint(), exists(library), exists(c.body() + sealSuffix)}, nil
}

// Setup fetches and builds whatever is missing or damaged. Processes that call it at once take turns.
func Setup(ctx context.Context, progress Progress) error {
	c, err := openCache()
	if err != nil {
		return err
	}
	unlock, err := c.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	if err := os.MkdirAll(c.graphs(), 0o755); err != nil {
		return err
	}
	if err := c.installRuntime(ctx, progress); err != nil {
		return err
	}
	for _, f := range backbone.files {
		if path := filepath.Join(c.checkpoint(), f.Name); f.Verify(path) != nil {
			if err := fetch.FromHub(ctx, backbone.repository, backbone.revision, f, path, progress); err != nil {
				return err
			}
		}
	}
	if intact(c.body()) && intact(filepath.Join(c.graphs(), llama.OutputFile)) {
		return nil
	}
	progress("building the graph", 0, 0)
	defer debug.FreeOSMemory()
	return c.installGraphs(ctx)
}

// installGraphs keeps the fastest recipe that gives the right numbers on this processor.
func (c cache) installGraphs(ctx context.Context) error {
	if err := os.RemoveAll(c.body() + sealSuffix); err != nil {
		return err
	}
	var drift float64
	for _, recipe := range llama.Recipes {
		err := c.build(recipe)
		if err == nil {
			drift, err = c.drift(ctx)
		}
		if err != nil {
			return err
		}
		if !(drift <= maxDrift) { // NaN fails too
			continue
		}
		if err := seal(filepath.Join(c.graphs(), llama.OutputFile)); err != nil {
			return err
		}
		return seal(c.body())
	}
	return fmt.Errorf("the model gives wrong numbers on this processor (log-probabilities off by %.2f); use --no-model", drift)
}

func (c cache) build(recipe llama.Recipe) error {
	config, err := llama.ReadConfig(filepath.Join(c.checkpoint(), llama.ConfigFile))
	if err != nil {
		return err
	}
	weights, err := safetensors.Open(filepath.Join(c.checkpoint(), llama.WeightsFile))
	if err != nil {
		return err
	}
	defer weights.Close()
	output, err := llama.Output(config, weights, recipe)
	if err != nil {
		return err
	}
	if err := atomic.WriteFile(filepath.Join(c.graphs(), llama.OutputFile), bytes.NewReader(output)); err != nil {
		return err
	}
	body, err := llama.Body(config, weights, recipe, backbone.stateLayer)
	if err != nil {
		return err
	}
	return atomic.WriteFile(c.body(), bytes.NewReader(body))
}
