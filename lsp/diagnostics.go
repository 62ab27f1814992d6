package lsp

import (
	"strings"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"darn/engines"
)

// settle lets a burst of keystrokes pass without starting a compiler for each.
const settle = 20 * time.Millisecond

var severities = map[engines.Kind]protocol.DiagnosticSeverity{
	engines.Compile: protocol.DiagnosticSeverityError,
	engines.Hint:    protocol.DiagnosticSeverityHint,
}

// diagnose publishes the compiler's findings at once, and the model's after a pause.
func (s *server) diagnose(d *snapshot) {
	show := func(findings []engines.Finding) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.publish(d, findings)
	}
	if !pause(d.ctx, settle) {
		return
	}
	program, err := d.program.wait(d.ctx)
	if err != nil {
		show(nil)
		return
	}
	findings := program.Errors()
	if d.options.Errors {
		show(findings)
	} else {
		show(nil) // another server shows them, and darn still has the fixes
	}
	if len(findings) > 0 || !d.options.Model {
		return
	}
	select {
	case <-time.After(d.options.Delay.duration()):
	case <-d.suspects.done: // a request could not wait for the pause
	case <-d.ctx.Done():
		return
	}
	suspects, _ := d.suspects.wait(d.ctx) // the task has shown any failure
	for _, suspect := range suspects {
		findings = append(findings, suspect.Finding)
	}
	if len(findings) > 0 {
		show(findings)
	}
}

// publish replaces a document's diagnostics, unless the snapshot is stale. s.mu must be held.
func (s *server) publish(d *snapshot, findings []engines.Finding) {
	if d.ctx.Err() != nil {
		return
	}
	params := &protocol.PublishDiagnosticsParams{
		URI: uri.URI(d.URI), Version: protocol.NewOptional(d.Version), Diagnostics: []protocol.Diagnostic{},
	}
	for _, f := range findings {
		params.Diagnostics = append(params.Diagnostics, d.diagnostic(f))
	}
	logFailure(s.client.PublishDiagnostics(s.life, params))
}

func (d *snapshot) diagnostic(f engines.Finding) protocol.Diagnostic {
	diagnostic := protocol.Diagnostic{
		Range: d.mapper.Range(f.Span), Severity: severities[f.Kind],
		Source: protocol.NewOptional("darn"), Message: protocol.String(strings.TrimSpace(f.Explanation + "\n" + f.Message)),
	}
	if f.Code != "" {
		diagnostic.Code = protocol.String(f.Code)
	}
	return diagnostic
}
