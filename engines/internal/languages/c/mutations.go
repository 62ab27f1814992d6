package c

import "darn/engines/internal/patching/mutation"

var mutations = &mutation.Language{}
