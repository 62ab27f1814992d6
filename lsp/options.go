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

// options are the editor's settings.
type options struct{ settings.Editor }

type milliseconds uint32

func (ms milliseconds) duration() time.Duration { return time.Duration(ms) * time.Millisecond }

func (o options) delay() time.Duration { return milliseconds(o.DelayMs).duration() }

func (o options) patchBudget() time.Duration {
	return milliseconds(o.PatchBudgetMs).duration()
}

var defaultOptions = options{settings.DefaultEditor()}

// read takes the options that are given, either bare or under "darn", and leaves o alone on an error.
func (o *options) read(raw protocol.LSPAny) error {
	if len(raw) == 0 || raw[0] != '{' { // Lua's empty table arrives as an array
		return nil
	}
	updated := *o
	nested := struct{ Darn *options }{&updated}
	if err := errors.Join(json.Unmarshal(raw, &updated), json.Unmarshal(raw, &nested), updated.Validate()); err != nil {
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
