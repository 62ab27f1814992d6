package testrun

import (
	"regexp"
	"slices"
	"strings"

	"darn/analysis/internal/inputs"
	"darn/analysis/internal/runner"
)

// Nearby returns up to n new inputs that are shaped like the examples', and stay inside the ranges that those show.
// The same examples always give the same inputs. A test command gives none.
func (s *Suite) Nearby(n int) (nearby []Input) {
	for _, v := range s.variations(n, 1, nil) {
		nearby = append(nearby, Input{v.example})
	}
	return nearby
}

// variation is an example of which one part is new.
type variation struct {
	inputs.Made
	example example
	part    *variedPart
}

// variedPart is standard input, the arguments or the call, of the examples that have it.
type variedPart struct {
	shape    *inputs.Shape
	examples []example
	// with returns an example with another text in this part, and whether that can be run.
	with func(e example, text string) (example, bool)
}

// variations returns new inputs that need at most so many witnesses. The parts take turns.
func (s *Suite) variations(n, witnesses int, constants []float64) (all []variation) {
	var queues [][]variation
	for _, part := range s.variedParts() {
		queues = append(queues, part.variations(part.shape.Make(n, witnesses, constants)))
	}
	for i := range n {
		for _, queue := range queues {
			if i < len(queue) && len(all) < n {
				all = append(all, queue[i])
			}
		}
	}
	return all
}

func (s *Suite) variedParts() []*variedPart {
	var calls, programs []example
	var sources, texts, args []string
	given := s.Given()
	slices.SortFunc(given, func(a, b Input) int { return strings.Compare(a.example.name, b.example.name) })
	for _, input := range given {
		if e := input.example; e.call != nil {
			calls, sources = append(calls, e), append(sources, e.call.Source)
		} else {
			programs, texts, args = append(programs, e), append(texts, e.input), append(args, e.argsText)
		}
	}
	return []*variedPart{
		{inputs.OfCalls(sources), calls, s.withCall},
		{inputs.OfText(texts), programs, withInput},
		{inputs.OfText(args), programs, withArguments},
	}
}

func (p *variedPart) variations(made []inputs.Made) (all []variation) {
	for _, m := range made {
		from := p.examples[m.From]
		e, ok := p.with(example{
			name: "new input", made: true,
			input: from.input, args: from.args, argsText: from.argsText, files: from.files, call: from.call,
			status: from.status,
		}, m.Text)
		if ok && (len(from.files) == 0 || slices.Equal(namesOfData(e), namesOfData(from))) {
			all = append(all, variation{m, e, p})
		}
	}
	return all
}

// smaller returns the variations that are one step simpler.
func (v variation) smaller() []variation { return v.part.variations(v.part.shape.Smaller(v.Made)) }

func namesOfData(e example) []string {
	return slices.DeleteFunc(e.namesOfFiles(), func(name string) bool { return e.files[name] == "" })
}

func withInput(e example, text string) (example, bool) {
	e.input = text
	return e, true
}

var (
	plainArguments = regexp.MustCompile(`^[\pL\pN_.,:+=/@ -]+$`)
	option         = regexp.MustCompile(`(?:^| )--?\pL[\w-]*`)
	// plainCall matches a statement that sets no name, and so is seldom needed by a later one.
	plainCall = regexp.MustCompile(`^\w+\(`)
)

// withArguments refuses arguments that would need quotes, and options that the example does not have.
func withArguments(e example, text string) (example, bool) {
	hasSameOptions := slices.Equal(option.FindAllString(text, -1), option.FindAllString(e.argsText, -1))
	e.argsText, e.args = text, strings.Fields(text)
	return e, hasSameOptions && plainArguments.MatchString(text)
}

func (s *Suite) withCall(e example, source string) (example, bool) {
	before := slices.DeleteFunc(slices.Clone(e.call.Before), plainCall.MatchString)
	e.call = &runner.Call{Name: e.name, Before: before, Source: source}
	e.input = s.runner.Doctests.Request(*e.call)
	return e, true
}
