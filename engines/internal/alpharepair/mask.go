package alpharepair

import (
	"darn/analysis/syntax"
)

// place says where a new line goes.
type place uint8

const (
	instead place = iota
	above
	below
	places
)

// mask hides the line's tokens from up to to. A new line keeps none of them.
type mask struct {
	place    place
	from, to int
	lead     string // what the fill must start with
	// choices, if there are any, are the only fills allowed, and the backbone chooses among them.
	choices []string

	name  string
	prior float64
}

// score weighs the backbone's opinion against how often a mask of this kind holds the fix. Shown the line
// as a comment, the backbone mostly copies it, so its log-probabilities overstate what a change costs.
func (m mask) score(logProb float64) float64 { return m.prior + logProb/2 }

// templates is the table of masks. The priors are log-odds, set on the training bugs.
var templates = []struct {
	name  string
	prior float64
	find  func(*search) []mask
}{
	{"line", 0, wholeLine},
	{"new line", 0, newLines},
	{"removal", 3, removals},
	{"prefix", 0, keptPrefixes},
	{"suffix", 0, keptSuffixes},
	{"callee", 0, callees},
	{"arguments", 0.5, allArguments},
	{"argument", 0.5, eachArgument},
	{"added argument", 0, addedArguments},
	{"condition", 0.5, conditions},
	{"added clause", 1, addedClauses},
	{"operator", 2.5, operators},
	{"operand", 1.5, operands},
	{"conversion", 1, conversions},
	{"off by one", 2.5, offsets},
	{"prefix word", 2, prefixWords},
}

func (s *search) masks() []mask {
	var masks []mask
	for _, t := range templates {
		for _, m := range t.find(s) {
			m.name, m.prior = t.name, t.prior
			masks = append(masks, m)
		}
	}
	return masks
}

// kept returns the tokens on either side of a mask.
func (s *search) kept(m mask) (prefix, suffix []syntax.Token) {
	if m.place != instead {
		return nil, nil
	}
	return s.line.Tokens[:m.from], s.line.Tokens[m.to:]
}

// group is what stands between a pair of brackets, from its first token up to its closing one.
type group struct {
	from, to int
	opener   syntax.Token // the token before the opening bracket
}

// parentheses finds the pairs that open and close on the line.
func (s *search) parentheses() []group {
	var groups []group
	var open []int
	for i, t := range s.line.Tokens {
		if t.Text == "(" {
			open = append(open, i)
		} else if n := len(open); t.Text == ")" && n > 0 {
			if start := open[n-1]; start > 0 {
				groups = append(groups, group{start + 1, i, s.line.Tokens[start-1]})
			}
			open = open[:n-1]
		}
	}
	return groups
}

// split cuts a group at each separator that no inner bracket holds.
func (s *search) split(g group, separator string) []group {
	var parts []group
	from, depth := g.from, 0
	for i := g.from; i < g.to; i++ {
		switch text := s.line.Tokens[i].Text; {
		case text == "(" || text == "[":
			depth++
		case text == ")" || text == "]":
			depth--
		case text == separator && depth == 0:
			parts, from = append(parts, group{from, i, g.opener}), i+1
		}
	}
	return append(parts, group{from, g.to, g.opener})
}
