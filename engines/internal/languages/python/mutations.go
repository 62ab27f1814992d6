package python

import "darn/engines/internal/patching/mutation"

var mutations = &mutation.Language{}
