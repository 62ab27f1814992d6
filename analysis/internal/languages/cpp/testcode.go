package cpp

import "darn/analysis/internal/languages/c"

var testCode = c.TestCode
