package engines

import (
	"cmp"
	"context"
	"slices"
	"time"

	"darn/engines/settings"
)

// CheckRequest says what Check does besides compiling and looking for marks. Its zero value is a plain check.
type CheckRequest struct {
	// Tests, if not nil, are run on a program that builds.
	Tests *Tests
	// Budget is as for Program.Test. Zero means DefaultBudget.
	Budget time.Duration
	// AlwaysScore asks for the lines' scores even if the program gets no hints.
	AlwaysScore bool
	Install     Installer
}

// CheckAnswer is what Check found.
type CheckAnswer struct {
	// Findings are the errors or the crashes, then the marks and risks, then the hints.
	Findings []Finding
	// Lines have the model's scores, weighed by any failing tests.
	Lines []Line
	// Trial is nil if no test was run.
	Trial *Trial
	// Faulty says that there is an error, a mark or a failing test. Risks and hints do not count.
	Faulty bool
	// ErrorsHidden says that the course's policy would hide any compile error.
	ErrorsHidden bool
	// ModelTrouble, if not nil, is why the model gave no scores although it is switched on.
	ModelTrouble error
}

// Check says what is wrong with the program. With an error, the answer holds what was found until then.
func (p *Program) Check(ctx context.Context, request CheckRequest) (CheckAnswer, error) {
	marks, err := p.Marks(ctx)
	if err != nil {
		return CheckAnswer{}, err
	}
	answer := CheckAnswer{Findings: p.Explain(ctx), ErrorsHidden: p.Reveal().Compile == settings.Off}
	for _, m := range marks {
		answer.Findings = append(answer.Findings, m.Finding)
	}
	answer.Faulty = slices.ContainsFunc(answer.Findings, func(f Finding) bool { return f.Kind != Risk })

	wantsHints := p.Builds() && !p.Long() && !p.Hidden.Hints
	if request.Tests != nil {
		passes := false // a program that does not build passes no test, even if its errors are hidden
		if p.Builds() {
			answer.Trial, err = p.Test(ctx, *request.Tests, cmp.Or(request.Budget, DefaultBudget))
			if err != nil {
				return answer, err
			}
			answer.Findings = slices.Concat(answer.Trial.Crashes, answer.Findings)
			passes = len(answer.Trial.Failures()) == 0
		}
		answer.Faulty = answer.Faulty || !passes
		wantsHints = wantsHints && !passes
	}

	if wantsHints || request.AlwaysScore {
		answer.Lines, err = WithModel(ctx, request.Install, func() ([]Line, error) { return p.Lines(ctx) })
		answer.ModelTrouble = modelTrouble(ctx, err)
		if answer.Trial != nil {
			answer.Lines = answer.Trial.Weigh(answer.Lines)
		}
	}
	if wantsHints {
		for _, hint := range p.Hints(answer.Lines, marks) {
			answer.Findings = append(answer.Findings, hint.Finding)
		}
	}
	return answer, nil
}
