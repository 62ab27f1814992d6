package lsp

import (
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"darn/engines"
)

var severities = map[engines.Kind]protocol.DiagnosticSeverity{
	engines.Compile:    protocol.DiagnosticSeverityError,
	engines.Runtime:    protocol.DiagnosticSeverityError,
	engines.Suspicious: protocol.DiagnosticSeverityWarning,
	engines.Risk:       protocol.DiagnosticSeverityInformation,
	engines.Hint:       protocol.DiagnosticSeverityHint,
}

// diagnose publishes at once what has been mended. New findings wait for a pause.
func (s *server) diagnose(d *snapshot) {
	show := func(findings []engines.Finding) { s.show(d, findings) }
	if !s.settled(d) {
		return
	}
	program, err := d.program.wait(d.ctx)
	if err != nil {
		show(nil)
		return
	}
	if !program.Builds() {
		s.showErrors(d, program)
		return
	}
	var findings []engines.Finding
	marks, _ := d.marks.wait(d.ctx) // the task has already shown any error
	early := s.familiar(d, program, marks)
	show(early)
	select {
	case <-time.After(d.options.delay()):
	case <-d.hints.done: // a request could not wait for the pause
	case <-d.ctx.Done():
		return
	}
	s.tellOfGap(d, program)
	s.mu.Lock()
	clear(d.display.familiar)
	for _, m := range marks {
		findings = append(findings, m.Finding)
		d.display.familiar[program.Dismissal(m.Finding)] = true
	}
	s.mu.Unlock()
	if len(findings) > len(early) {
		show(findings)
	}
	hints, _ := d.hints.wait(d.ctx)
	for _, hint := range hints {
		findings = append(findings, hint.Finding)
	}
	if len(hints) > 0 {
		show(findings)
	}
}

// explain words a program's errors from their fixes, once a worker is free.
func (s *server) explain(d *snapshot, program *engines.Program) []engines.Finding {
	free, err := acquire(d.ctx, s.compiling)
	if err != nil {
		return program.Errors()
	}
	defer free()
	return program.Explain(d.ctx)
}

// showErrors publishes the errors of a program that does not build, as calmly as the user's typing asks.
func (s *server) showErrors(d *snapshot, program *engines.Program) {
	if !d.options.Errors { // another server shows them, and darn still has the fixes
		s.show(d, nil)
		return
	}
	errors := program.Errors()
	someWait := s.showCalmly(d, errors)
	<-d.holding.Done()
	if someWait {
		s.showCalmly(d, errors)
	}
	if len(errors) == 0 || d.ctx.Err() != nil {
		return
	}
	s.tellOfGap(d, program)
	explained := s.explain(d, program)
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Equal(explained, d.display.findings) {
		s.publish(d, explained)
	}
}

// showCalmly publishes the errors that need not wait, and reports whether there are others.
func (s *server) showCalmly(d *snapshot, errors []engines.Finding) (someWait bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if d.ctx.Err() != nil {
		return false
	}
	shown, held := d.display.calm(d.mapper.Lines, errors)
	d.display.held = held
	staysEmpty := d.display.isEmpty && len(shown) == 0
	if len(held) == 0 || !staysEmpty {
		s.publish(d, shown)
	}
	return len(held) > 0
}

func (s *server) show(d *snapshot, findings []engines.Finding) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.publish(d, findings)
}

// familiar returns the marks that an earlier version showed. They are published at once, so that they do not flicker
// as the user types. A new mark waits for the pause, since a line that is half written often looks like a mistake.
func (s *server) familiar(d *snapshot, program *engines.Program, marks []engines.Mark) (findings []engines.Finding) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range marks {
		if d.display.familiar[program.Dismissal(m.Finding)] {
			findings = append(findings, m.Finding)
		}
	}
	return findings
}

// publish shows some findings, and the document's crashes and pointers, unless the snapshot is stale.
// s.mu must be held.
func (s *server) publish(d *snapshot, findings []engines.Finding) {
	if d.ctx.Err() != nil {
		return
	}
	params := &protocol.PublishDiagnosticsParams{
		URI: uri.URI(d.URI), Version: protocol.NewOptional(d.Version), Diagnostics: []protocol.Diagnostic{},
	}
	for _, f := range d.display.withPointers(findings) {
		params.Diagnostics = append(params.Diagnostics, d.diagnostic(f))
	}
	for _, c := range d.display.crashes {
		params.Diagnostics = append(params.Diagnostics, d.diagnostic(c.Finding))
	}
	d.display.findings = slices.Clone(findings)
	d.display.isEmpty = len(params.Diagnostics) == 0
	logFailure(s.client.PublishDiagnostics(s.life, params))
}

func (d *snapshot) diagnostic(f engines.Finding) protocol.Diagnostic {
	lines := []string{f.Explanation, f.Message}
	if f.Kind == engines.Runtime {
		lines = crashLines(f)
	}
	// Not every editor shows a code's link, so it is in the message too.
	lines = append(lines, strings.TrimSpace(f.Feedback), f.Link)
	lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" })
	diagnostic := protocol.Diagnostic{
		Range: d.mapper.Range(f.Span), Severity: severities[f.Kind],
		Source: protocol.NewOptional("darn"), Message: protocol.String(strings.Join(lines, "\n")),
	}
	if f.Kind == engines.Runtime { // so that a client can tell it from a compile error
		diagnostic.Data = protocol.LSPAny(`{"kind":"runtime"}`)
	}
	if f.Link != "" {
		diagnostic.CodeDescription = protocol.CodeDescription{Href: uri.URI(f.Link)}
	}
	if f.Code != "" {
		diagnostic.Code = protocol.String(f.Code)
	}
	return diagnostic
}
