package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"go.lsp.dev/protocol"

	"darn/engines/settings"
)

// options are the editor's settings. docs/editors.md describes them.
type options struct {
	Errors      bool         `json:"errors"`
	Model       bool         `json:"model"`
	Delay       milliseconds `json:"delayMs"`
	PatchBudget milliseconds `json:"patchBudgetMs"`
	settings.Levels
}

type milliseconds uint32

func (ms milliseconds) duration() time.Duration { return time.Duration(ms) * time.Millisecond }

var defaultOptions = options{Errors: true, Model: true, Delay: 750, PatchBudget: 6000, Levels: settings.AllLevels()}

// read takes the options that are given, either bare or under "darn", and leaves o alone on an error.
func (o *options) read(raw protocol.LSPAny) error {
	if len(raw) == 0 || raw[0] != '{' { // Lua's empty table arrives as an array
		return nil
	}
	updated := *o
	nested := struct{ Darn *options }{&updated}
	if err := errors.Join(json.Unmarshal(raw, &updated), json.Unmarshal(raw, &nested)); err != nil {
		return fmt.Errorf("darn's settings are ignored: %w", err)
	}
	*o = updated
	return nil
}

func (s *server) DidChangeConfiguration(_ context.Context, params *protocol.DidChangeConfigurationParams) error {
	s.mu.Lock()
	old := s.options
	err := s.options.read(params.Settings)
	changed := s.options != old
	s.mu.Unlock()
	if changed {
		s.refresh()
	}
	s.complain(err)
	return nil
}
