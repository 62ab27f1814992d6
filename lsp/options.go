package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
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

// read takes the options that are given, either bare or under "darn". A bad one is skipped.
func (o *options) read(raw protocol.LSPAny) error {
	var bare, nested map[string]json.RawMessage
	_ = json.Unmarshal(raw, &bare) // Lua's empty table arrives as an array
	_ = json.Unmarshal(bare["darn"], &nested)
	var errs []error
	for _, given := range []map[string]json.RawMessage{bare, nested} {
		for _, key := range slices.Sorted(maps.Keys(given)) {
			errs = append(errs, o.set(key, given[key]))
		}
	}
	return errors.Join(errs...)
}

func (o *options) set(key string, value json.RawMessage) error {
	updated := *o
	one, err := json.Marshal(map[string]json.RawMessage{key: value})
	if err == nil && json.Unmarshal(one, &updated) != nil {
		err = fmt.Errorf("it cannot be %.40s", value)
	}
	err = cmp.Or(err, updated.Validate())
	switch {
	case err == nil:
		*o = updated
		return nil
	case strings.EqualFold(key, "trust"):
		o.Trust = "restricted"
		return fmt.Errorf("darn runs no compiler until its setting %s is mended: %w", key, err)
	}
	return fmt.Errorf("darn ignores its setting %s: %w", key, err)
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
	s.warnOnce(err)
	return nil
}
