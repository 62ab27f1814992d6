package engines

import (
	"context"
	"os"

	"darn/engines/internal/patching/gist"
	"darn/engines/settings"
)

// A long file with a test command is searched as a project of one file, since only a survey tells the command's tests
// apart. Without that, every line that any test runs would be as suspect as any other.

// commandForSurvey returns a goal's tests, and whether they call for that.
func (p *Program) commandForSurvey(g Goal) (Tests, bool) {
	if g.Line >= 0 || len(p.subject.File.Code) <= maxRead || !p.Builds() || p.Reveal().Logic == settings.Off {
		return Tests{}, false
	}
	tests, err := g.Resolve(p.source.Path, p.source.Trust) // the ordinary search reports any error
	_, missing := os.Stat(p.source.Path)
	return tests, err == nil && missing == nil && tests.Command != "" && tests.Solutions == ""
}

func (p *Program) mendSurveyed(ctx context.Context, g Goal, tests Tests) (Mending, error) {
	v := &investigator{engine: p.engine}
	v.Inquiry = Inquiry{Tests: tests, Request: p.source.Request, Patches: max(g.Top, 1), Budget: g.Budget}
	v.Within = []string{p.source.Path}
	v.Unsaved = map[string]string{p.source.Path: p.source.Text}
	if g.Progress != nil {
		v.Progress = func(_ string, tried int) { g.Progress(tried, 0) }
	}
	if err := v.investigate(ctx); err != nil {
		return Mending{}, err
	}
	m := Mending{Trial: v.answer.Trial, Candidates: v.answer.Candidates, Tried: v.answer.Tried, Withheld: v.answer.Withheld}
	if m.Passes() || len(v.files) == 0 {
		return m, nil
	}
	found := v.files[0].found
	if ranked := v.ranked(); !found.proven {
		for _, line := range ranked[:min(len(ranked), maxHints)] {
			found.places = append(found.places, gist.Place{Line: line.index})
		}
	}
	m.point(p, found)
	return m, nil
}
