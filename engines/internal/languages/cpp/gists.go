package cpp

import "darn/engines/internal/languages/c"

var gists = c.Language.Gists
