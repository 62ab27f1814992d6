package engines

import (
	_ "embed"
	"strings"
)

// Description is what a code means in any program, for a list of rules.
type Description struct {
	Title  string // a few words, with no full stop
	Advice string // what is wrong, and what to do about it
}

// descriptions has a line for each code, with " | " between the code, the title and the advice.
//
//go:embed descriptions.txt
var descriptions string

// Describe returns the description of a finding's code, and whether it has one.
func Describe(code string) (Description, bool) {
	for line := range strings.Lines(descriptions) {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(line), code+" | "); ok {
			title, advice, _ := strings.Cut(rest, " | ")
			return Description{title, advice}, true
		}
	}
	return Description{}, false
}
