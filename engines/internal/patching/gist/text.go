package gist

import (
	"regexp"
	"slices"
	"strings"
)

// isPrinted reports whether a string in a call that prints is itself part of what is printed.
func isPrinted(text *node) bool {
	outer := text.Outer()
	for outer.Is("binary") && outer.Does("+", "%", "<<") {
		outer = outer.Outer()
	}
	return outer.Within("call").Within("call") == nil && !outer.Is("binary", "index", "chain")
}

var (
	conversion = regexp.MustCompile(`%[-+#0]*[\d*]*(?:\.[\d*]*)?[hlL]*[a-mo-zA-Z]|\{[^{}]*\}`)
	spacing    = regexp.MustCompile(`\\[ntr]|%n|\s`)
	// layout is the part of a conversion that says how a value is shown, and not which.
	layout = regexp.MustCompile(`^%.*|:[^:]*\}$|\}$`)
)

func textFault(a, b *node) Fault {
	old, fresh := a.Text(), b.Text()
	olds, freshes := conversion.FindAllString(old, -1), conversion.FindAllString(fresh, -1)
	sameValue := func(x, y string) bool { return layout.ReplaceAllString(x, "") == layout.ReplaceAllString(y, "") }
	switch {
	case old[0] != fresh[0] || !slices.EqualFunc(olds, freshes, sameValue):
		return wrongOutput
	case !slices.Equal(olds, freshes):
		return wrongFormat
	case spacing.ReplaceAllString(old, "") == spacing.ReplaceAllString(fresh, ""):
		return wrongSpacing
	case strings.EqualFold(old, fresh):
		return wrongCapitals
	}
	return wrongText
}
