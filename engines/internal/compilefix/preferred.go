package compilefix

import (
	"context"

	"darn/engines/internal/common/verify"
)

// AllPreferred makes every preferred fix, one after another. The repair has the origin of the last,
// and no title if there was none.
func (r Repairer) AllPreferred(ctx context.Context, s *verify.Subject) (Repair, error) {
	original := s
	var made []Fix
	passed := 0 // the leading errors that have no preferred fix
	for range maxAttempts {
		roots := r.language.Errors.Roots(s.File, s.Errors)
		if passed >= len(roots) {
			break
		}
		fixes, err := r.Fixes(ctx, s, roots[passed], Shown)
		if err != nil {
			return Repair{}, err
		}
		if len(fixes) == 0 || !fixes[0].Preferred() {
			passed++
			continue
		}
		made = append(made, fixes[0])
		s, err = s.Next(fixes[0].Variant)
		if err != nil {
			return Repair{}, err
		}
	}
	repair := combine(original, made)
	if len(made) > 0 {
		repair.Origin = made[len(made)-1].Origin
	}
	return repair, nil
}
