package lsp

import (
	"slices"

	"darn/engines"
	"darn/engines/settings"
)

// pointer is a line that the last search with tests proved or suspects. Any edit may undo the proof, so it is on show
// only until the next.
type pointer struct {
	engines.Finding
	dismissal settings.Dismissal
}

// showPointers shows what a search found in place of what the last one did, unless the text has changed since.
func (s *server) showPointers(d *snapshot, program *engines.Program, findings []engines.Finding) {
	s.mu.Lock()
	defer s.mu.Unlock()
	current := s.documents[d.key]
	if current == nil || current.Text != d.Text || len(findings)+len(current.display.pointers) == 0 {
		return
	}
	current.display.pointers = nil
	for _, f := range findings {
		current.display.pointers = append(current.display.pointers, pointer{f, program.Dismissal(f)})
	}
	s.publish(current, current.display.findings)
}

// withPointers puts the pointers before some findings. They rest on tests, so they take the place of the model's hints.
func (v *display) withPointers(findings []engines.Finding) (all []engines.Finding) {
	for _, p := range v.pointers {
		all = append(all, p.Finding)
	}
	for _, f := range findings {
		if f.Kind != engines.Hint || len(v.pointers) == 0 {
			all = append(all, f)
		}
	}
	return all
}

// pointersIn returns the pointers that a request for code actions covers.
func (s *server) pointersIn(d *snapshot, asked actionRequest) (findings []engines.Finding) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range d.display.pointers {
		if d.ctx.Err() == nil && asked.covers(p.Finding) { // a stale snapshot may have another text
			findings = append(findings, p.Finding)
		}
	}
	return findings
}

// dropPointers forgets those that the user has dismissed.
func (s *server) dropPointers(dismissed dismissal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if d := s.documents[dismissed.URI]; d != nil {
		d.display.pointers = slices.DeleteFunc(d.display.pointers, func(p pointer) bool {
			return p.dismissal == dismissed.Dismissal || dismissed.Dismissal == settings.Dismissal{Code: p.Code}
		})
	}
}
