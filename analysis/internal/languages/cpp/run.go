package cpp

import (
	"darn/analysis/internal/languages/c"
	"darn/analysis/internal/runner"
)

var running = runner.Runner{
	Recipe:    driver.Recipe,
	Readers:   c.Readers,
	Linkage:   driver.Linkage(),
	Sanitizer: c.Sanitizer,
	Probes:    c.Probes,
}
