// Package lab measures the backbone on each device: its speed, its agreement with the processor, and where the runtime
// places its operators. It knows nothing of programs, and only darn-lab imports it.
package lab

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"darn/models"
	"darn/models/internal/host"
	"darn/models/internal/llama"
	"darn/models/internal/random"
	"darn/models/internal/worker"
)

// shapes is the backbone's configuration, for weights that are made up.
//
//go:embed shapes.json
var shapes []byte

// Randomise writes seeded random weights for the config.json in a folder.
func Randomise(folder string) error {
	config, err := os.ReadFile(filepath.Join(folder, llama.ConfigFile))
	if err != nil {
		return err
	}
	return random.Write(folder, config)
}

// Trial says what to measure.
type Trial struct {
	Devices []string // beside the processor
	Runtime string
	Threads int
	Random  bool // weights, so that no download is needed
	Profile bool // which slows a run, so it is done apart
}

// Result has speeds in tokens a second.
type Result struct {
	Device, Weights string
	Failure         string  `json:",omitempty"`
	Load            float64 // in seconds, with the graphs built
	Body, Prompt    float64 // of 300 tokens, without the output layer and with it
	Single          float64 // for 128 tokens, one at a time
	Search          float64 // in steps of 16
	Drift           float64 // from the processor's log-probabilities
	// Milliseconds holds the time in each provider's operators, by graph.
	Milliseconds map[string]float64 `json:",omitempty"`
}

// Run writes a line of JSON for each device.
func (t Trial) Run(ctx context.Context, out io.Writer) error {
	scratch, err := os.MkdirTemp("", "darn-lab-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	installed, err := models.Options{Runtime: t.Runtime}.Installed()
	weights := models.Backbone()
	config := host.Config{
		Setup:    worker.Setup{Folder: installed.Backbone, Threads: t.Threads},
		Runtime:  installed.Runtime,
		Probe:    host.Probe{IDs: host.RandomTokens(64)},
		GraphsOf: func(r llama.Recipe) string { return filepath.Join(scratch, string(r)) },
	}
	if t.Random {
		weights = "random"
		config.Folder = filepath.Join(scratch, "random")
		err = random.Write(config.Folder, shapes)
	}
	if err != nil {
		return err
	}
	reference := config.Probe
	for _, config.Device = range slices.Concat([]string{worker.CPU}, t.Devices) {
		if !worker.Known(config.Device) {
			return fmt.Errorf("there is no device %q", config.Device)
		}
		r, err := measure(ctx, config, &reference)
		if err == nil && t.Profile {
			r.Milliseconds, err = profile(ctx, config, scratch)
		}
		r.Device = config.Device
		r.Weights = weights
		if err != nil {
			r.Failure = err.Error()
		}
		if err := json.NewEncoder(out).Encode(r); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// measure times one device. If the reference has no log-probabilities yet, this device's become the reference.
func measure(ctx context.Context, config host.Config, reference *host.Probe) (r Result, err error) {
	h := host.New(config)
	defer h.Close()
	var readings []worker.Reading
	seconds := func(request worker.Request) float64 {
		start := time.Now()
		if err == nil {
			readings, err = host.Ask[[]worker.Reading](ctx, h, "Read", request)
		}
		return time.Since(start).Seconds()
	}
	seconds(worker.Request{Tree: worker.Tree{Branches: [][]int32{reference.IDs}}})
	if err != nil {
		return r, err
	}
	for _, step := range readings[0].Steps[len(reference.LogProbs):] {
		reference.LogProbs = append(reference.LogProbs, float64(step.LogProb))
	}
	r.Drift = reference.Drift(readings[0].Steps)
	h.Close()
	r.Load = seconds(worker.Request{})

	const prompt, singles, rounds = 300, 128, 5
	var body, whole, single []float64
	for range rounds {
		bodyOnly := worker.Request{Tree: worker.Tree{Prefix: host.RandomTokens(prompt)}, BodyOnly: true}
		body = append(body, prompt/seconds(bodyOnly))
		ids, total := host.RandomTokens(singles), 0.0
		whole = append(whole, prompt/seconds(worker.Request{Tree: worker.Tree{Prefix: host.RandomTokens(prompt)}}))
		for i := range ids {
			total += seconds(worker.Request{Tree: worker.Tree{Prefix: ids[:i+1]}})
		}
		single = append(single, singles/total)
	}
	if err != nil {
		return r, err
	}
	speed, err := h.Measure(ctx)
	r.Body, r.Prompt, r.Single = median(body), median(whole), median(single)
	r.Search = speed.Searching
	return r, err
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func profile(ctx context.Context, config host.Config, scratch string) (map[string]float64, error) {
	config.Profile = filepath.Join(scratch, "profile-"+config.Device)
	h := host.New(config)
	defer h.Close()
	if err := os.Mkdir(config.Profile, 0o755); err != nil {
		return nil, err
	}
	if _, err := h.Measure(ctx); err != nil {
		return nil, err
	}
	operators, err := h.Profile(ctx)
	times := map[string]float64{}
	for _, op := range operators {
		times[op.Graph+" "+op.Provider+" "+op.Name] += op.Took.Seconds() * 1000
	}
	return times, err
}
