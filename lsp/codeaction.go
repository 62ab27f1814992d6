package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"darn/engines"
	"darn/engines/settings"
)

const (
	fixAll protocol.CodeActionKind = "source.fixAll.darn"
	// maxFindings bounds the work and the menu for a range that holds many.
	maxFindings = 3
	// grace is how long past the patch budget an explicit request waits.
	grace = 3 * time.Second
)

// CodeAction works from the range, since the client's diagnostics may be stale.
func (s *server) CodeAction(ctx context.Context, params *protocol.CodeActionParams) ([]protocol.CommandOrCodeAction, error) {
	actions := []protocol.CommandOrCodeAction{}
	d, only := s.current(params.TextDocument.URI), params.Context.Only
	if d == nil {
		return actions, nil
	}
	jsonrpc2.Async(ctx) // only now, so that the snapshot is the one that the client meant
	span := d.mapper.Span(params.Range)
	first, last := d.mapper.Lines.At(span.Start), d.mapper.Lines.At(max(span.Start, span.End-1))
	inRange := func(f engines.Finding) bool {
		return d.mapper.Lines.At(f.Span.Start) <= last && first <= d.mapper.Lines.At(f.Span.End)
	}
	var offers []offer
	var shown []engines.Finding // in range, and open to dismissal
	spared := d.waitsForSave() && params.Context.TriggerKind == protocol.CodeActionTriggerKindAutomatic
	if !spared && (len(only) == 0 || wanted(only, protocol.CodeActionKindQuickFix)) {
		explicit := params.Context.TriggerKind == protocol.CodeActionTriggerKindInvoked
		offers = s.fixes(ctx, d, inRange)
		marks, _ := d.marks.wait(ctx)
		for i, m := range marks {
			if t := (topic{engines.Suspicious, i}); inRange(m.Finding) && len(shown) < maxFindings {
				candidates, _ := s.offer(d, t).wait(ctx)
				offers, shown = append(offers, offersOf(candidates, m.Finding, t)...), append(shown, m.Finding)
			}
		}
		offers = append(offers, s.patches(ctx, d, first, inRange, explicit && len(offers) == 0)...)
		hints, _ := d.hints.peek()
		if i := slices.IndexFunc(hints, func(h engines.Suspect) bool { return inRange(h.Finding) }); i >= 0 {
			shown = append(shown, hints[i].Finding)
		}
	}
	if wanted(only, fixAll) {
		if _, err := d.program.wait(ctx); err == nil {
			candidates, _ := s.offer(d, allErrors).wait(ctx)
			offers = append(offers, offersOf(candidates, engines.Finding{}, allErrors)...)
		}
	}
	if err := cmp.Or(ctx.Err(), context.Cause(d.ctx)); err != nil {
		return nil, err
	}
	for i, o := range offers {
		// Two errors on one line can have the same fix.
		if slices.ContainsFunc(offers[:i], func(other offer) bool { return o.topic != allErrors && slices.Equal(other.Edits, o.Edits) }) {
			continue
		}
		action, err := s.action(d, o)
		if err != nil {
			return nil, err
		}
		actions = append(actions, action)
	}
	dismissals, err := s.dismissals(d, shown)
	return append(actions, dismissals...), err
}

// wanted reports whether a kind is among those asked for, or under one of them.
func wanted(only []protocol.CodeActionKind, kind protocol.CodeActionKind) bool {
	return slices.ContainsFunc(only, func(asked protocol.CodeActionKind) bool {
		return asked == protocol.CodeActionKindEmpty || strings.HasPrefix(string(kind)+".", string(asked)+".")
	})
}

// offer is a candidate with what it answers.
type offer struct {
	engines.Candidate
	finding engines.Finding
	topic   topic
	index   int // among the topic's candidates
}

func offersOf(candidates []engines.Candidate, f engines.Finding, t topic) []offer {
	offers := make([]offer, len(candidates))
	for i, c := range candidates {
		offers[i] = offer{c, f, t, i}
	}
	return offers
}

// fixes waits for the compiler alone. A task shows its own failure, which costs only its own actions.
func (s *server) fixes(ctx context.Context, d *snapshot, inRange func(engines.Finding) bool) (offers []offer) {
	program, err := d.program.wait(ctx)
	if err != nil {
		return nil
	}
	tackled := 0
	for i, f := range program.Errors() {
		if t := (topic{engines.Compile, i}); inRange(f) && tackled < maxFindings {
			candidates, _ := s.offer(d, t).wait(ctx)
			offers, tackled = append(offers, offersOf(candidates, f, t)...), tackled+1
		}
	}
	return offers
}

// patches serves the best-ranked hinted line in range. Only an explicit request waits for the model, and is
// also served at a first line that ranks high and has no hint.
func (s *server) patches(ctx context.Context, d *snapshot, first int, inRange func(engines.Finding) bool, explicit bool) []offer {
	patience, cancel := context.WithTimeout(ctx, d.options.patchBudget()+grace)
	defer cancel()
	suspects, _ := d.hints.peek()
	if program, _ := d.program.peek(); explicit && program != nil && program.Reveal().Logic == settings.Fix {
		suspects, _ = d.hints.wait(patience)
		if suspect, ok := s.suspectAt(patience, d, program, first); ok {
			suspects = append(slices.Clip(suspects), suspect)
		}
	}
	i := slices.IndexFunc(suspects, func(suspect engines.Suspect) bool { return inRange(suspect.Finding) })
	if i < 0 {
		return nil
	}
	t := topic{engines.Hint, suspects[i].Line.Number}
	work := s.offer(d, t)
	work.start()
	if explicit {
		if _, err := work.wait(patience); errors.Is(err, context.DeadlineExceeded) {
			s.showMessage(protocol.MessageTypeInfo, "darn is still writing patches for this line. Ask again in a moment.")
		}
	}
	candidates, _ := work.peek()
	return offersOf(candidates, suspects[i].Finding, t)
}

// action gives an offer the richest form that the client takes.
func (s *server) action(d *snapshot, o offer) (protocol.CommandOrCodeAction, error) {
	title := o.Title
	if o.Engine == engines.AlphaRepair {
		title += " (untested guess)"
	}
	if o.Checked == engines.ByParser {
		title += " (not compiled)"
	}
	data, err := json.Marshal(ticket{d.key, d.serial, o.topic, o.index})
	if !s.can.actionLiterals {
		return &protocol.Command{Title: title, Command: applyCommand, Arguments: []protocol.LSPAny{data}}, err
	}
	action := &protocol.CodeAction{Title: title, Kind: new(protocol.CodeActionKindQuickFix)}
	if o.topic == allErrors {
		action.Title, action.Kind = "Make the fixes that darn is sure of", new(fixAll)
	} else {
		action.Diagnostics = []protocol.Diagnostic{d.diagnostic(o.finding)}
	}
	if o.Preferred {
		action.IsPreferred = new(true)
	}
	if s.can.resolves {
		action.Data = data
	} else {
		action.Edit = s.workspaceEdit(d, o.Edits)
	}
	return action, err
}
