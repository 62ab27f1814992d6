package mutation

import (
	"slices"
	"strings"

	"darn/analysis/syntax"
)

// The templates that reshape an expression.

// summands returns the amounts that a term may follow. Adding to a sum's left side is adding to the sum.
func (s *Site) summands() []Part {
	return slices.DeleteFunc(s.amounts(), func(p Part) bool { return p.node.Field == "left" && p.node.Parent.Does("+", "-") })
}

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

func terms(s *Site) {
	for _, p := range s.summands() {
		factor := "$0"
		if p.node.Does("+", "-") {
			factor = "( $0 )"
		}
		for _, product := range []string{" * 2", " / 2", " % 2"} {
			s.replace(p, factor+product)
		}
		for _, v := range s.nearest(6, scalar) {
			for _, pattern := range []string{grouped(p, "$0 + $1"), grouped(p, "$0 - $1"), factor + " * $1", factor + " / $1", factor + " % $1"} {
				s.replace(p, pattern, v.token)
			}
		}
	}
}

// wrappers holds what is forgotten around a number, and around anything else.
var wrappers = map[*syntax.Language]struct{ amount, other string }{
	syntax.C:    {"abs($0); fabs($0); -$0; (float) $0; (int) $0", "&$0; *$0; $0[$1]; $0[0]"},
	syntax.Java: {"Math.abs($0); -$0; (double) $0; (long) $0; Math.max($0, $1); Math.min($0, $1)", "$0[$1]"},
	syntax.Python: {"abs($0); -$0; int($0); max($0, $1); min($0, $1)",
		"len($0); range($0); list($0); tuple($0); set($0); sorted($0); str($0); [$0]; ($0,); $0[$1]; $0[0]; $0[1]; $0[-1]; $0[1:]; $0[:-1]; $0[::-1]; $0[:]"},
}

func wraps(s *Site) {
	table, amounts := wrappers[s.File.Language], s.amounts()
	for _, p := range s.readings() {
		var patterns []string
		if slices.Contains(amounts, p) {
			patterns = strings.Split(table.amount, "; ")
		}
		v := s.named[s.texts[p.From]]
		switch {
		case s.File.Language == syntax.Python:
			if !isTest(p.node) && !p.node.Is("number", "string", "true", "false", "null") {
				patterns = append(patterns, strings.Split(table.other, "; ")...)
			}
		case v != nil && p.node.Is("name") && !scalar(v) && p.node.Field != "object":
			patterns = append(patterns, strings.Split(table.other, "; ")...)
		case s.File.Language == syntax.C && p.node.Is("name", "index", "member") && p.node.Parent.Is("argument_list"):
			patterns = append(patterns, "&$0")
		}
		for _, pattern := range patterns {
			if !p.node.Is("binary") || strings.Contains(pattern, "($0") || strings.Contains(pattern, "[$0") {
				s.fillHoles(pattern, func(holes ...[]syntax.Token) { s.replace(p, pattern, holes...) })
			}
		}
	}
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
		for _, v := range s.nearest(5, func(v *variable) bool { return scalar(v) || !strings.Contains(pattern, "$0") }) {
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
		if p.node.Parent.Is("statement") || !p.node.Is("binary", "unary", "choice", "cast", "call", "index", "member", "list", "tuple") {
			continue
		}
		inner := slices.Concat(s.children(p.node), s.children(p.node.Get("arguments")), s.children(p.node.Get("function")))
		for _, part := range inner {
			if isValue(part.node) {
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
			siblings := a.node.Parent == b.node.Parent && a.node.Field != "object" && !a.node.Parent.Does("*", "==", "!=")
			if a.To < b.From && (siblings || a.node.Is("name") && b.node.Is("name") && a.node.Field == b.node.Field) {
				s.replace(Part{a.node.Parent, a.From, b.To}, "$1 $3 $2", s.tokens(b), s.tokens(a), s.Line.Tokens[a.To:b.From])
			}
		}
	}
}

// donors returns the short expressions of the site's function, nearest first.
func (s *Site) donors(n int, wanted func(*syntax.Node) bool) (found [][]syntax.Token) {
	const maxTokens, maxBytes = 10, 2000
	var nodes []*syntax.Node
	distance := func(n *syntax.Node) int { return max(n.Start-s.Line.Span().End, s.Line.Span().Start-n.End, 0) }
	for n := range s.function.All("binary", "unary", "call", "index", "member") {
		if distance(n) < maxBytes && isValue(n) && !n.Parent.Is("statement") && !n.Does("&") && len(n.Tokens()) <= maxTokens && wanted(n) {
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

// arguments adds one to a call, or takes one away.
func arguments(s *Site) {
	for _, c := range s.Calls() {
		name := s.texts[c.Open-1]
		if s.File.Language == syntax.C && !among(name, "printf scanf") {
			continue
		}
		for i, a := range c.Arguments {
			switch {
			case i > 0:
				s.replace(Part{a.node, a.From - 1, a.To}, "")
			case len(c.Arguments) > 1:
				s.replace(Part{a.node, a.From, a.To + 1}, "")
			default:
				s.replace(a, "")
			}
		}
		extras := [][]syntax.Token{s.Code("0"), s.Code("1"), s.Code("-1")}
		for _, v := range s.nearest(8, anyVariable) {
			extras = append(extras, v.token)
		}
		if among(name, "sort sorted") {
			extras = append(extras, s.Code("reverse=true"))
		}
		for _, extra := range extras {
			if len(c.Arguments) == 0 {
				s.replace(s.before(c.Close), "$1", extra)
				continue
			}
			if s.replace(s.before(c.Close), ", $1", extra); s.File.Language != syntax.C {
				s.replace(s.before(c.Open+1), "$1 ,", extra)
			}
		}
	}
}
