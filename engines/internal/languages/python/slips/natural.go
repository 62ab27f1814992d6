package slips

import (
	"math"
	"slices"
	"strings"
)

// arities gives the fewest and the most arguments that beginners pass to some common functions.
var arities = map[string][2]int{
	"len": {1, 1}, "int": {1, 1}, "float": {1, 1}, "str": {1, 1}, "abs": {1, 1}, "sum": {1, 1}, "ord": {1, 1},
	"chr": {1, 1}, "sqrt": {1, 1}, "append": {1, 1}, "type": {1, 1}, "list": {0, 1}, "set": {0, 1}, "input": {0, 1},
	"round": {1, 2}, "range": {1, 3}, "map": {2, 2}, "filter": {2, 2}, "pow": {2, 2}, "randint": {2, 2},
	"replace": {2, 2}, "insert": {2, 2}, "isinstance": {2, 2}, "join": {1, 1}, "count": {1, 1}, "index": {1, 1},
	"lower": {0, 0}, "upper": {0, 0}, "title": {0, 0}, "keys": {0, 0}, "values": {0, 0}, "items": {0, 0},
	"isdigit": {0, 0}, "isalpha": {0, 0}, "split": {0, 1}, "strip": {0, 1}, "sorted": {1, 1}, "reversed": {1, 1},
	"max": {1, 9}, "min": {1, 9},
}

func (p *program) arity(function string) (fewest, most int) {
	if n, ok := p.arities[function]; ok {
		return n, n
	}
	if bounds, ok := arities[function]; ok {
		return bounds[0], bounds[1]
	}
	return 0, math.MaxInt
}

// The weights of a statement that is odd in some way, against one that is not.
const (
	absurd   = 0.002
	unlikely = 0.03
)

// naturalness weighs a statement by whether anyone would write it. It is 1 if nothing in it is odd.
func (a *attempt) naturalness() float64 {
	weight := 1.0
	lacksOnlyColon := a.atEnd() && len(a.unpaired) == 0 && a.head().in(headerWords)
	if a.stuck >= 0 && !lacksOnlyColon {
		weight *= absurd * float64(a.stuck+1) / float64(len(a.tokens)+1)
	}
	for i, t := range a.tokens {
		if closer, closed := a.partner[i]; closed && t.opens() {
			weight *= a.naturalnessOfBrackets(i, closer)
		}
	}
	return weight
}

func (a *attempt) naturalnessOfBrackets(opener, closer int) float64 {
	function, follows := a.at(opener-1), a.at(closer+1)
	holds := func(texts ...string) bool {
		for i := opener + 1; i < closer; i++ {
			if a.inside[i] == opener && a.at(i).is(texts...) {
				return true
			}
		}
		return false
	}
	compares := holds(strings.Fields(comparisons + " and or")...)
	switch {
	case a.at(opener).is("[") && function.endsValue():
		if compares || holds(",") || a.addsElements(opener, closer) {
			return unlikely
		}
		return 1
	case !a.at(opener).is("("), function.is("def"), a.at(opener - 2).is("def"):
		return 1
	case function.kind != name:
		// Brackets around a whole sum do nothing, and were more likely opened to group its first terms.
		needless := !follows.in(arithmetic) && holds("+", "-") && holds("*", "/", "//", "%") && !compares
		if needless || closer == opener+2 || follows.in(arithmetic) && !holds("+", "-") && holds("*", "/") {
			return unlikely
		}
		return 1
	}
	positional := slices.DeleteFunc(split(a.tokens, a.pairing, opener), func(item []token) bool {
		isOption := len(item) > 1 && item[1].is("=")
		return isOption && (function.is("print") || !item[0].is("end", "sep"))
	})
	fewest, most := a.arity(function.text)
	_, isCommon := arities[function.text]
	hasText := slices.ContainsFunc(a.tokens[opener:closer], func(t token) bool { return t.kind == literal })
	switch {
	case len(positional) < fewest || len(positional) > most && !holds("for"):
		return absurd
	case function.is("print") && !follows.is("", ";"), isCommon && compares && !holds("for"):
		return absurd
	case function.is("input") && (holds(".") && !holds("format") || holds("-", "*", "/")):
		return absurd
	case function.is("len", "sum", "ord") && holds("-", "/", "//", "*", "%", "+") && !holds("for"):
		return absurd
	case function.is("str") && holds("+") && hasText:
		return absurd
	case function.is("int", "float") && holds("input") && holds("+", "-", "*", "/"):
		return absurd
	case function.is("int", "float", "len", "range") && follows.is("."), function.is("range") && follows.in(arithmetic):
		return absurd
	case function.is("max", "min") && len(positional) == 1 && holds("-", "+") && !holds("for"):
		return absurd
	case function.is("int", "float") && holds("int", "float", "*", "+"):
		return unlikely
	}
	return 1
}

// addsElements reports whether a subscript holds another of the same list, as "a[i + a[j]]" does.
func (a *attempt) addsElements(opener, closer int) bool {
	for i := opener + 2; i < closer; i++ {
		if a.at(i).is(a.at(opener-1).text) && a.at(i+1).is("[") {
			return true
		}
	}
	return false
}
