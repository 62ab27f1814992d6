package restructure

import (
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/common/rewrite"
)

// Idiom says that a statement, a call or a comparison of one form may have been meant in another. In both, $1 to $4
// stand for any code whose brackets match, $a and $b for one name each, and $o for an operator that compares.
type Idiom struct {
	Wrong, Right string
	// IsRare says that code of the wrong form is usually right, or has many idioms.
	IsRare bool
}

func idioms(s *statement) {
	const usual, rare = 0.06, 0.015
	var nodes []*syntax.Node
	if s.node.Is(simple...) {
		nodes = append(nodes, s.node)
	}
	for n := range s.node.All("call", "binary") {
		if n.Line() == s.node.Line() && s.spanOf(n) != s.spanOf(s.node) {
			nodes = append(nodes, n)
		}
	}
	for i, idiom := range s.language.Idioms {
		for _, n := range nodes {
			holes := map[string]string{}
			if !s.matches(s.patterns[i], n.Tokens(), holes) {
				continue
			}
			var pairs []string
			for hole, text := range holes {
				pairs = append(pairs, hole, text)
			}
			right := strings.NewReplacer(pairs...).Replace(idiom.Right)
			title := "Change to " + rewrite.Quoted(right)
			if n != s.node {
				title = "Change " + rewrite.Quoted(n.Text()) + " to " + rewrite.Quoted(right)
			}
			chance := usual
			if idiom.IsRare {
				chance = rare
			}
			span := s.spanOf(n)
			s.offer(chance, title, edit(span.Start, span.End, right).Narrowed(s.File.Text))
		}
	}
}

// matches reports whether tokens fit a pattern, and records what its holes stand for.
func (s *statement) matches(pattern, tokens []syntax.Token, holes map[string]string) bool {
	if len(pattern) == 0 || len(tokens) == 0 {
		return len(pattern) == len(tokens)
	}
	hole := pattern[0].Text
	if !strings.HasPrefix(hole, "$") {
		return hole == tokens[0].Text && s.matches(pattern[1:], tokens[1:], holes)
	}
	known, isKnown := holes[hole]
	longest := len(tokens)
	if hole >= "$a" {
		longest = 1
		fits := tokens[0].Kind == syntax.Name
		if hole == "$o" {
			fits = slices.Contains(comparisons, tokens[0].Text)
		}
		if !fits {
			return false
		}
	}
	for n := 1; n <= longest; n++ {
		text := s.File.Text[tokens[0].Start:tokens[n-1].End]
		if isKnown && text != known || syntax.Imbalance(syntax.Texts(tokens[:n])) != 0 {
			continue
		}
		holes[hole] = text
		if s.matches(pattern[1:], tokens[n:], holes) {
			return true
		}
	}
	if !isKnown {
		delete(holes, hole)
	}
	return false
}
