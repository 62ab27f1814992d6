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
		Device: i.Device, Threads: i.Threads, Memory: i.MemoryMB << 20, Idle: time.Duration(i.IdleSeconds) * time.Second,
		PatchModel: i.PatchModel, Runtime: i.Runtime,
	}
}

// Setup fetches and builds whatever the model needs under these settings.
func Setup(ctx context.Context, i settings.Inference, progress models.Progress) error {
	if err := i.Validate(); err != nil {
		return err
	}
	return ModelOptions(i).Setup(ctx, progress)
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

// backbone fails with models.ErrNotInstalled until the caller has run Setup.
func (p *Program) backbone() (*models.Model, error) {
	if !p.useModel {
		return nil, ErrModelOff
	}
	e, options := p.engine, ModelOptions(p.Inference)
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
		go e.model.Close() // which waits for the request in hand
	}
	e.model, e.modelOptions = m, options
	return m, nil
}
