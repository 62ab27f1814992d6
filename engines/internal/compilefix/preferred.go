package compilefix

import (
	"context"
	"slices"
	"time"

	"darn/engines/internal/common/verify"
)

// AllPreferred makes every preferred fix, one after another, until the deadline. The repair has the origin of the
// last, and no title if there was none.
func (r Repairer) AllPreferred(ctx context.Context, original *verify.Subject, deadline time.Time) (Repair, error) {
	p := start(original)
	for p.steps < mostSteps(original) && !p.builds() && time.Now().Before(deadline) {
		s, err := p.examine()
		if err != nil {
			return Repair{}, err
		}
		targets := slices.DeleteFunc(r.language.Errors.Roots(s.File, s.Errors), p.gaveUp)
		if len(targets) == 0 {
			break
		}
		r.hasty = p.steps >= carefulSteps
		fixes, err := r.Fixes(ctx, s, targets[0], Shown)
		if err != nil {
			return Repair{}, err
		}
		if len(fixes) > 0 && fixes[0].Preferred() {
			p = p.then(fixes[0], true)
		} else {
			p = p.givingUp(targets[0], true)
		}
	}
	repair := combine(original, p.fixes())
	repair.Origin = p.fix.Origin
	return repair, nil
}
