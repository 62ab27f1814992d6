// Package inputs makes new inputs that are shaped like some examples. It knows nothing of how a program is run.
//
// Each example is read as a tree of values, and the values that play the same part share a role. What holds of a role
// in every example is a fact. A new input is an example that has been varied, and each fact that it breaks is a
// liberty, which the assignment may or may not allow.
package inputs

import (
	"math/rand/v2"
	"slices"
	"strings"
)

const (
	maxLearned = 40      // examples
	maxBytes   = 8 << 10 // of an example that is learned from, and of a new input
)

// Shape is what some examples have in common.
type Shape struct {
	examples []example
	roles    map[string]*role
	evidence map[string]float64 // for each fact, or negative if an example breaks it
}

type example struct {
	index int
	text  string
	tree  *value
}

// Made is a new input.
type Made struct {
	Text string
	From int // the index of the example that it was made from
	// Liberties names the ways in which it is unlike every example.
	Liberties []string
	// Witnesses is how many right programs must agree on it before it is believed to be allowed. With 1, it is inside
	// the ranges that the examples show.
	Witnesses int

	tree     *value
	newWords int
}

// larger ends the name of a liberty that goes above the examples' range or length.
const larger = " larger"

// IsLarger reports whether the input has a number or a length that is above those of the examples.
func (m Made) IsLarger() bool {
	return slices.ContainsFunc(m.Liberties, func(liberty string) bool { return strings.HasSuffix(liberty, larger) })
}

// OfText learns the shape of what programs read.
func OfText(texts []string) *Shape { return learn(texts, readTexts) }

// OfCalls learns the shape of the literals in some calls, which are written as in Python.
func OfCalls(sources []string) *Shape { return learn(sources, readCalls) }

// learn takes a reader, which gives a tree for each text, or nil for one that is unlike the rest.
func learn(texts []string, read func([]string) []*value) *Shape {
	var examples []example
	var kept []string
	for i, text := range texts {
		isUsable := len(text) <= maxBytes && strings.TrimSpace(text) != "" && strings.ToValidUTF8(text, "") == text
		if isUsable && len(kept) < maxLearned && !slices.Contains(kept, text) {
			examples = append(examples, example{index: i, text: text})
			kept = append(kept, text)
		}
	}
	s := &Shape{roles: map[string]*role{}, evidence: map[string]float64{}}
	if len(kept) == 0 {
		return s
	}
	for i, tree := range read(kept) {
		if tree != nil {
			examples[i].tree = tree
			s.examples = append(s.examples, examples[i])
			s.learnRoles(tree)
		}
	}
	for _, e := range s.examples {
		s.learnFacts(e.tree)
	}
	return s
}

// Make returns up to n distinct inputs that need at most so many witnesses, and always the same ones. Constants are
// numbers that matter to the right programs, so values at and beside them are tried.
func (s *Shape) Make(n, witnesses int, constants []float64) (made []Made) {
	const triesEach, effort = 30, 2 << 20
	if len(s.examples) == 0 {
		return nil
	}
	seen := map[string]bool{}
	for _, e := range s.examples {
		seen[e.text] = true
		seen[e.tree.String()] = true
	}
	v := varier{Shape: s, Rand: rand.New(rand.NewPCG(1, 2)), constants: constants}
	for _, m := range v.edges() {
		if m.Witnesses <= witnesses && !seen[m.Text] && len(made) < n/8 {
			seen[m.Text] = true
			made = append(made, m)
		}
	}
	written := 0
	for try := 0; try < triesEach*n && len(made) < n && written < effort; try++ {
		// The careful inputs come as often as the bold, until they seem to have run out.
		v.bold = witnesses > 1 && (len(made)%2 == 1 || try%8 == 7)
		allowed := 1
		if v.bold {
			allowed = witnesses
		}
		from := v.example()
		tree := v.vary(from.tree)
		text := tree.String()
		written += len(text)
		if seen[text] || len(text) > maxBytes {
			continue
		}
		if m := s.graded(tree, from.index); m.Witnesses <= allowed {
			seen[text] = true
			made = append(made, m)
		}
	}
	return made
}
