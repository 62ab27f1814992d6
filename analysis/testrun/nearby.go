package testrun

import (
	"fmt"

	"darn/analysis/internal/inputs"
	"darn/analysis/internal/runner"
)

// Nearby returns up to n new inputs that are shaped like the examples', and stay inside the ranges that those show.
// The same examples always give the same inputs. A test command gives none.
func (s *Suite) Nearby(n int) (nearby []Input) {
	var texts []string
	given := s.Given()
	for _, input := range given {
		text := input.example.input
		if input.example.call != nil {
			text = input.example.call.Source
		}
		texts = append(texts, text)
	}
	for i, text := range inputs.Vary(texts, n) {
		like := given[0].example
		e := example{name: fmt.Sprint("new input ", i+1), input: text, made: true}
		e.args, e.argsText, e.files = like.args, like.argsText, like.files
		if like.call != nil {
			e.call = &runner.Call{Name: e.name, Source: text}
			e.input = s.runner.Doctests.Request(*e.call)
		}
		nearby = append(nearby, Input{e})
	}
	return nearby
}
