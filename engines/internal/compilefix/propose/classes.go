package propose

import (
	"math"

	"darn/engines/internal/common/feature"
)

// classes offers the best of MACER's learned repairs.
func classes(s *scene) (ideas []idea) {
	const most = 32
	proposals := s.classes.Propose(s.file, s.err)
	for i, p := range proposals[:min(len(proposals), most)] {
		evidence := [3]float32{float32(math.Log(p.Probability)) / 4, float32(p.Probability), feature.Log(i)}
		ideas = append(ideas, idea{p.Edits(), p.Title(), p.Repair(), evidence})
	}
	return ideas
}
