package coursefixer

import (
	"math"
	"slices"

	"darn/engines/internal/common/learned"
)

// minPrograms is how many programs must share a rule or a tag. It also keeps any one student's code out of the file.
const minPrograms = 2

// Option is a proposal as the weights see it.
type Option struct {
	Prior float64 // its probability before the course has a say
	Tags  []string
	Right bool // it is the student's own fix; for Fit only
}

// Probabilities returns the chance of each option for one error.
func (m Model) Probabilities(options []Option) []float64 {
	scores := make([]float64, len(options))
	for i, o := range options {
		scores[i] = logPrior(o)
		for _, tag := range o.Tags {
			scores[i] += m.Weights[tag]
		}
	}
	return learned.Softmax(scores)
}

func logPrior(o Option) float64 { return math.Log(o.Prior + 1e-9) }

// Fit returns the weights that make the right options likeliest. It is given each program's errors, and each
// error's options, of which one is right. A penalty on their size leaves the shipped ranking where
// there is little evidence.
func Fit(programs [][][]Option) map[string]float64 {
	const rounds, rate, penalty, negligible = 150, 0.5, 1.0, 0.1
	names, numbers := sharedTags(programs)
	type row struct {
		prior float64
		tags  []int
		right float64
	}
	var lists [][]row
	for _, options := range slices.Concat(programs...) {
		list := make([]row, len(options))
		for i, o := range options {
			list[i].prior = logPrior(o)
			if o.Right {
				list[i].right = 1
			}
			for _, tag := range o.Tags {
				if n, shared := numbers[tag]; shared {
					list[i].tags = append(list[i].tags, n)
				}
			}
		}
		lists = append(lists, list)
	}
	weights := make([]float64, len(names))
	gradient := make([]float64, len(names))
	travelled := make([]float64, len(names)) // the sum of each gradient's squares so far
	for range rounds {                       // of AdaGrad, on a convex loss
		for n, w := range weights {
			gradient[n] = penalty * w
		}
		for _, list := range lists {
			scores := make([]float64, len(list))
			for i, r := range list {
				scores[i] = r.prior
				for _, n := range r.tags {
					scores[i] += weights[n]
				}
			}
			for i, p := range learned.Softmax(scores) {
				for _, n := range list[i].tags {
					gradient[n] += p - list[i].right
				}
			}
		}
		for n, g := range gradient {
			travelled[n] += g * g
			weights[n] -= rate * g / math.Sqrt(travelled[n]+1)
		}
	}
	kept := map[string]float64{}
	for n, w := range weights {
		if math.Abs(w) >= negligible {
			kept[names[n]] = math.Round(w*100) / 100
		}
	}
	return kept
}

// sharedTags numbers the tags that several programs have.
func sharedTags(programs [][][]Option) (names []string, numbers map[string]int) {
	numbers = map[string]int{}
	spread := map[string]int{} // how many programs have a tag
	last := map[string]int{}   // the last of them, counted from 1
	for i, lists := range programs {
		for _, o := range slices.Concat(lists...) {
			for _, tag := range o.Tags {
				if last[tag] == i+1 {
					continue
				}
				last[tag] = i + 1
				spread[tag]++
				if spread[tag] == minPrograms {
					numbers[tag] = len(names)
					names = append(names, tag)
				}
			}
		}
	}
	return names, numbers
}
