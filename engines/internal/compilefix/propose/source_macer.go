package propose

import (
	"math"

	"darn/engines/internal/common/feature"
)

// learnedRepairs offers the best of MACER's.
func learnedRepairs(p *Problem) (found []Suggestion) {
	const most = 32
	if p.weights == nil {
		return nil
	}
	for rank, repair := range p.weights.Propose(p.Language.MACER, p.File, p.Error, most) {
		evidence := [3]float32{float32(math.Log(repair.Prior)) / 4, float32(repair.Prior), feature.Log(rank)}
		found = append(found, Suggestion{Patch: repair, Evidence: evidence})
	}
	return found
}
