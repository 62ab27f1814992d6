package mutation

import (
	"cmp"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
)

// variable is one that a site may use.
type variable struct {
	syntax.Symbol
	token    []syntax.Token
	distance int // in tokens, to its nearest use
	measures []float32
}

const variableMeasures = 11

func (s *Site) findVariables() {
	s.named = map[string]*variable{}
	for key, symbol := range s.visible {
		if key == symbol.Name && (symbol.Role == syntax.Variable || symbol.Role == syntax.Macro && s.File.Language == syntax.C) ||
			symbol.Role == syntax.Member && s.File.Language == syntax.Java && s.visible[symbol.Name].Name == "" {
			s.named[symbol.Name] = s.measure(symbol)
			s.variables = append(s.variables, s.named[symbol.Name])
		}
	}
	slices.SortFunc(s.variables, func(a, b *variable) int { return cmp.Or(a.distance-b.distance, a.At-b.At) })
}

func (s *Site) measure(symbol syntax.Symbol) *variable {
	v := &variable{Symbol: symbol, token: []syntax.Token{{Text: symbol.Name, Kind: syntax.Name}}, distance: len(s.File.Tokens)}
	first := s.File.TokenFrom(s.Line.Tokens[0].Start)
	var here, before, after, reads, holds, counts int
	for _, i := range s.uses[symbol.Name] {
		t, left, right := s.File.Tokens[i], s.text(i-1), s.text(i+1)
		if !symbol.Scope.Touches(t.Span) {
			continue
		}
		switch {
		case i < first:
			before++
		case i < first+len(s.texts):
			here++
		default:
			after++
		}
		v.distance = min(v.distance, max(first-i, i+1-first-len(s.texts), 0))
		if t.Start != symbol.At && left != "&" && !among(right, "= += -= ++ --") {
			reads++
		}
		if among(right, "[ .") || left == "in" && right != "(" || s.text(i-2) == "len" || right == "=" && among(s.text(i+2), "[ {") {
			holds++
		}
		if among(right, "- * / // % += -=") || s.text(i+2) == "range" || left == "[" && right == "]" {
			counts++
		}
	}
	if v.Type == "" && holds > 0 {
		v.Type = "item*"
	}
	loop, counter := 0, -1 // how many loops out it is the counter
	for n := s.owners[len(s.owners)-1].Within("for", "each"); n != nil && counter < 0; n, loop = n.Within("for", "each"), loop+1 {
		if slices.Contains(syntax.Texts(cmp.Or(n.Get("left"), n.Get("update")).Tokens()), symbol.Name) {
			counter = loop
		}
	}
	body := s.function.Get("body")
	v.measures = []float32{
		1, feature.Log(v.distance) / 2, feature.Log(here), feature.Log(before), feature.Log(after), feature.Log(reads),
		feature.Flag(counter == 0), feature.Flag(counter > 0), feature.Flag(body != nil && s.function.Start < symbol.At && symbol.At < body.Start),
		feature.Flag(strings.HasSuffix(v.Type, "*")), feature.Flag(counts > 0),
	}
	return v
}

// nearest returns up to n variables that are wanted.
func (s *Site) nearest(n int, wanted func(*variable) bool) (found []*variable) {
	for _, v := range s.variables {
		if len(found) < n && wanted(v) {
			found = append(found, v)
		}
	}
	return found
}

func anyVariable(*variable) bool { return true }

func scalar(v *variable) bool {
	return !strings.HasSuffix(v.Type, "*") && !among(v.Type, "struct String boolean")
}

// fits reports whether one variable could stand for another, as far as their types say.
func (s *Site) fits(a, b *variable) bool {
	return a != b && (s.File.Language == syntax.Python || a.Type == b.Type || scalar(a) && scalar(b))
}

// usable reports whether the site can see every variable of some code from elsewhere in the file.
func (s *Site) usable(tokens []syntax.Token) bool {
	for i, t := range tokens {
		if t.Kind == syntax.Name && s.visible[t.Text].Name == "" && (i == 0 || !among(tokens[i-1].Text, ". ->")) &&
			slices.ContainsFunc(s.File.Symbols, func(other syntax.Symbol) bool { return other.Name == t.Text && other.Role == syntax.Variable }) {
			return false
		}
	}
	return true
}
