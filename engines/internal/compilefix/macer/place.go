package macer

import (
	"cmp"
	"math"
	"slices"
)

const (
	maxPlacings = 24  // of one repair on one line
	maxPartial  = 400 // kept between steps
)

// placing says where on a line each step of a repair applies.
type placing struct {
	steps   []step
	starts  []int
	profile float64 // the least, over the steps, of how sure the class is that it edits there
	promise float64 // grows with that, and with nearness to the error
}

// place finds where a repair applies. The bigrams that the class's profile flags come first. The paper
// tries no others; here those near the compiler's column follow, since a profile knows only the bigrams
// that its few examples had.
func (s *site) place(r repair, profile func(string) float64) []placing {
	flagged := make([]float64, len(s.abstract)+1)
	for gap := range flagged {
		flagged[gap] = profile(s.bigram(gap))
	}
	extend := func(p placing, st step, start int) placing {
		sure := (flagged[start] + flagged[start+len(st.Delete)]) / 2
		near := 1 / (1 + math.Abs(float64(s.fromError(start))))
		return placing{
			steps:   append(slices.Clip(p.steps), st),
			starts:  append(slices.Clip(p.starts), start),
			profile: min(p.profile, sure),
			promise: p.promise + sure + near,
		}
	}
	best := func(placings []placing, n int) []placing {
		slices.SortStableFunc(placings, func(a, b placing) int { return cmp.Compare(b.promise, a.promise) })
		return placings[:min(len(placings), n)]
	}

	placings := []placing{{profile: 1}}
	for _, st := range r.Steps {
		var longer []placing
		starts := s.matches(st.Delete)
		for _, p := range best(placings, maxPartial/len(flagged)+1) {
			for _, start := range starts {
				if n := len(p.steps); n == 0 || start > p.starts[n-1]+len(p.steps[n-1].Delete) {
					longer = append(longer, extend(p, st, start))
				}
			}
		}
		placings = longer
	}
	// One mistake is often made all along a line, as with "=" for "==".
	if st := r.Steps[0]; len(r.Steps) == 1 && len(st.Delete) == 1 && len(placings) > 1 {
		for _, everywhere := range s.sameText(s.matches(st.Delete)) {
			all := placing{profile: 1}
			for _, start := range everywhere {
				all = extend(all, st, start)
			}
			placings = append(placings, all)
		}
	}
	return best(placings, maxPlacings)
}

// matches returns where a run of abstract tokens starts. An empty run starts in every gap.
func (s *site) matches(run []string) []int {
	var starts []int
	for i := 0; i+len(run) <= len(s.abstract); i++ {
		if slices.Equal(s.abstract[i:i+len(run)], run) {
			starts = append(starts, i)
		}
	}
	return starts
}

// sameText groups tokens by their text, and keeps the groups of several in which no two are neighbours.
func (s *site) sameText(indexes []int) [][]int {
	var groups [][]int
	for _, i := range indexes {
		g := slices.IndexFunc(groups, func(group []int) bool { return s.tokens[group[0]].Text == s.tokens[i].Text })
		if g < 0 {
			groups = append(groups, []int{i})
		} else if groups[g][len(groups[g])-1] < i-1 {
			groups[g] = append(groups[g], i)
		}
	}
	return slices.DeleteFunc(groups, func(group []int) bool { return len(group) < 2 })
}

// fromError counts the tokens from the compiler's place to the gap before token i.
func (s *site) fromError(i int) int {
	file := s.near.file
	at := s.tokens[len(s.tokens)-1].End
	if i < len(s.tokens) {
		at = s.tokens[i].Start
	}
	return file.TokenFrom(at) - file.TokenFrom(s.near.err.At)
}
