package compilefix

import (
	"context"

	"darn/engines/internal/common/verify"
	"darn/engines/internal/compilefix/propose"
)

// Diagnosis is what the search for one error's fixes has found.
type Diagnosis struct {
	Fixes []Fix // those to offer, best first
	// Reason is the error's cause, if the best fix or a source shows it.
	propose.Reason
}

// Diagnose returns an error's fixes, and a cause that agrees with the best of them.
func (r Repairer) Diagnose(ctx context.Context, s *verify.Subject, index int) (Diagnosis, error) {
	r.Guesses = false
	all, err := r.attempt(ctx, s, index, Shown)
	if err != nil {
		return Diagnosis{}, err
	}
	d := Diagnosis{Fixes: offered(all, Shown)}
	switch {
	case !s.Compiled():
	case len(d.Fixes) > 0:
		d.Reason = r.language.cause(s.File, s.Errors[index], d.Fixes[0])
	case len(all) > 0: // its line has another mistake, so it is not offered alone
		d.Reason = r.language.cause(s.File, s.Errors[index], all[0])
	}
	if d.Cause == "" && len(d.Fixes) == 0 {
		d.Reason, _ = r.NoSafeFix(s, index)
	}
	return d, nil
}
