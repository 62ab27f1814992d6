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
	// Search asks for a search, within the budget, if tests fail. The answer says only where a patch lies.
	Search bool
	// Progress, if not nil, hears how that search is going.
	Progress func(tried, passed int)
	// AlwaysScore asks for the lines' scores even if the program gets no hints.
	AlwaysScore bool
	Install     Installer
}

// CheckAnswer is what Check found.
type CheckAnswer struct {
	// Findings are the errors or the crashes, then any proven lines, the marks and risks, and the hints.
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

	wantsHints := p.Builds() && !p.Long() && !p.Hidden.Hints && (request.Tests != nil || !p.inProject())
	var found location
	if request.Tests != nil {
		passes := false // a program that does not build passes no test, even if its errors are hidden
		if p.Builds() {
			answer.Trial, found, err = p.testAndLocate(ctx, request)
			if err != nil {
				return answer, err
			}
			answer.Findings = slices.Concat(answer.Trial.Crashes, p.among(answer.Findings, found, answer.Trial))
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
	if wantsHints && len(found.places) == 0 {
		for _, hint := range p.Hints(answer.Lines, marks) {
			answer.Findings = append(answer.Findings, hint.Finding)
		}
	}
	return answer, nil
}

// testAndLocate runs the tests and then, if they fail and the request asks, searches for where a patch lies.
func (p *Program) testAndLocate(ctx context.Context, request CheckRequest) (*Trial, location, error) {
	goal := Goal{Line: AnyLine, Budget: cmp.Or(request.Budget, DefaultBudget), Progress: request.Progress}
	if !request.Search || p.Reveal().Logic == settings.Off {
		trial, err := p.Test(ctx, *request.Tests, goal.Budget)
		return trial, location{}, err
	}
	deadline := time.Now().Add(goal.Budget)
	goal.Tests = *request.Tests
	p.warmUp(ctx, goal)
	suite, trial, err := p.examine(ctx, goal.Tests, goal.Budget/2)
	if err != nil {
		return nil, location{}, err
	}
	defer suite.Close()
	if len(trial.Failures()) == 0 {
		return trial, location{}, nil
	}
	searcher := *p
	if _, err := WithModel(ctx, request.Install, p.backbone); err != nil { // a check does without, and says so later
		searcher.useModel = false
	}
	found, _, err := searcher.locate(ctx, goal, suite, trial, deadline)
	return trial, found, err
}

// among puts a location's findings with the marks: those that are proven before them, and suspects after.
func (p *Program) among(marks []Finding, l location, trial *Trial) []Finding {
	findings := p.locationFindings(l, trial)
	if l.proven {
		return slices.Concat(findings, marks)
	}
	isRedundant := func(f Finding) bool {
		isMarked := func(m Finding) bool { return m.Kind == Suspicious && m.Span.Touches(f.Span) }
		return p.Hidden.Hints || slices.ContainsFunc(marks, isMarked)
	}
	return slices.Concat(marks, slices.DeleteFunc(findings, isRedundant))
}
