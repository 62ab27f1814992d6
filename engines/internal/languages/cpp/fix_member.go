package cpp

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

// sameJob lists groups of members that do the same job, in C++'s containers or in other languages'.
var sameJob = [][]string{
	{"size", "length", "len", "lenght", "Length", "Count"},
	{"push_back", "push", "insert", "append", "add", "offer", "enqueue"},
	{"empty", "isEmpty", "is_empty"},
	{"top", "front", "peek"},
	{"pop_back", "pop"},
	{"pop", "pop_front", "dequeue", "poll"},
	{"at", "charAt", "get"},
	{"find", "indexOf", "index"},
	{"count", "contains", "containsKey", "has"},
	{"first", "key", "getKey"},
	{"second", "value", "getValue"},
}

// meantMember returns the member of one of the library's types that a name stands for, or "".
func meantMember(kind, name string) string {
	members := strings.Fields(libraryMembers[kind])
	isKeyed := strings.HasSuffix(kind, "map") || strings.HasSuffix(kind, "set")
	if isKeyed && (name == "remove" || name == "delete") {
		return "erase"
	}
	if near := propose.OneSlipFrom(name, members); len(near) == 1 && name != "pop" {
		return near[0]
	}
	for _, group := range sameJob {
		i := slices.IndexFunc(group, func(member string) bool { return slices.Contains(members, member) })
		if i >= 0 && slices.Contains(group, name) {
			return group[i]
		}
	}
	return ""
}

// unknownMembers puts the member that one of the library's types has for one that it lacks.
func unknownMembers(p *problem) suggestions {
	at := nameToken(p)
	if !p.Is(explain.UnknownMember) || at < 0 || !p.IsMember(at) {
		return nil
	}
	object := operandTo(p, at-2)
	kind := family(p.Wanted)
	pointsOn := isIterator(p.Wanted) || strings.HasSuffix(kind, "_ptr") || kind == "optional"
	if pointsOn && p.Text(at-1) == "." {
		hint := fmt.Sprintf("%s only points to the value that has '%s'.", quoted(code(p, object)), p.Name)
		return swap(p, run{at - 1, at - 1}, "->", certain, hint, "Use '->'.")
	}
	if _, known := libraryMembers[kind]; !known || object.empty() {
		return nil
	}
	hint := fmt.Sprintf("'%s' has no member called '%s'.", p.Wanted, p.Name)
	if found := otherForms(p, object, at, hint); found != nil {
		return found
	}
	member := meantMember(kind, p.Name)
	if member == "" {
		return nil
	}
	advice := fmt.Sprintf("It has '%s'.", member)
	if p.Text(at+1) != "(" && kind != "pair" && member != "npos" {
		member += "()"
	}
	last := at
	if kind == "pair" && p.Text(at+1)+p.Text(at+2) == "()" {
		last += 2
	}
	return swap(p, run{at, last}, member, certain, hint, advice)
}

// otherForms rewrites the call of a method whose job C++ does in another way.
func otherForms(p *problem, object run, at int, hint string) suggestions {
	if p.Text(at+1) != "(" || p.Text(at-1) != "." {
		return nil
	}
	call := run{object.first, closer(p, at+1)}
	name := code(p, object)
	var arguments []string
	for _, argument := range argumentsOf(p, at+1) {
		arguments = append(arguments, code(p, argument))
	}
	isString := family(p.Wanted) == "string"
	relation := func(equal, unequal string) string {
		if p.Text(call.first-1) == "!" {
			call.first--
			return unequal
		}
		return equal
	}
	var include analysis.Edits
	var text, advice string
	switch fmt.Sprint(p.Name, len(arguments)) {
	case "equals1":
		text, advice = name+relation(" == ", " != ")+arguments[0], "'==' compares two."
	case "substring1":
		text, advice = name+".substr("+arguments[0]+")", "It has 'substr'."
	case "substring2":
		length := arguments[1] + " - " + arguments[0]
		if arguments[0] == "0" {
			length = arguments[1]
		} else if !argumentsOf(p, at+1)[0].single() {
			length = arguments[1] + " - (" + arguments[0] + ")"
		}
		text, advice = name+".substr("+arguments[0]+", "+length+")",
			"It has 'substr', which takes a start and a length."
	case "put2", "set2":
		text, advice = name+"["+arguments[0]+"] = "+arguments[1], "An item is set through '[...]'."
	case "sort0", "reverse0":
		text, include = standard(p, p.Name)
		text, advice = fmt.Sprintf("%s(%s.begin(), %[2]s.end())", text, name),
			"A function of that name takes its two ends."
	case "contains1":
		if !isString {
			return nil
		}
		kind, _ := standard(p, "string")
		text, advice = name+".find("+arguments[0]+")"+relation(" != ", " == ")+kind+"::npos", "It has 'find'."
	case "find1", "count1":
		return refuse(hint,
			"<algorithm> has a function of that name, which takes its 'begin()', its 'end()' and the value.")
	default:
		return nil
	}
	return offer(append(include, replace(p, call.first, call.last, text)...), "Write "+quoted(text), usual, hint,
		advice)
}

