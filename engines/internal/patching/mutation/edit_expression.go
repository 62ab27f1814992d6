package mutation

import (
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/patching/site"
)

// The templates that reshape an expression.

// summands returns the amounts that a term may follow. Adding to a sum's left side is adding to the sum.
func (s *Site) summands() []Part {
	return slices.DeleteFunc(s.amounts(), func(p Part) bool {
		return p.node.Field == "left" && p.node.Parent.Does("+", "-")
	})
}

// offsets moves an amount by one or two, or puts a variable that is off by one for a number.
func offsets(s *Site) {
	for _, p := range s.summands() {
		if p.node.Does("+", "-") && p.node.Get("right").Is("number") {
			continue
		}
		for _, sum := range []string{"$0 + 1", "$0 - 1", "$0 + 2", "$0 - 2"} {
			s.replace(p, grouped(p, sum))
		}
	}
	for _, p := range s.parts {
		if p.node.Is("number") && !p.node.Parent.Is("binary", "unary") {
			for _, v := range s.nearest(6, scalar) {
				s.replace(p, "$1 + 1", v.token)
				s.replace(p, "$1 - 1", v.token)
			}
		}
	}
}

// terms combines an amount with 2, or with a variable.
func terms(s *Site) {
	for _, p := range s.summands() {
		factor := "$0"
		if p.node.Does("+", "-") {
			factor = "( $0 )"
		}
		for _, product := range []string{" * 2", " / 2", " % 2"} {
			s.replace(p, factor+product)
		}
		patterns := []string{
			grouped(p, "$0 + $1"), grouped(p, "$0 - $1"), factor + " * $1", factor + " / $1", factor + " % $1",
		}
		for _, v := range s.nearest(6, scalar) {
			for _, pattern := range patterns {
				s.replace(p, pattern, v.token)
			}
		}
	}
}

// wraps puts a call, a cast, an index or an operator around a value.
func wraps(s *Site) {
	amounts := s.amounts()
	for _, p := range s.readings() {
		patterns := s.otherWrappers(p)
		if slices.Contains(amounts, p) {
			patterns = slices.Concat(s.language.NumberWrappers, patterns)
		}
		for _, pattern := range patterns {
			bracketed := strings.Contains(pattern, "($0") || strings.Contains(pattern, "[$0")
			if bracketed || !p.node.Is("binary") {
				s.fillHoles(pattern, func(holes ...[]syntax.Token) { s.replace(p, pattern, holes...) })
			}
		}
	}
}

// otherWrappers returns the patterns that suit a part for some other reason than that it is a number.
func (s *Site) otherWrappers(p Part) []string {
	switch {
	case s.mightBeCollection(p):
		return s.language.CollectionWrappers
	case p.node.Is("name", "index", "member") && p.node.Parent.Is("argument_list"):
		return s.language.ArgumentWrappers
	}
	return nil
}

func (s *Site) mightBeCollection(p Part) bool {
	if s.language.DynamicTypes {
		return !isTest(p.node) && !p.node.Is("number", "string", "true", "false", "null")
	}
	v := s.named[s.Texts[p.From]]
	return v != nil && p.node.Is("name") && !scalar(v) && p.node.Field != "object"
}

// fillHoles calls use with each choice of variables for a pattern's holes.
func (s *Site) fillHoles(pattern string, use func(...[]syntax.Token)) {
	switch {
	case strings.Contains(pattern, "$2"):
		for _, a := range s.nearest(5, anyVariable) {
			for _, b := range s.nearest(5, func(b *variable) bool { return b != a }) {
				use(a.token, b.token)
			}
		}
	case strings.Contains(pattern, "$1"):
		wanted := anyVariable
		if strings.Contains(pattern, "$0") { // the variable is an index, or a second operand
			wanted = scalar
		}
		for _, v := range s.nearest(5, wanted) {
			use(v.token)
		}
	default:
		use()
	}
}

// regroupings moves the brackets of two operators in a row.
func regroupings(s *Site) {
	for _, p := range s.parts {
		sides := s.children(p.node)
		if !p.node.Is("binary") || len(sides) != 2 {
			continue
		}
		for i, side := range sides {
			inner := s.children(side.node.Inner())
			switch {
			case !side.node.Inner().Is("binary") || len(inner) != 2 || isTest(p.node) != isTest(side.node):
			case side.node.Is("parentheses"):
				s.replace(side, "$1", s.Line.Tokens[side.From+1:side.To-1])
			case i == 0:
				s.replace(Part{p.node, inner[1].From, p.To}, "( $0 )")
			default:
				s.replace(Part{p.node, p.From, inner[0].To}, "( $0 )")
			}
		}
	}
}

