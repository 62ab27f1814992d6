package python

import "darn/engines/internal/patching/gist"

var gists = gist.Language{Prints: []string{"print"}, Range: "range", WholeDivision: "//"}
