package macer

import "strings"

// order is the length of the longest n-gram.
const order = 4

// fluency is an n-gram model of the abstract tokens of programs that compile. It holds the
// log-probability of each n-gram's last token.
type fluency map[string]float32

// of returns the log-likelihood of tokens[from:to], backing off to shorter n-grams at a fixed price.
func (f fluency) of(tokens []string, from, to int) float32 {
	const backOff, unknown = -1.2, -14
	var total float32
	for i := from; i < min(to, len(tokens)); i++ {
		score := float32(unknown)
		longest := max(i-order+1, 0)
		for start := longest; start <= i; start++ {
			if logProb, known := f[strings.Join(tokens[start:i+1], " ")]; known {
				score = logProb + backOff*float32(start-longest)
				break
			}
		}
		total += score
	}
	return total
}
