// Package mutation lists the small edits of a line, likeliest first, with no backbone. They come from templates and
// from rules mined from real fixes, and a small network gives each its chance of being the fix.
// It does not know which line is faulty, or whether an edit compiles.
package mutation

import (
	"cmp"
	"slices"
	"sync"

	"darn/analysis/syntax"
	"darn/engines/internal/common/learned"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/common/rewrite"
	"darn/engines/internal/patching/site"
	"darn/models/weights"
)

// Fit names the features that the ranker must have been fitted to. Raise the number with any change to them.
const Fit = "tweak-features1"

// templates lists the kinds of mutation. Each is a function that offers drafts to the site.
var templates = []struct {
	name  string
	offer func(*Site)
}{
	{"operator", operators},
	{"word", words},
	{"operand", operands},
	{"constant", constants},
	{"throughout", throughout},
	{"conversion", conversions},
	{"offset", offsets},
	{"term", terms},
	{"wrap", wraps},
	{"regroup", regroupings},
	{"unwrap", unwraps},
	{"swap", swaps},
	{"borrow", borrowings},
	{"argument", arguments},
	{"negation", negations},
	{"clause", clauses},
	{"test", newTests},
	{"removal", removals},
	{"opening", openings},
	{"indentation", shifts},
	{"jump", jumps},
	{"assignment", assignments},
	{"terminator", terminators},
	{"copy", copies},
	{"mined", mined},
}

// Weights is what training gives.
type Weights struct {
	Rules  []Rule
	Ranker learned.Ranker
}

// Valid reports whether the weights are whole.
func (w Weights) Valid() bool { return w.Ranker.Valid() }

// Load reads weights.
func Load(data []byte) (*Weights, error) { return learned.Load[Weights](data, Fit) }

// Shipped returns the embedded weights.
var Shipped = sync.OnceValues(func() (*Weights, error) { return Load(weights.Tweaks) })

// Mutations returns the site's small edits, likeliest first. One that several templates make has all their chances.
func (s *Site) Mutations() (drafts []site.Draft) {
	offered, descriptions := s.Enumerate(s.weights.Rules)
	chances := s.weights.Ranker.Probabilities(descriptions)
	index := map[patch.Key]int{}
	for i, d := range offered {
		key := s.Key(d)
		if _, known := index[key]; !known {
			index[key] = len(drafts)
			drafts = append(drafts, d)
		}
		drafts[index[key]].Chance += chances[i]
	}
	slices.SortStableFunc(drafts, func(a, b site.Draft) int { return cmp.Compare(b.Chance, a.Chance) })
	return drafts
}

// Enumerate returns every mutation, with repeats, and what the ranker is told of each. One more description comes
// last, and stands for a fix that is none of them.
func (s *Site) Enumerate(rules []Rule) (drafts []site.Draft, descriptions []learned.Description) {
	s.rules = rules
	for _, t := range templates {
		s.offers = nil
		if !s.TooLong() && s.Line.Statement != syntax.Import {
			t.offer(s)
		}
		for _, o := range s.offers {
			o.Source = t.name
			drafts = append(drafts, o.Draft)
			descriptions = append(descriptions, s.describe(o, len(s.offers)))
		}
	}
	return drafts, append(descriptions, s.describe(offer{Draft: site.Draft{Source: "none"}}, 0))
}

// Pairs makes two of the likeliest mutations at once.
func (s *Site) Pairs(mutations []site.Draft) (pairs []site.Draft) {
	const among, share = 30, 0.5
	mutations = mutations[:min(len(mutations), among)]
	changes := make([][]rewrite.Change, len(mutations))
	for i, d := range mutations {
		if d.Place == s.Own() && len(d.Tokens) > 0 {
			changes[i] = s.Changes(d)
		}
	}
	for i, first := range changes {
		for j, second := range changes {
			if len(first) > 0 && len(second) > 0 && first[len(first)-1].To < second[0].From {
				tokens := rewrite.Result(s.Line.Tokens, slices.Concat(first, second))
				chance := share * mutations[i].Chance * mutations[j].Chance
				pairs = append(pairs, site.Draft{Place: s.Own(), Tokens: tokens, Source: "pair", Chance: chance})
			}
		}
	}
	return pairs
}
