package engines

import (
	"context"
	"errors"
	"time"

	"darn/engines/settings"
	"darn/models"
)

// ErrModelOff says that the settings forbid the backbone.
var ErrModelOff = errors.New("the model is switched off, by --no-model or a setting")

// UsesModel reports whether the settings allow the backbone.
func (p *Program) UsesModel() bool { return p.useModel }

// ModelOptions returns the options of package models that settings stand for.
func ModelOptions(i settings.Inference) models.Options {
	return models.Options{
		Device:     i.Device,
		Threads:    i.Threads,
		Memory:     i.MemoryMB << 20,
		Idle:       time.Duration(i.IdleSeconds) * time.Second,
		PatchModel: i.PatchModel,
		Runtime:    i.Runtime,
	}
}

// Setup fetches and builds whatever the model needs under these settings.
func Setup(ctx context.Context, i settings.Inference, progress models.Progress) error {
	if err := i.Validate(); err != nil {
		return err
	}
	return ModelOptions(i).Setup(ctx, progress)
}

// An Installer sets the model up when it is first needed, usually by calling Setup. It may be nil.
type Installer func(context.Context) error

// WithModel runs work that needs the model. If the model is not set up, it installs it and runs the work again.
func WithModel[T any](ctx context.Context, install Installer, work func() (T, error)) (T, error) {
	result, err := work()
	if install == nil || !errors.Is(err, models.ErrNotInstalled) {
		return result, err
	}
	if err := install(ctx); err != nil {
		return result, err
	}
	return work()
}

// modelTrouble returns an error of the model's unless the user caused it, by switching the model off or cancelling.
func modelTrouble(ctx context.Context, err error) error {
	if errors.Is(err, ErrModelOff) || ctx.Err() != nil {
		return nil
	}
	return err
}

// Device names what the model last ran on, and is empty until it has run.
func (e *Engine) Device() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.model == nil {
		return ""
	}
	return e.model.Device()
}

// backbone returns the model. It fails with models.ErrNotInstalled until the caller has run Setup.
func (p *Program) backbone() (*models.Model, error) {
	if !p.useModel {
		return nil, ErrModelOff
	}
	e := p.engine
	options := ModelOptions(p.Inference)
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.model != nil && e.modelOptions == options {
		return e.model, nil
	}
	m, err := options.Open(e.Notify)
	if err != nil {
		return nil, err
	}
	if e.model != nil {
		// Close kills the old model's process, even in the middle of a request. The lock is not held while it ends.
		go e.model.Close()
	}
	e.model = m
	e.modelOptions = options
	return m, nil
}
