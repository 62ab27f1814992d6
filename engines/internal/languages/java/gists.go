package java

import "darn/engines/internal/patching/gist"

var gists = gist.Language{
	Prints:          []string{"print", "println", "printf"},
	Reads:           []string{"nextInt", "nextLong", "nextDouble", "nextLine", "readLine"},
	WholeTypes:      []string{"int", "long", "short"},
	FractionalTypes: []string{"float", "double"},
}
