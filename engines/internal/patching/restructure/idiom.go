package restructure

import (
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/common/rewrite"
)

// Idiom says that a whole statement of one form may have been meant in another. In both, $1 to $4 stand for any code
// whose brackets match, and $a and $b for one name each.
type Idiom struct{ Wrong, Right string }

func idioms(s *statement) {
	const chance = 0.06
	if !s.node.Is(simple...) {
		return
	}
	span := s.spanOf(s.node)
	for _, idiom := range s.language.Idioms {
		holes := map[string]string{}
		if !s.matches(s.File.Language.Lex(idiom.Wrong), s.node.Tokens(), holes) {
			continue
		}
		var pairs []string
		for hole, text := range holes {
			pairs = append(pairs, hole, text)
		}
		right := strings.NewReplacer(pairs...).Replace(idiom.Right)
		s.offer(chance, "Change to "+rewrite.Quoted(right), edit(span.Start, span.End, right))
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
		if tokens[0].Kind != syntax.Name {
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
