package cpp

import "darn/engines/internal/languages/c"

var crashWords = c.Language.Crashes
