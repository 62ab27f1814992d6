package mutation

import (
	"slices"

	"darn/analysis/syntax"
	"darn/engines/internal/common/patch"
	"darn/engines/internal/patching/site"
)

// The templates that add, remove or move a statement.

// statements returns the simple statements that start and end on the line.
func (s *Site) statements() (parts []Part) {
	for _, owner := range s.Owners {
		for n := owner; n != nil; n = n.Parent {
			simple := n.Is("statement", "return", "break", "continue", "pass_statement")
			if simple && s.Holds(n) && !slices.Contains(parts, s.part(n)) {
				parts = append(parts, s.part(n))
			}
		}
	}
	return parts
}

// removals takes away the whole line, one of its statements, or an "else".
func removals(s *Site) {
	if syntax.Imbalance(s.Texts) == 0 {
		s.replace(Part{s.Owners[0], 0, len(s.Texts)}, "")
	}
	for _, p := range s.statements() {
		if p.To-p.From < len(s.Texts) {
			s.replace(p, "")
		}
	}
	for i, text := range s.Texts {
		if text == "else" && len(s.Texts) > 1 && s.language.ElseTakesAnyStatement {
			s.replace(s.token(i), "")
		}
	}
}

// calledForEffect names functions whose result nobody wants, in whichever language they are met.
const calledForEffect = "printf scanf println"

// openings supplies a forgotten "return", "else", target or first value.
func openings(s *Site) {
	references(s)
	for _, p := range s.statements() {
		value := p.node.Item(0)
		isDropped := p.node.Is("statement") && value.Is("call", "name", "binary", "index") && !s.isPlumbing(value)
		switch {
		case slices.Contains(s.language.PrintsForReturn, value.Name()):
			s.replace(p, "return $1", s.Line.Tokens[min(p.From+2, p.To-1):p.To-1])
		case isDropped && !among(value.Name(), calledForEffect):
			s.replace(s.before(p.From), "return")
			for _, v := range s.nearest(6, anyVariable) {
				s.replace(s.before(p.From), "$1 =", v.token)
			}
		case p.node.Is("statement") && value.Does("=") && s.part(value.Get("right")).From < p.To:
			s.replace(Part{p.node, p.From, s.part(value.Get("right")).From}, "")
		}
	}
	for i, text := range s.Texts {
		if text == "if" && (i == 0 || s.Texts[i-1] == "}") && s.language.ElseTakesAnyStatement {
			s.replace(s.before(i), "else")
		}
		for _, pattern := range s.initialisers(i) {
			s.replace(s.token(i), pattern)
		}
	}
}

// initialisers returns the patterns for a first value, if token i ends a declaration that gives none.
func (s *Site) initialisers(i int) []string {
	v := s.named[s.Texts[i]]
	declared := v != nil && v.At == s.Line.Tokens[i].Start && s.Line.Statement == syntax.Declaration
	switch {
	case declared && i+1 < len(s.Texts) && among(s.Texts[i+1], ", ;"):
		return s.language.Initialisers
	case s.Texts[i] == "]" && s.Owners[i].Is("array_declarator") && s.Owners[i].Parent.Is("declaration"):
		return s.language.ArrayInitialisers
	}
	return nil
}

// shifts moves a line into the block before it, or out of its own.
func shifts(s *Site) {
	if !s.File.Language.Offside || s.Index == 0 {
		return
	}
	before, after := s.DepthAt(s.Index-1), s.DepthAt(s.Index+1)
	if s.Texts[len(s.Texts)-1] == ":" {
		after = 0
	}
	for depth := after; depth <= before; depth++ {
		if depth != s.Line.Depth && s.Line.Depth <= before {
			s.add([]patch.Place{{Side: patch.Instead, Depth: depth}}, "$1", s.Line.Tokens)
		}
	}
}

// slots returns the gaps, and the line's own place if it is one simple statement.
func (s *Site) slots() []patch.Place {
	all := s.statements()
	if len(all) == 1 && all[0].To-all[0].From == len(s.Texts) {
		return append(s.Gaps(), s.Own())
	}
	return s.Gaps()
}

