package python

import "darn/engines/internal/compilefix"

var fixes = &compilefix.Language{}
