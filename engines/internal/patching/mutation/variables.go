package mutation

import (
	"cmp"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
)

// variable is a name that a mutation may use as a value.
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
		if s.isVariable(key, symbol) {
			s.named[symbol.Name] = s.measure(symbol)
			s.variables = append(s.variables, s.named[symbol.Name])
		}
	}
	slices.SortFunc(s.variables, func(a, b *variable) int { return cmp.Or(a.distance-b.distance, a.At-b.At) })
}

// isVariable reports whether a symbol, which is visible under a key, can be used as a variable.
func (s *Site) isVariable(key string, symbol syntax.Symbol) bool {
	switch symbol.Role {
	case syntax.Variable:
		return key == symbol.Name
	case syntax.Macro:
		return s.language.MacrosAreVariables && key == symbol.Name
	case syntax.Member:
		hidden := s.visible[symbol.Name].Name != ""
		return s.language.MembersAreVariables && !hidden
	}
	return false
}

// measure works out what the ranker is told of a variable, from how the file uses it.
func (s *Site) measure(symbol syntax.Symbol) *variable {
	v := &variable{Symbol: symbol, token: literal(syntax.Name, symbol.Name), distance: len(s.File.Tokens)}
	first := s.File.TokenFrom(s.Line.Tokens[0].Start)
	var here, before, after, reads int
	var usedAsCollection, usedAsNumber bool
	for _, i := range s.Uses[symbol.Name] {
		t := s.File.Tokens[i]
		if !symbol.Scope.Touches(t.Span) {
			continue
		}
		switch {
		case i < first:
			before++
		case i < first+len(s.Texts):
			here++
		default:
			after++
		}
		v.distance = min(v.distance, max(first-i, i+1-first-len(s.Texts), 0))
		if t.Start != symbol.At && s.Text(i-1) != "&" && !among(s.Text(i+1), "= += -= ++ --") {
			reads++
		}
		usedAsCollection = usedAsCollection || s.looksLikeCollection(i)
		usedAsNumber = usedAsNumber || s.looksLikeNumber(i)
	}
	if v.Type == "" && usedAsCollection {
		v.Type = "item*"
	}
	counter := s.loopCountedBy(symbol.Name)
	body := s.Function.Get("body")
	isParameter := body != nil && s.Function.Start < symbol.At && symbol.At < body.Start
	v.measures = []float32{
		1, feature.Log(v.distance) / 2, feature.Log(here), feature.Log(before), feature.Log(after), feature.Log(reads),
		feature.Flag(counter == 0), feature.Flag(counter > 0), feature.Flag(isParameter),
		feature.Flag(strings.HasSuffix(v.Type, "*")), feature.Flag(usedAsNumber),
	}
	return v
}

// looksLikeCollection judges the variable at the file's token i by the tokens around it.
func (s *Site) looksLikeCollection(i int) bool {
	left, right := s.Text(i-1), s.Text(i+1)
	searched := left == "in" && right != "("
	givenItems := right == "=" && among(s.Text(i+2), "[ {")
	return among(right, "[ .") || searched || givenItems || s.Text(i-2) == "len"
}

// looksLikeNumber judges the variable at the file's token i by the tokens around it.
func (s *Site) looksLikeNumber(i int) bool {
	left, right := s.Text(i-1), s.Text(i+1)
	isIndex := left == "[" && right == "]"
	return among(right, "- * / // % += -=") || isIndex || s.Text(i+2) == "range"
}

// loopCountedBy says which of the loops around the site a variable counts: 0 for the innermost, and -1 for none.
func (s *Site) loopCountedBy(name string) int {
	outward := 0
	for loop := s.Owners[len(s.Owners)-1].Within("for", "each"); loop != nil; loop = loop.Within("for", "each") {
		counter := cmp.Or(loop.Get("left"), loop.Get("update"))
		if slices.Contains(syntax.Texts(counter.Tokens()), name) {
			return outward
		}
		outward++
	}
	return -1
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

// scalar reports whether a variable might be a number. The type of a pointer or a collection ends in a star.
func scalar(v *variable) bool {
	return !strings.HasSuffix(v.Type, "*") && !among(v.Type, "struct String boolean")
}

// fits reports whether one variable could stand for another, as far as their types say.
func (s *Site) fits(a, b *variable) bool {
	return a != b && (s.language.DynamicTypes || a.Type == b.Type || scalar(a) && scalar(b))
}

// assignable reports whether a variable can be assigned or returned whole.
func (s *Site) assignable(v *variable) bool { return s.language.AssignsCollections || scalar(v) }

// usable reports whether the site can see every variable of some code from elsewhere in the file.
func (s *Site) usable(tokens []syntax.Token) bool {
	for i, t := range tokens {
		isMember := i > 0 && among(tokens[i-1].Text, ". ->")
		if t.Kind != syntax.Name || isMember || s.visible[t.Text].Name != "" {
			continue
		}
		declares := func(other syntax.Symbol) bool { return other.Name == t.Text && other.Role == syntax.Variable }
		if slices.ContainsFunc(s.File.Symbols, declares) {
			return false
		}
	}
	return true
}