// jumps adds a "break", a "continue", an "else", a "return", or a statement that is often forgotten.
func jumps(s *Site) {
	places := s.slots()
	inLoop := s.Line.Loops > 0 || s.Line.Statement == syntax.Loop
	afterLoop := s.Index > 0 && s.File.Code[s.Index-1].Loops > 0
	inSwitch := s.Owners[0].Within("switch_statement", "switch_block") != nil
	if inLoop || afterLoop || inSwitch {
		s.add(places, "break;")
		s.add(places, "continue;")
	}
	for _, statement := range s.language.ForgottenStatements {
		s.add(places, statement)
	}
	if s.language.ElseTakesAnyStatement && s.Texts[0] != "else" {
		s.add(places[:1], "else")
	}
	if s.Function != s.Root {
		s.addReturns(places)
	}
}

func (s *Site) addReturns(places []patch.Place) {
	s.add(places, "return 0;")
	s.add(places, "return 1;")
	if s.language.HasBooleans {
		s.add(places, "return true;")
		s.add(places, "return false;")
	}
	if slices.Contains(s.language.ExitFunctions, s.Function.Name()) {
		return
	}
	for _, v := range s.nearest(6, s.assignable) {
		s.add(places, "return $1;", v.token)
	}
	if s.language.DynamicTypes {
		for _, donor := range s.donors(4, func(*syntax.Node) bool { return true }) {
			s.add(places, "return $1;", donor)
		}
	}
}

// assignments adds a line that resets a variable, steps it, or gives it the value of another.
func assignments(s *Site) {
	places := s.Gaps()
	steps := append([]string{"$1 = 0;", "$1 = 1;"}, s.language.Increments...)
	for _, v := range s.nearest(10, scalar) {
		for _, step := range steps {
			s.add(places, step, v.token)
		}
	}
	for _, a := range s.nearest(7, s.assignable) {
		for _, b := range s.nearest(6, func(b *variable) bool { return s.fits(a, b) }) {
			s.add(places, "$1 = $2;", a.token, b.token)
			if scalar(a) && scalar(b) {
				s.add(places[:1], "$1 = $1 + $2;", a.token, b.token)
				s.add(places[:1], "$1 = $1 % $2;", a.token, b.token)
			}
		}
	}
}

// terminators adds a line that ends a string, where the program must do that itself.
func terminators(s *Site) {
	patterns := s.language.Terminators
	for _, text := range s.nearest(4, func(v *variable) bool { return patterns[v.Type] != "" }) {
		for _, length := range s.nearest(6, scalar) {
			s.add(s.Gaps(), patterns[text.Type], text.token, length.token)
		}
	}
}

// copies adds a statement that the program has nearby. A neighbour also comes with another variable in it.
func copies(s *Site) {
	const reach = 25
	places := s.slots()
	seen := map[string]bool{}
	for i := max(s.Index-reach, 0); i < min(s.Index+reach, len(s.File.Code)); i++ {
		line := s.File.Code[i]
		code := syntax.Format(line.Tokens)
		if seen[code] || !s.copyable(line) {
			continue
		}
		seen[code] = true
		if i != s.Index {
			s.add(places, "$1", line.Tokens)
		}
		for at, t := range line.Tokens {
			own := s.named[t.Text]
			if own != nil && (i == s.Index || i == s.Index-1) {
				for _, v := range s.nearest(4, func(v *variable) bool { return s.fits(v, own) }) {
					s.add(s.Gaps()[:1], "$2 $1 $3", v.token, line.Tokens[:at], line.Tokens[at+1:])
				}
			}
		}
	}
}

// copyable reports whether a line is one short, whole statement that would make sense at the site.
func (s *Site) copyable(line syntax.Line) bool {
	simple := line.Statement == syntax.Expression || line.Statement == syntax.Return
	if !simple || len(line.Tokens) > site.MaxTokens/4 {
		return false
	}
	ended := s.File.Language.Offside || line.Tokens[len(line.Tokens)-1].Text == ";"
	return ended && syntax.Imbalance(syntax.Texts(line.Tokens)) <= 0 && s.usable(line.Tokens)
}
