package cpp

import (
	"slices"

	"darn/engines/internal/languages/c"
	"darn/engines/internal/patching/gist"
)

var gists = gist.Language{
	Prints:          append(slices.Clip(c.Language.Gists.Prints), "cout"),
	Reads:           append(slices.Clip(c.Language.Gists.Reads), "cin", "getline"),
	WholeTypes:      c.Language.Gists.WholeTypes,
	FractionalTypes: c.Language.Gists.FractionalTypes,
}
