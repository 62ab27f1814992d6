package luck

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"darn/analysis/testrun"
	"darn/engines/internal/common/feature"
)

// conduct compares what the patches do on new inputs, with each other, the program and the examples.
type conduct struct {
	Evidence
	forms   map[string]bool // of the examples' answers
	failing float32         // the share of the examples that the program fails
	variety float32         // the most that the examples' answers, or any patch's outputs, have
	votes   []float64       // each patch's, which add up to 1
}

func newConduct(e Evidence) conduct {
	c := conduct{Evidence: e, forms: map[string]bool{}, votes: make([]float64, len(e.Patches))}
	for _, o := range e.Outcomes {
		c.forms[formOf(o.Want)] = true
		if o.Failure != "" {
			c.failing += share(1, len(e.Outcomes))
		}
	}
	for i, p := range e.Patches {
		c.votes[i] = math.Sqrt(p.Prior)
		c.variety = max(c.variety, variety(c.of(i)))
	}
	feature.Normalise(c.votes)
	return c
}

// of returns a patch's behaviours.
func (e Evidence) of(i int) []testrun.Behaviour {
	if i >= len(e.Patched) {
		return nil
	}
	return e.Patched[i]
}

// Alike reports whether two patches did the same on every new input that both were given.
func (e Evidence) Alike(i, j int) bool { return distance(e.of(i), e.of(j)) == 0 }

// Extends reports whether a patch does what another does on every new input, but for some on which only the other
// crashes or hangs.
func (e Evidence) Extends(i, other int) bool {
	own, theirs := e.of(i), e.of(other)
	copes := false
	for at := range min(len(own), len(theirs)) {
		if same(own[at], theirs[at]) {
			continue
		}
		if !breaks(theirs[at]) {
			return false
		}
		copes = true
	}
	return copes
}

func breaks(b testrun.Behaviour) bool { return b.Crashed || b.Late }

func same(a, b testrun.Behaviour) bool {
	return breaks(a) == breaks(b) && (breaks(a) || a.Output == b.Output)
}

// distance returns the share of the inputs on which two programs differ.
func distance(a, b []testrun.Behaviour) float32 {
	both, differing := min(len(a), len(b)), 0
	for i := range both {
		if !same(a[i], b[i]) {
			differing++
		}
	}
	return share(differing, both)
}

// variety returns the number of different outputs, as a share of the runs.
func variety(runs []testrun.Behaviour) float32 {
	outputs := map[string]bool{}
	for _, b := range runs {
		if !breaks(b) {
			outputs[b.Output] = true
		}
	}
	return share(len(outputs), len(runs))
}

var formWord = regexp.MustCompile(`-?\d+(?:\.\d+)?|\b(?:nan|inf|None|null)\b|\pL+|\S`)

// formOf returns the kinds of word that an output has, however many there are of each.
func formOf(output string) string {
	var kinds []string
	for _, word := range formWord.FindAllString(output, 200) {
		last := word[len(word)-1]
		switch _, decimals, _ := strings.Cut(word, "."); {
		case '0' <= last && last <= '9':
			word = "0." + strings.Repeat("0", len(decimals))
		case word == "," || word == "-":
			continue
		case outputWord.MatchString(word) && !slices.Contains([]string{"nan", "inf", "None", "null"}, word):
			word = "a"
		}
		kinds = append(kinds, word)
	}
	slices.Sort(kinds)
	return strings.Join(slices.Compact(kinds), " ")
}

func (c conduct) isSound(b testrun.Behaviour) bool { return !breaks(b) && c.forms[formOf(b.Output)] }

func (c conduct) measures(i int) []Measure {
	own := c.of(i)
	broken, newlyBroken, odd, newlyOdd := 0, 0, 0, 0
	for at, b := range own {
		wasSound := at < len(c.Original) && c.isSound(c.Original[at])
		switch {
		case breaks(b) && wasSound:
			newlyBroken++
			broken++
		case breaks(b):
			broken++
		case !c.isSound(b) && wasSound:
			newlyOdd++
			odd++
		case !c.isSound(b):
			odd++
		}
	}
	var excess, shortfall, sameness float32
	if len(own) > 0 {
		sameness = 1 - variety(own)/max(c.variety, 1e-6)
	}
	if len(own) > 0 && len(c.Original) > 0 { // a right patch changes about as many as the program gets wrong
		changed := distance(own, c.Original)
		excess, shortfall = max(changed-c.failing, 0), max(c.failing-changed, 0)
	}
	var dissent, dissenters float32
	for j, vote := range c.votes {
		dissent += float32(vote) * distance(own, c.of(j))
		dissenters += float32(vote) * feature.Flag(!c.Alike(i, j))
	}
	// One bad run in twenty says nearly as much as five do.
	some := func(n int) float32 { return float32(math.Sqrt(float64(share(n, len(own))))) }
	measures := []Measure{
		{Name: "crashes or hangs", Value: some(broken)},
		{Name: "newly crashes or hangs", Value: some(newlyBroken)},
		{Name: "odd output", Value: some(odd)},
		{Name: "newly odd output", Value: some(newlyOdd)},
		{Name: "depends less on input", Value: sameness},
		{Name: "changes too much", Value: excess},
		{Name: "changes too little", Value: shortfall},
		{Name: "inputs disputed", Value: dissent},
		{Name: "rivals that differ", Value: dissenters},
	}
	for m := range measures {
		measures[m].Sign = -1
		measures[m].OfBehaviour = true
	}
	return measures
}
