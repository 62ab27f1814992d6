package cpp

import "darn/engines/internal/languages/c"

var mutations = c.Language.Mutations
