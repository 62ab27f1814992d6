package compilefix

import (
	"context"

	"darn/engines/internal/common/verify"
	"darn/engines/internal/compilefix/explain"
)

// AllPreferred makes every preferred fix, one after another. The repair has no titles if there was none.
func (m Mender) AllPreferred(ctx context.Context, s *verify.Subject) (Repair, error) {
	r := Repair{Score: 1}
	passed := 0 // the leading errors that have no preferred fix
	for range maxAttempts {
		roots := explain.Roots(s.File, s.Errors)
		if passed >= len(roots) {
			break
		}
		fixes, err := m.Fixes(ctx, s, roots[passed], Shown)
		if err != nil {
			return r, err
		}
		if len(fixes) == 0 || !fixes[0].Preferred() {
			passed++
			continue
		}
		r.Titles, r.Score, r.Source = append(r.Titles, fixes[0].Title), r.Score*fixes[0].Score, fixes[0].Source
		if s, err = s.Next(fixes[0].Variant); err != nil {
			return r, err
		}
	}
	r.Text, r.Left = s.File.Text, len(s.Errors)
	return r, nil
}
