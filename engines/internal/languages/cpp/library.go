package cpp

import "darn/engines/internal/languages/c"

var standardLibrary = c.Language.Fixes.Library
