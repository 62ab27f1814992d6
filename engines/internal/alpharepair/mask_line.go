package alpharepair

import "darn/analysis/syntax"

// The complete and partial masks.

func wholeLine(s *search) []mask { return []mask{{to: len(s.line.Tokens)}} }

func newLines(*search) []mask { return []mask{{place: above}, {place: below}} }

func keptPrefixes(s *search) (masks []mask) {
	for from := 1; from <= len(s.line.Tokens); from++ {
		masks = append(masks, mask{from: from, to: len(s.line.Tokens)})
	}
	return masks
}

func keptSuffixes(s *search) (masks []mask) {
	for to := range s.line.Tokens {
		masks = append(masks, mask{to: to})
	}
	return masks
}

// removals take out the line, or one of its statements, or an empty one.
func removals(s *search) []mask {
	line := s.line.Tokens
	masks := []mask{{to: len(line), choices: []string{""}}}
	from := 0
	for i, t := range line {
		if t.Text == ";" && syntax.Imbalance(syntax.Texts(line[from:i])) == 0 {
			masks = append(masks, mask{from: from, to: i + 1, choices: []string{""}})
			if first := line[from].Text; first == "for" || first == "while" || first == "if" {
				masks = append(masks, mask{from: i, to: i + 1, choices: []string{""}})
			}
			from = i + 1
		} else if t.Text == "{" || t.Text == "}" {
			from = i + 1
		}
	}
	return masks
}
