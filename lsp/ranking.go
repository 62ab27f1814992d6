package lsp

import (
	"context"
	"errors"
	"slices"

	"darn/analysis"
	"darn/engines"
	"darn/models"
)

// score returns the task that scores the lines of one part of a program.
func (s *server) score(d *snapshot, program *engines.Program, part analysis.Span) *task[[]engines.Line] {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.scores[part] == nil {
		d.scores[part] = newTask(s, func() ([]engines.Line, error) {
			lines, err := program.LinesIn(d.ctx, []analysis.Span{part})
			switch {
			case errors.Is(err, models.ErrNotInstalled):
				s.spawn(s.offerSetup)
			case !errors.Is(err, engines.ErrModelOff):
				s.warnOnce(err)
			}
			return lines, err
		})
	}
	return d.scores[part]
}

// hint scores the watched parts of a program and returns the lines to hint at. Hovers reuse the scores.
func (s *server) hint(d *snapshot) ([]engines.Suspect, error) {
	program, err := d.program.wait(d.ctx)
	if err != nil || len(program.Errors()) > 0 || program.Hidden.Hints && program.Hidden.Hover {
		return nil, err
	}
	var lines []engines.Line
	for _, part := range program.Watched(d.opened) {
		scored, err := s.score(d, program, part).wait(d.ctx)
		if err != nil {
			return nil, err
		}
		lines = append(lines, scored...)
	}
	marks, _ := d.marks.wait(d.ctx) // the task has shown any failure
	return program.Hints(program.FavourEdited(lines, d.opened), marks), nil
}

// suspectAt returns a line's rank if it is hinted or ranks high. It waits for the model until ctx ends.
func (s *server) suspectAt(
	ctx context.Context, d *snapshot, program *engines.Program, line int,
) (engines.Suspect, bool) {
	here := func(s engines.Suspect) bool { return s.Line.Number == line && program.Remarkable(s) }
	suspects, _ := d.hints.peek()
	if part, ok := program.Around(line); ok && !slices.ContainsFunc(suspects, here) && len(program.Errors()) == 0 {
		lines, _ := s.score(d, program, part).wait(ctx)
		suspects = program.Ranked(program.FavourEdited(lines, d.opened))
	}
	if i := slices.IndexFunc(suspects, here); i >= 0 {
		return suspects[i], true
	}
	return engines.Suspect{}, false
}
