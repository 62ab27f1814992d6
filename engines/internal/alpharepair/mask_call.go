package alpharepair

import (
	"slices"

	"darn/analysis/syntax"
)

// The templates for a call.

func (s *search) calls() []group {
	return slices.DeleteFunc(s.parentheses(), func(g group) bool { return g.opener.Kind != syntax.Name })
}

func callees(s *search) (masks []mask) {
	for _, g := range s.calls() {
		masks = append(masks, mask{from: g.from - 2, to: g.from - 1})
	}
	return masks
}

func allArguments(s *search) (masks []mask) {
	for _, g := range s.calls() {
		masks = append(masks, mask{from: g.from, to: g.to})
	}
	return masks
}

func eachArgument(s *search) (masks []mask) {
	for _, g := range s.calls() {
		for _, argument := range s.split(g, ",") {
			masks = append(masks, mask{from: argument.from, to: argument.to})
		}
	}
	return masks
}

func addedArguments(s *search) (masks []mask) {
	for _, g := range s.calls() {
		for _, argument := range s.split(g, ",") {
			masks = append(masks, mask{from: argument.to, to: argument.to, lead: ","})
		}
	}
	return masks
}
