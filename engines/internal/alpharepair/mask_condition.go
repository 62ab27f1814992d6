package alpharepair

// The templates for a condition.

func (s *search) tests() (groups []group) {
	for _, g := range s.parentheses() {
		if word := g.opener.Text; word == "if" || word == "while" {
			groups = append(groups, g)
		} else if clauses := s.split(g, ";"); word == "for" && len(clauses) == 3 {
			groups = append(groups, clauses[1])
		}
	}
	return groups
}

func conditions(s *search) (masks []mask) {
	for _, g := range s.tests() {
		masks = append(masks, mask{from: g.from, to: g.to})
	}
	return masks
}

func addedClauses(s *search) (masks []mask) {
	for _, g := range s.tests() {
		masks = append(masks, mask{from: g.to, to: g.to, lead: "&&"}, mask{from: g.to, to: g.to, lead: "||"})
	}
	return masks
}
