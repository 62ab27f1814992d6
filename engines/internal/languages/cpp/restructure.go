package cpp

import "darn/engines/internal/languages/c"

var restructuring = c.Language.Restructuring
