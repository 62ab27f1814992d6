package c

import "darn/engines/internal/patching/gist"

var gists = gist.Language{
	Prints:          []string{"printf", "puts", "putchar"},
	Reads:           []string{"scanf", "getchar", "fgets", "gets"},
	WholeTypes:      []string{"int", "long", "short", "long long", "long int"},
	FractionalTypes: []string{"float", "double"},
}