// unwraps puts one of its own operands for an expression.
func unwraps(s *Site) {
	for _, p := range s.parts {
		compound := p.node.Is("binary", "unary", "choice", "cast", "call", "index", "member", "list", "tuple")
		if !compound || p.node.Parent.Is("statement") {
			continue
		}
		inner := slices.Concat(
			s.children(p.node), s.children(p.node.Get("arguments")), s.children(p.node.Get("function")),
		)
		for _, part := range inner {
			if site.IsValue(part.node) {
				s.replace(p, "$1", s.tokens(part))
			}
		}
	}
}

// swaps exchanges two operands, two arguments or two variables.
func swaps(s *Site) {
	const maxParts = 16
	parts := s.parts[:min(len(s.parts), maxParts)]
	for i, a := range parts {
		for _, b := range parts[i+1:] {
			commutes := a.node.Parent.Does("*", "==", "!=")
			siblings := a.node.Parent == b.node.Parent && a.node.Field != "object" && !commutes
			namesInOneRole := a.node.Is("name") && b.node.Is("name") && a.node.Field == b.node.Field
			if a.To < b.From && (siblings || namesInOneRole) {
				between := s.Line.Tokens[a.To:b.From]
				s.replace(Part{a.node.Parent, a.From, b.To}, "$1 $3 $2", s.tokens(b), s.tokens(a), between)
			}
		}
	}
}

// donors returns the short expressions of the site's function, nearest first.
func (s *Site) donors(n int, wanted func(*syntax.Node) bool) (found [][]syntax.Token) {
	const maxTokens, maxBytes = 10, 2000
	var nodes []*syntax.Node
	distance := func(n *syntax.Node) int { return max(n.Start-s.Line.Span().End, s.Line.Span().Start-n.End, 0) }
	for n := range s.Function.All("binary", "unary", "call", "index", "member") {
		if distance(n) >= maxBytes {
			continue
		}
		isRead := site.IsValue(n) && !n.Parent.Is("statement") && !n.Does("&") && !s.isPlumbing(n)
		if isRead && len(n.Tokens()) <= maxTokens && wanted(n) {
			nodes = append(nodes, n)
		}
	}
	slices.SortStableFunc(nodes, func(a, b *syntax.Node) int { return distance(a) - distance(b) })
	for i, node := range nodes {
		if len(found) < n && !slices.ContainsFunc(nodes[:i], node.Same) && s.usable(node.Tokens()) {
			found = append(found, node.Tokens())
		}
	}
	return found
}

// borrowings puts another of the function's expressions for a value.
func borrowings(s *Site) {
	donors := s.donors(14, func(n *syntax.Node) bool { return !isTest(n) })
	for _, p := range s.readings() {
		if !isTest(p.node) && !p.node.Is("string") && p.node.Field != "object" {
			for _, donor := range donors {
				s.replace(p, "$1", donor)
			}
		}
	}
}

// arguments adds an argument to a call, or takes one away.
func arguments(s *Site) {
	streamItems(s)
	for _, c := range s.Calls() {
		name := s.Texts[c.Open-1]
		if !s.language.FlexibleCalls && !slices.Contains(s.language.FormatFunctions, name) {
			continue
		}
		for i, a := range s.partsOf(c.Arguments) {
			switch {
			case i > 0:
				s.replace(Part{a.node, a.From - 1, a.To}, "")
			case len(c.Arguments) > 1:
				s.replace(Part{a.node, a.From, a.To + 1}, "")
			default:
				s.replace(a, "")
			}
		}
		extras := [][]syntax.Token{s.code("0"), s.code("1"), s.code("-1")}
		for _, v := range s.nearest(8, anyVariable) {
			extras = append(extras, v.token)
		}
		if optional, ok := s.language.OptionalArguments[name]; ok {
			extras = append(extras, s.code(optional))
		}
		for _, extra := range extras {
			if len(c.Arguments) == 0 {
				s.replace(s.before(c.Close), "$1", extra)
				continue
			}
			s.replace(s.before(c.Close), ", $1", extra)
			if s.language.FlexibleCalls { // otherwise the first argument is a format, and stays first
				s.replace(s.before(c.Open+1), "$1 ,", extra)
			}
		}
	}
}
