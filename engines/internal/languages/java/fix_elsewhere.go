package java

import (
	"fmt"

	"darn/engines/internal/compilefix/propose"
)

// elsewhere leaves a file alone when the mistake is in another that it uses.
func elsewhere(p *propose.Problem) []propose.Suggestion {
	if !p.Is("in-header") {
		return nil
	}
	cause := fmt.Sprintf("The mistake is in %s, which this file needs. Mend that one first.", p.Name)
	return []propose.Suggestion{propose.NoFix(cause, cause)}
}
