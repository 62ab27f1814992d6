package propose

import (
	"fmt"
	"strings"

	"darn/engines/internal/common/feature"
)

// fixIts offers what the compiler itself suggests.
func fixIts(s *scene) (ideas []idea) {
	for i, edits := range s.err.FixIts {
		old, fresh := s.file.Text[edits[0].Start:edits[0].End], strings.TrimSpace(edits[0].Text)
		found := idea{edits: edits, evidence: [3]float32{feature.Log(i), feature.Similarity(old, fresh)}}
		switch {
		case len(edits) > 1:
			found.variant, found.title = "several", "Make the change that the compiler suggests"
		case fresh == "":
			found.variant, found.title = "remove", fmt.Sprintf("Remove '%s'", old)
		case old == "":
			found.variant, found.title = "insert", fmt.Sprintf("Insert '%s' after '%s'", fresh, s.text(s.file.TokenFrom(edits[0].Start)-1))
		default:
			found.variant, found.title = "replace", fmt.Sprintf("Replace '%s' with '%s'", old, fresh)
		}
		ideas = append(ideas, found)
	}
	return ideas
}
