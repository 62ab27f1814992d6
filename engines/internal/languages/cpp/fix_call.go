package cpp

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
)

// calleeAt returns the name of the function whose call the error is about, or -1.
func calleeAt(p *problem) int {
	if at := nameToken(p); p.Is(noMatch) && at >= 0 && p.Text(at+1) == "(" {
		return at
	}
	if open := p.Opener(p.Token, "(", ")"); p.Is(constMismatch) && isName(p, open-1) {
		return open - 1
	}
	return -1
}

// onlyFunction returns the function that a call means, if the file declares just one of that name.
func onlyFunction(p *problem, at int) (function, bool) {
	symbol, declared := p.Visible[p.Text(at)]
	if p.IsMember(at) {
		symbol, declared = p.Visible["."+p.Text(at)]
	}
	all := functionsNamed(p, symbol.Owner, p.Text(at))
	if !declared || len(all) == 0 || slices.ContainsFunc(all, func(f function) bool {
		return !f.takesTheSame(all[0])
	}) {
		return function{}, false
	}
	return all[0], true
}

// calls mends the argument that does not fit its parameter. A compiler may say only that no function matches.
func calls(p *problem) suggestions {
	at := calleeAt(p)
	if at < 0 {
		return nil
	}
	callee, isOwn := onlyFunction(p, at)
	if !isOwn {
		return libraryCalls(p, at)
	}
	parameters := callee.parameterTypes()
	for i, argument := range argumentsOf(p, at+1) {
		if i == len(parameters) {
			break
		}
		from, to := typeOf(p, argument), bare(code(p, parameters[i]))
		if p.Find(parameters[i].last, "[") < p.Find(parameters[i].last, ",", ")") {
			continue
		}
		isConstant := strings.HasPrefix(p.Visible[p.Text(argument.first)].Written, "const")
		isVariable := operandFrom(p, argument.first) == argument && isName(p, argument.first) &&
			p.Text(argument.last) != ")"
		fits := from == to || from == "" || isCString(from) && to == "string"
		if p.Text(parameters[i].last) == "&" && fits && (isConstant || !isVariable) {
			if found := constParameter(p, callee, i); found != nil {
				return found
			}
		}
		if !fits {
			if found := convert(p, argument, from, to); found != nil {
				return found
			}
		}
	}
	return nil
}

// takesCText lists the functions whose first argument is C's kind of text.
var takesCText = []string{"atoi", "atof", "atol", "system", "fopen", "puts", "printf", "strcpy", "strcat"}

// libraryCalls mends the usual slips in calls of the library.
func libraryCalls(p *problem, at int) suggestions {
	arguments := argumentsOf(p, at+1)
	if len(arguments) == 0 {
		return nil
	}
	first := arguments[0]
	kind, name := typeOf(p, first), code(p, first)
	header, _ := ownHeaders.Home(p.Text(at))
	isRange := header == "algorithm" && !p.IsOneOf(at, "min", "max") || p.Text(at) == "accumulate"
	switch {
	case p.IsMember(at) && p.IsOneOf(at, "erase", "insert") && isNumber(kind) && !takesPair(p, at):
		start := code(p, operandTo(p, at-2)) + p.Text(at-1) + "begin() + "
		hint := fmt.Sprintf("'%s' takes an iterator, which marks a place, and not an index.", p.Text(at))
		return offer(before(p, first.first, start), "Write "+quoted(start+name), probable, hint,
			"Add the index to 'begin()'.")
	case p.IsMember(at) && len(arguments) == 2 && takesPair(p, at):
		return offer(wrap(p, run{first.first, arguments[1].last}, "{", "}"), "Put the two values in braces", usual,
			"'"+p.Text(at)+"' takes one item, and here an item is a pair of values.", "Braces make the pair.")
	case p.IsMember(at) && first.single() && p.IsKind(first.first, syntax.Char):
		return doubleQuotes(p, first.first)
	case p.IsMember(at) && p.Text(at) == "append" && kind == "char":
		return swap(p, run{at, at}, "push_back", usual, "'append' takes a string, and this is one character.",
			"'push_back' adds one.")
	case p.IsMember(at) && first.single() && p.IsKind(first.first, syntax.String) && isOneCharacter(p, first.first):
		return singleQuotes(asCharacter(p, first.first))
	case p.IsMember(at):
	case isRange && (kind == "string" || strings.HasSuffix(kind, ">")):
		hint := fmt.Sprintf("'%s' takes the two ends of a range, and not the container itself.", p.Text(at))
		return swap(p, first, name+".begin(), "+name+".end()", usual, hint, "Pass its 'begin()' and its 'end()'.")
	case p.IsOneOf(at, "min", "max"):
		return extremes(p, at, arguments)
	case p.Text(at) == "stoi" && kind == "char":
		return swap(p, operandTo(p, closer(p, at+1)), "("+name+" - '0')", probable,
			"'stoi' takes a string, and this is one character.", "Taking '0' from a digit gives its value.")
	case slices.Contains(takesCText, p.Text(at)) && typeOf(p, arguments[len(arguments)-1]) == "string":
		return convert(p, arguments[len(arguments)-1], "string", "char*")
	}
	return nil
}

