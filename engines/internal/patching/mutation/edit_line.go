package mutation

import (
	"slices"

	"darn/analysis/syntax"
)

// The templates that add, remove or move a statement.

// statements returns the simple ones that start and end on the line.
func (s *Site) statements() (parts []Part) {
	for _, owner := range s.owners {
		for n := owner; n != nil; n = n.Parent {
			if p := s.part(n); n.Is("statement", "return", "break", "continue", "pass_statement") && s.whole(p) && !slices.Contains(parts, p) {
				parts = append(parts, p)
			}
		}
	}
	return parts
}

func removals(s *Site) {
	if whole := (Part{s.owners[0], 0, len(s.texts)}); syntax.Imbalance(s.texts) == 0 {
		s.replace(whole, "")
	}
	for _, p := range s.statements() {
		if p.To-p.From < len(s.texts) {
			s.replace(p, "")
		}
	}
	for i, text := range s.texts {
		if text == "else" && len(s.texts) > 1 && s.File.Language != syntax.Python {
			s.replace(s.token(i), "")
		}
	}
}

// openings supplies a forgotten "return", "else", target or first value.
func openings(s *Site) {
	for _, p := range s.statements() {
		switch value := p.node.Item(0); {
		case value.Name() == "print" && s.File.Language == syntax.Python:
			s.replace(p, "return $1", s.Line.Tokens[min(p.From+2, p.To-1):p.To-1])
		case p.node.Is("statement") && value.Is("call", "name", "binary", "index") && !among(value.Name(), "printf scanf println"):
			s.replace(s.before(p.From), "return")
			for _, v := range s.nearest(6, anyVariable) {
				s.replace(s.before(p.From), "$1 =", v.token)
			}
		case p.node.Is("statement") && value.Does("=") && s.part(value.Get("right")).From < p.To:
			s.replace(Part{p.node, p.From, s.part(value.Get("right")).From}, "")
		}
	}
	if s.File.Language == syntax.Python {
		return
	}
	for i, text := range s.texts {
		if text == "if" && (i == 0 || s.texts[i-1] == "}") {
			s.replace(s.before(i), "else")
		}
		if v := s.named[text]; v != nil && v.At == s.Line.Tokens[i].Start && i+1 < len(s.texts) && among(s.texts[i+1], ", ;") && s.Line.Statement == syntax.Declaration {
			s.replace(s.token(i), "$0 = 0")
			s.replace(s.token(i), "$0 = 1")
		}
		if text == "]" && s.owners[i].Is("array_declarator") && s.owners[i].Parent.Is("declaration") {
			s.replace(s.token(i), "$0 = {0}")
		}
	}
}

// shifts moves a line into the block before it, or out of its own.
func shifts(s *Site) {
	if !s.File.Language.Offside || s.Index == 0 {
		return
	}
	before, after := s.depth(s.Index-1), s.depth(s.Index+1)
	if s.texts[len(s.texts)-1] == ":" {
		after = 0
	}
	for depth := after; depth <= before; depth++ {
		if depth != s.Line.Depth && s.Line.Depth <= before {
			s.add([]Place{{Side: Instead, Depth: depth}}, "$1", s.Line.Tokens)
		}
	}
}

// slots returns the gaps, and the line's own place if it is one simple statement.
func (s *Site) slots() []Place {
	if all := s.statements(); len(all) == 1 && all[0].To-all[0].From == len(s.texts) {
		return append(s.Gaps(), s.Own())
	}
	return s.Gaps()
}

func jumps(s *Site) {
	places := s.slots()
	if s.Line.Loops > 0 || s.Line.Statement == syntax.Loop || s.Index > 0 && s.File.Code[s.Index-1].Loops > 0 || s.owners[0].Within("switch_statement", "switch_block") != nil {
		s.add(places, "break;")
		s.add(places, "continue;")
	}
	if s.File.Language == syntax.C {
		s.add(places, `printf("\n");`)
	}
	if !s.File.Language.Offside && s.texts[0] != "else" {
		s.add(places[:1], "else")
	}
	if s.function == s.root {
		return
	}
	s.add(places, "return 0;")
	s.add(places, "return 1;")
	if s.File.Language != syntax.C {
		s.add(places, "return true;")
		s.add(places, "return false;")
	}
	for _, v := range s.nearest(6, func(v *variable) bool { return s.File.Language != syntax.C || scalar(v) && s.function.Name() != "main" }) {
		s.add(places, "return $1;", v.token)
	}
	for _, donor := range s.donors(4, func(*syntax.Node) bool { return s.File.Language == syntax.Python }) {
		s.add(places, "return $1", donor)
	}
}

func assignments(s *Site) {
	places, steps := s.Gaps(), []string{"$1 = 0;", "$1 = 1;", "$1++;", "$1--;"}
	if s.File.Language == syntax.Python {
		steps[2], steps[3] = "$1 += 1", "$1 -= 1"
	}
	for _, v := range s.nearest(10, scalar) {
		for _, step := range steps {
			s.add(places, step, v.token)
		}
	}
	for _, a := range s.nearest(7, func(v *variable) bool { return scalar(v) || s.File.Language != syntax.C }) {
		for _, b := range s.nearest(6, func(b *variable) bool { return s.fits(a, b) }) {
			if s.add(places, "$1 = $2;", a.token, b.token); scalar(a) && scalar(b) {
				s.add(places[:1], "$1 = $1 + $2;", a.token, b.token)
				s.add(places[:1], "$1 = $1 % $2;", a.token, b.token)
			}
		}
	}
}

// terminators ends a C string.
func terminators(s *Site) {
	for _, text := range s.nearest(4, func(v *variable) bool { return s.File.Language == syntax.C && v.Type == "char*" }) {
		for _, length := range s.nearest(6, scalar) {
			s.add(s.Gaps(), `$1[$2] = '\0';`, text.token, length.token)
		}
	}
}

// copies adds a statement that the program has nearby. A neighbour also comes with another variable in it.
func copies(s *Site) {
	const reach = 25
	places, seen := s.slots(), map[string]bool{}
	for i := max(s.Index-reach, 0); i < min(s.Index+reach, len(s.File.Code)); i++ {
		line := s.File.Code[i]
		code, last := syntax.Format(line.Tokens), line.Tokens[len(line.Tokens)-1].Text
		if line.Statement != syntax.Expression && line.Statement != syntax.Return || seen[code] || len(line.Tokens) > MaxLineTokens/4 ||
			last != ";" && !s.File.Language.Offside || syntax.Imbalance(syntax.Texts(line.Tokens)) > 0 || !s.usable(line.Tokens) {
			continue
		}
		if seen[code] = true; i != s.Index {
			s.add(places, "$1", line.Tokens)
		}
		for at, t := range line.Tokens {
			if own := s.named[t.Text]; own != nil && (i == s.Index || i == s.Index-1) {
				for _, v := range s.nearest(4, func(v *variable) bool { return s.fits(v, own) }) {
					s.add(s.Gaps()[:1], "$2 $1 $3", v.token, line.Tokens[:at], line.Tokens[at+1:])
				}
			}
		}
	}
}
