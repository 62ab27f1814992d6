package cpp

import "darn/engines/internal/languages/c"

var errorRules = c.Language.Fixes.Errors