// takesPair reports whether the method at a token is one of a container whose items are pairs.
func takesPair(p *problem, method int) bool {
	kind := typeOf(p, operandTo(p, method-2))
	return strings.HasSuffix(family(kind), "map") || family(itemOf(kind)) == "pair"
}

// extremes mends a 'min' or a 'max' of three values, or of two numbers of different types.
func extremes(p *problem, at int, arguments []run) suggestions {
	if len(arguments) > 2 {
		_, include := standard(p, "sort")
		edits := append(include, wrap(p, run{arguments[0].first, arguments[len(arguments)-1].last}, "{", "}")...)
		return offer(edits, "Put the values in braces", usual, "'"+p.Text(at)+"' compares only two values.",
			"More go in a list, in braces.")
	}
	left, right := typeOf(p, arguments[0]), typeOf(p, arguments[len(arguments)-1])
	if !isNumber(left) || !isNumber(right) || left == right {
		return nil
	}
	wider := asWritten(p, combined(left, "+", right))
	if left == "size_t" || right == "size_t" { // a negative number would become a huge one
		wider = "long long"
	}
	hint := fmt.Sprintf("'%s' needs two values of the very same type, and these are '%s' and '%s'.",
		p.Text(at), asWritten(p, left), asWritten(p, right))
	return offer(after(p, at, "<"+wider+">"), fmt.Sprintf("Write '%s<%s>'", p.Text(at), wider), usual, hint,
		"Say which to use.")
}

// cStringCalls uses a string's own ways in place of the functions that are for arrays of characters.
func cStringCalls(p *problem) suggestions {
	first, last := p.LineTokens()
	at := p.Find(first, "strlen", "strcmp", "strcpy", "strcat")
	if at > last || p.Text(at+1) != "(" || p.IsDeclared(p.Text(at)) {
		return nil
	}
	arguments := argumentsOf(p, at+1)
	isString := func(r run) bool { return typeOf(p, r) == "string" && operandFrom(p, r.first) == r }
	if len(arguments) == 0 || !isString(arguments[0]) {
		return nil
	}
	call := operandTo(p, closer(p, at+1))
	own, other := code(p, arguments[0]), code(p, arguments[len(arguments)-1])
	text := map[string]string{
		"strlen": own + ".length()", "strcmp": own + ".compare(" + other + ")", "strcpy": own + " = " + other,
		"strcat": own + " += " + other,
	}[p.Text(at)]
	if p.Text(at) == "strcmp" && p.IsOneOf(call.last+1, comparisons...) && p.Text(call.last+2) == "0" {
		text = own + " " + p.Text(call.last+1) + " " + other
		call.last += 2
	}
	hint := fmt.Sprintf("'%s' is for arrays of characters, and %s is a 'string'.", p.Text(at), quoted(own))
	return swap(p, call, text, usual, hint, "Write "+quoted(text)+".")
}

// shadowedCalls reaches the library's function when a variable has taken its name.
func shadowedCalls(p *problem) suggestions {
	first, last := p.LineTokens()
	for at := first; at < last && p.Is(notAFunction); at++ {
		symbol, declared := p.Visible[p.Text(at)]
		isHidden := declared && symbol.Role == syntax.Variable && tokenOf(p, symbol) != at && ownNames[p.Text(at)]
		if isHidden && p.Text(at+1) == "(" && !p.IsOneOf(at-1, ".", "->", "::") && len(argumentsOf(p, at+1)) > 1 {
			hint := fmt.Sprintf("A variable called '%s' hides the function of that name.", p.Text(at))
			return swap(p, run{at, at}, "std::"+p.Text(at), usual, hint,
				"Rename the variable, or write 'std::"+p.Text(at)+"'.")
		}
	}
	return nil
}

// constructions explains an object that is made without the arguments that its class needs.
func constructions(p *problem) suggestions {
	owner, found := classNamed(p, family(p.Name))
	if !p.Is(noMatch) || !found {
		return nil
	}
	var forms []string
	for _, m := range owner.methods() {
		if m.Name == owner.name {
			forms = append(forms, quoted(owner.name+code(owner.in, m.parameters)))
		}
	}
	hint := fmt.Sprintf("No constructor of '%s' takes these arguments.", owner.name)
	if p.Says(owner.name+"()'", "default constructor") {
		hint = fmt.Sprintf("This makes a '%s' with no arguments, and none of its constructors can do that.", owner.name)
	}
	if forms == nil {
		return refuse(hint, "It has none of its own, so write one.")
	}
	return refuse(hint, "It has "+strings.Join(forms, " and ")+".")
}

// emptyResults explains the use of a result that one of the library's methods does not give.
func emptyResults(p *problem) suggestions {
	first, last := p.LineTokens()
	at := p.Find(first, "pop", "pop_back", "pop_front")
	if at > last || !p.IsMember(at) || p.IsDeclared(p.Text(at)) || !p.Says("void") || p.Is(explain.UnknownMember) {
		return nil
	}
	reader := map[string]string{"pop": "'top' or 'front'", "pop_back": "'back'", "pop_front": "'front'"}[p.Text(at)]
	return refuse(fmt.Sprintf("'%s' only removes an item, and does not return it.", p.Text(at)),
		"Read it with "+reader+" first.")
}
