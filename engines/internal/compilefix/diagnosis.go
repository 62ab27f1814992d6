package compilefix

import (
	"context"
	"slices"

	"darn/engines/internal/common/verify"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

// Diagnosis is what the search for one error's fixes has found.
type Diagnosis struct {
	Fixes []Fix // those to offer, best first
	// Reason is the error's cause, if the best fix or a source shows it.
	propose.Reason
	// Code is the error's code as that cause shows it, or "" if the fixes show no cause.
	Code explain.Code
}

// Diagnose returns an error's fixes, and a cause that agrees with the best of them.
func (r Repairer) Diagnose(ctx context.Context, s *verify.Subject, index int) (Diagnosis, error) {
	r.Guesses = false
	all, err := r.attempt(ctx, s, index, Shown)
	if err != nil {
		return Diagnosis{}, err
	}
	d := Diagnosis{Fixes: offered(all, Shown)}
	// A fix whose line has another mistake is not offered alone, and still shows the cause.
	if best := slices.Concat(d.Fixes, all); len(best) > 0 && s.Compiled() {
		d.Reason = r.language.cause(s.File, s.Errors[index], best[0])
		if d.Cause != "" {
			d.Code = r.language.codeWith(s.File, s.Errors[index], best[0])
		}
	}
	// A swap leaves it true that the name belongs to another function.
	if d.Cause == "" && (len(d.Fixes) == 0 || d.Fixes[0].plausibility == propose.Swapping) {
		d.Reason, _ = r.NoSafeFix(s, index)
	}
	return d, nil
}
