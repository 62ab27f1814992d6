package coursefixer

import (
	"slices"

	"darn/analysis/syntax"
	"darn/engines/internal/common/rewrite"
)

const (
	maxPlacings   = 12  // of one rule on one line
	maxLineTokens = 200 // a longer line is data
)

// Apply returns the ways in which a rule's steps fit a line.
func (r Rule) Apply(language *syntax.Language, line []syntax.Token) [][]rewrite.Change {
	if len(r.Steps) == 0 || len(line) > maxLineTokens {
		return nil
	}
	placings := [][]rewrite.Change{nil}
	for _, s := range r.Steps {
		var longer [][]rewrite.Change
		for _, c := range s.places(language, line) {
			for _, p := range placings {
				if len(longer) < maxPlacings && (p == nil || p[len(p)-1].To < c.From) {
					longer = append(longer, append(slices.Clip(p), c))
				}
			}
		}
		placings = longer
	}
	// One slip is often made all along a line.
	if len(r.Steps) == 1 && len(r.Steps[0].Delete) > 0 && len(placings) > 1 {
		everywhere := slices.Clone(placings[0])
		for _, p := range placings[1:] {
			if everywhere[len(everywhere)-1].To < p[0].From {
				everywhere = append(everywhere, p[0])
			}
		}
		placings = append(placings, everywhere)
	}
	return placings
}

// places returns where a step fits. The gaps that are known on both sides come first.
func (s Step) places(language *syntax.Language, line []syntax.Token) []rewrite.Change {
	var insert []syntax.Token
	for _, text := range s.Insert {
		insert = append(insert, language.Lex(text)...)
	}
	var sure, likely []rewrite.Change
	texts := syntax.Texts(line)
	for from := 0; from+len(s.Delete) <= len(line) && len(insert)+len(s.Delete) > 0; from++ {
		c := rewrite.Change{From: from, To: from + len(s.Delete), Insert: insert}
		after := slices.Contains(s.After, shapeAt(line, from-1))
		before := slices.Contains(s.Before, shapeAt(line, from))
		if len(s.Delete) > 0 && slices.Equal(texts[c.From:c.To], s.Delete) || len(s.Delete) == 0 && after && before {
			sure = append(sure, c)
		} else if len(s.Delete) == 0 && (after || before) {
			likely = append(likely, c)
		}
	}
	return append(sure, likely...)
}
