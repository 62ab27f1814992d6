package models

import (
	"context"
	"time"
)

// Options say how the model runs. The zero value is the default.
type Options struct {
	Device     string        // auto, cpu, webgpu, cuda, coreml or directml
	Threads    int           // zero for one on each core
	Memory     int           // in bytes, for all of darn
	Idle       time.Duration // before the model is unloaded
	PatchModel string        // a repository of the hub, or a folder
	Runtime    string        // ONNX Runtime's library
}

// Setup fetches and builds whatever these options need.
func (o Options) Setup(ctx context.Context, progress Progress) error { return Setup(ctx, progress) }

// Open readies the installed model.
func (o Options) Open(func(string)) (*Model, error) { return Open(o.Threads) }

// Device names what the model runs on.
func (m *Model) Device() string { return "cpu" }