// isMethodOf reports whether the name at a token is a method's, or else a field's. It is neither if there is doubt.
func isMethodOf(p *problem, at int) (isMethod, isField bool) {
	kind := ""
	switch {
	case p.Text(at-1) == ".":
		kind = typeOf(p, operandTo(p, at-2))
	case p.Text(at-1) == "->":
		kind = itemOf(typeOf(p, operandTo(p, at-2)))
	default:
		symbol := p.Visible[p.Text(at)]
		return symbol.Role == syntax.Function && symbol.Owner != "" && !p.IsOneOf(at-1, "::", "&"), false
	}
	owner, _ := classNamed(p, family(kind))
	if i := slices.IndexFunc(owner.members(), named(p.Text(at))); i >= 0 {
		isMethod = owner.members()[i].Role == syntax.Function
		return isMethod, !isMethod
	}
	if symbol, own := p.Visible["."+p.Text(at)]; own && kind == "" {
		return symbol.Role == syntax.Function, symbol.Role != syntax.Function
	}
	isField = p.IsOneOf(at, "first", "second")
	isKnown := slices.Contains(strings.Fields(standardLibrary.Members), p.Text(at)) || p.Text(at) == "what"
	return isKnown && !isField, isField
}

// parentheses calls the methods on the error's line that are only named, and names the fields that are called.
func parentheses(p *problem) suggestions {
	if !p.Is(notCalled, notAFunction, noMatch, operandTypes, wrongType, notAssignable) {
		return nil
	}
	first, last := p.LineTokens()
	var edits analysis.Edits
	name := ""
	for at := first; at <= last; at++ {
		if !isName(p, at) {
			continue
		}
		switch isMethod, isField := isMethodOf(p, at); {
		case isField && p.Text(at+1)+p.Text(at+2) == "()" && p.Is(notAFunction):
			hint := fmt.Sprintf("'%s' is a field, and only a method is called.", p.Text(at))
			return offer(replace(p, at+1, at+2, ""), "Remove the '()' after '"+p.Text(at)+"'", certain, hint, "")
		case isMethod && p.Text(at+1) == "=" && !until(p, at+2).empty():
			value := until(p, at+2)
			edits = propose.Replace(analysis.Span{Start: p.File.Tokens[at].End, End: p.File.Tokens[value.first].Start},
				"(")
			hint := fmt.Sprintf("'%s' is a method, so it cannot be given a value with '='.", p.Text(at))
			return offer(append(edits, after(p, value.last, ")")...), "Pass the value to '"+p.Text(at)+"'", usual, hint,
				"The value goes in parentheses.")
		case isMethod && p.Text(at+1) == "[":
			edits = slices.Concat(edits, replace(p, at+1, at+1, "("), replace(p, closer(p, at+1), closer(p, at+1), ")"))
			name = p.Text(at)
		case isMethod && p.Text(at+1) != "(":
			edits = append(edits, after(p, at, "()")...)
			name = p.Text(at)
		}
	}
	if edits == nil {
		return nil
	}
	hint := fmt.Sprintf("'%s' is a method, and here it is only named and not called.", name)
	return offer(edits, "Call '"+name+"' with '()'", certain, hint, "A call needs parentheses.")
}

// indexes puts square brackets for the parentheses after a container or a string.
func indexes(p *problem) suggestions {
	open := p.Find(p.Token-1, "(")
	if p.Text(p.Token) == ")" {
		open = p.Opener(p.Token, "(", ")")
	}
	if !p.Is(notAFunction) || p.Text(open) != "(" || itemOf(bare(p.Name)) == "" || len(argumentsOf(p, open)) != 1 {
		return nil
	}
	edits := append(replace(p, open, open, "["), replace(p, closer(p, open), closer(p, open), "]")...)
	hint := fmt.Sprintf("This is a '%s', and parentheses call a function.", p.Name)
	return offer(edits, "Index with '[' and ']'", usual, hint, "An index goes in square brackets.")
}
