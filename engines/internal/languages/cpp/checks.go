package cpp

import (
	"darn/engines/internal/checks"
	"darn/engines/internal/languages/c"
)

var checkTraits = func() *checks.Language {
	own := *c.Language.Checks
	own.Examples = func(checks.Examples) []string { return nil }
	return &own
}()
