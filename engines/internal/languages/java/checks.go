package java

import "darn/engines/internal/checks"

var checkTraits = &checks.Language{}
