package testrun

import (
	"context"
	"strings"

	"darn/analysis/internal/sandbox"
)

// Input is what one run is given: standard input and arguments, or a doctest's call.
type Input struct{ example example }

// String returns the arguments and the standard input, or the call.
func (i Input) String() string {
	if i.example.call != nil {
		return i.example.call.Source
	}
	return strings.TrimPrefix(i.example.argsText+"\n"+i.example.input, "\n")
}

// Behaviour is what a program did with an input.
type Behaviour struct {
	Output  string // with no white space at the ends of its lines, or of the whole
	Status  int
	Crashed bool
	Late    bool // it was stopped at a limit: on time, output or memory
}

// ObserveOptions says how a text is run.
type ObserveOptions struct {
	// Sanitize makes undefined behaviour a crash, where the language and the system allow. It is much slower.
	Sanitize bool
}

// Given returns the inputs of the user's examples. A test command has none.
func (s *Suite) Given() (given []Input) {
	for _, e := range s.examples {
		if !s.isCommand && !e.made {
			given = append(given, Input{e})
		}
	}
	return given
}

// Observe builds a text in the program's place, in a copy of its own, and runs it on each input. It returns nil for a
// text that does not build. It must follow Examine, and several calls of it may run at once.
func (s *Suite) Observe(ctx context.Context, text string, given []Input, o ObserveOptions) ([]Behaviour, error) {
	r := s.recipe
	if o.Sanitize {
		r = s.strictest(ctx)
	}
	w, _, err := r.start(ctx, text)
	if w == nil {
		return nil, err
	}
	defer w.close()
	limit := s.limit(true)
	behaviours := make([]Behaviour, len(given))
	for i, input := range given {
		result, err := w.execute(ctx, input.example, limit)
		if err != nil {
			return nil, err
		}
		behaviours[i] = s.behaviour(result)
		if result.Late && !o.Sanitize { // others are likely to hang too
			limit = s.limit(false)
		}
	}
	return behaviours, nil
}

func (s *Suite) behaviour(r sandbox.Result) Behaviour {
	isLate := r.Stop != 0
	return Behaviour{Output: trimmed(r.Output), Status: r.Status, Crashed: !isLate && s.crashed(r), Late: isLate}
}

// start returns a workspace that is ready to run a text many times. If the text does not build, it returns nil and the
// compiler's output.
func (r recipe) start(ctx context.Context, text string) (*workspace, string, error) {
	w, err := r.borrow()
	if err != nil {
		return nil, "", err
	}
	if output, built, err := w.install(ctx, text); !built {
		w.close()
		return nil, output, err
	}
	if r.ForkServer != nil && r.sources != nil && !w.wasStarted {
		w.startForkServer()
	}
	return w, "", nil
}

// Vet returns why a text cannot stand for a right program, or "" if it builds and passes the user's tests.
// It must follow Examine, and several calls of it may run at once.
func (s *Suite) Vet(ctx context.Context, text string) (fault string, err error) {
	v, fault, err := s.vetted(ctx, s.recipe, text)
	if v != nil {
		v.close()
	}
	return fault, err
}

// vetted returns a voter for a text that passes the user's tests, or else nil and the text's fault.
func (s *Suite) vetted(ctx context.Context, r recipe, text string) (v *voter, fault string, err error) {
	w, _, err := r.start(ctx, text)
	if w == nil {
		return nil, "does not build", err
	}
	v = &voter{workspace: w, usual: s.patience}
	for _, e := range s.examples {
		if e.made {
			continue
		}
		result, err := w.execute(ctx, e, allowing(s.patience))
		if err != nil || !s.passes(e, result) {
			w.close()
			return nil, "fails test '" + e.name + "'", err
		}
		v.slowest = max(v.slowest, result.Busy)
		v.usual = min(v.usual, result.Busy)
		v.waited = max(v.waited, result.Waited)
	}
	s.guard.Trust(text)
	return v, "", nil
}
