// Package inputs makes new inputs that are shaped like some examples. It knows nothing of how a program is run.
package inputs

import (
	"math/rand/v2"
	"regexp"
	"slices"
)

var number = regexp.MustCompile(`\b\d+\b`)

// Vary returns up to n new texts, each an example with one number taken from the same place in another.
func Vary(examples []string, n int) (made []string) {
	random := rand.New(rand.NewPCG(1, 2))
	for try := 0; try < 20*n && len(made) < n && len(examples) > 0; try++ {
		text, other := examples[random.IntN(len(examples))], examples[random.IntN(len(examples))]
		places, values := number.FindAllStringIndex(text, -1), number.FindAllString(other, -1)
		if len(places) == 0 || len(values) == 0 {
			continue
		}
		i := random.IntN(len(places))
		if i == 0 && len(places) > 3 { // it may count the others
			continue
		}
		text = text[:places[i][0]] + values[random.IntN(len(values))] + text[places[i][1]:]
		if !slices.Contains(examples, text) && !slices.Contains(made, text) {
			made = append(made, text)
		}
	}
	return made
}
