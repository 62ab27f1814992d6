package cpp

import (
	"fmt"
	"slices"

	"darn/analysis"
	"darn/analysis/compiler"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
)

// friends makes an operator that is given both of its operands a friend of its class, and not a method.
func friends(p *problem) suggestions {
	heading := statementAround(p, p.Token)
	isOperator := p.Is(explain.ArgumentCount) && p.Find(heading.first, "operator") < heading.last
	if !isOperator || len(argumentsOf(p, p.Find(heading.first, "("))) != 2 || p.Opener(p.Token, "{", "}") < 0 {
		return nil
	}
	return offer(before(p, heading.first, "friend "), "Make the operator a 'friend'", usual,
		"An operator that is a method has its object as its left operand, so this one has a parameter too many.",
		"A 'friend' takes both operands.")
}

// fields mends a field of its own class's type, and one that is given arguments in parentheses.
func fields(p *problem) suggestions {
	owner, inside := classNamed(p, enclosingClass(p, p.Token))
	if !inside || owner.in != p || p.Opener(p.Token, "{", "}") != owner.body.first {
		return nil
	}
	field := statementAround(p, p.Token)
	open := p.Find(field.first, "(")
	switch {
	case p.Says("incomplete type") && p.Text(field.first) == owner.name && field.last == field.first+1:
		hint := fmt.Sprintf("A '%s' cannot hold a whole '%[1]s', since that would hold another, without end.",
			owner.name)
		return offer(before(p, field.last, "*"), "Make '"+p.Text(field.last)+"' a pointer", usual, hint,
			"It can point to one.")
	case open < field.last && closer(p, open) == field.last && p.IsKind(open+1, syntax.Number, syntax.String) &&
		open > field.first+1:
		kind := code(p, run{field.first, open - 2})
		return offer(before(p, open, " = "+kind), "Write '= "+kind+code(p, run{open, field.last})+"'", usual,
			"Inside a class, parentheses after a name declare a method.", "A field takes its first value after '='.")
	}
	return nil
}

// initialiserLists separates the members that a constructor sets before its body.
func initialiserLists(p *problem) suggestions {
	heading := statementAround(p, p.Token)
	colon := p.Find(heading.first, ":")
	if p.Error.Phase != compiler.Parsing || colon > heading.last || p.Text(colon-1) != ")" ||
		p.Text(heading.last+1) != "{" {
		return nil
	}
	var edits analysis.Edits
	for at := colon + 2; p.Text(at) == "(" && isName(p, at-1); at += 2 {
		at = closer(p, at)
		if p.Text(at+1) == "," {
			at++
		} else if isName(p, at+1) {
			edits = append(edits, after(p, at, ",")...)
		}
	}
	if edits == nil {
		return nil
	}
	return offer(edits, "Put commas between the members", certain,
		"Nothing separates the members that this constructor sets.",
		"Commas do.")
}

// openLists closes a list in braces, or an index, that is still open where the parentheses around it end.
func openLists(p *problem) suggestions {
	if p.Error.Phase != compiler.Parsing {
		return nil
	}
	for open := range p.File.Tokens {
		isList := p.Text(open) == "{" && p.IsOneOf(open-1, "(", ",") && p.Counts["{"] > p.Counts["}"]
		isIndex := p.Text(open) == "[" && sameLine(p, open, p.Token) && p.Counts["["] > p.Counts["]"]
		if !isList && !isIndex {
			continue
		}
		inside := until(p, open+1)
		if inside.empty() || p.Text(inside.last+1) != ")" {
			continue
		}
		if first := until(p, open+1, ","); isIndex && first != inside {
			inside = first
		} else if isIndex {
			continue
		}
		mark := closers[p.Text(open)]
		hint := fmt.Sprintf("A '%s' on line %d is never closed.", p.Text(open), lineNumber(p, open)+1)
		title := fmt.Sprintf("Insert '%s' after '%s'", mark, p.Text(inside.last))
		return offer(after(p, inside.last, mark), title, probable, hint, "")
	}
	return nil
}

// deletions moves the brackets of a 'delete' to their place.
func deletions(p *problem) suggestions {
	at := statementAround(p, p.Token).first
	if p.Text(at) != "delete" || !isName(p, at+1) || p.Text(at+2)+p.Text(at+3) != "[]" {
		return nil
	}
	return swap(p, run{at, at + 3}, "delete[] "+p.Text(at+1), certain,
		"These brackets are not where 'delete' takes them.",
		"They come straight after it.")
}

// assignedConditions compares a string that a condition assigns.
func assignedConditions(p *problem) suggestions {
	first, last := p.LineTokens()
	open := p.Find(first, "if", "while") + 1
	if open > last || p.Text(open) != "(" || !p.Is(wrongType, operandTypes) || !p.Says("bool") {
		return nil
	}
	var edits analysis.Edits
	for at := open; at < closer(p, open); at++ {
		if p.Text(at) == "=" && typeOf(p, operandTo(p, at-1)) == "string" {
			edits = append(edits, replace(p, at, at, "==")...)
		}
	}
	if edits == nil {
		return nil
	}
	return offer(edits, "Replace '=' with '=='", certain,
		"'=' gives a variable a value, and what is needed here is a comparison.",
		"To ask whether two values are equal, write '=='.")
}

// iterators reads the item at an iterator that is printed, or stands for a plain value.
func iterators(p *problem) suggestions {
	left, right := operandTypesOf(p)
	value := operandFrom(p, p.Token+1)
	if match := conversion.FindStringSubmatch(p.Restated); match != nil && isIterator(match[1]) &&
		!isIterator(match[2]) {
		value = valueAt(p)
	} else if !isIterator(right) || bare(left) != "ostream" {
		return nil
	}
	if value.empty() || operandFrom(p, value.first) != value {
		return nil
	}
	return offer(before(p, value.first, "*"), "Read the item with '*'", probable,
		"This is an iterator, which marks the place of an item and is not the item itself.", "'*' gives the item.")
}

// streamCopies passes a stream by reference.
func streamCopies(p *problem) suggestions {
	if !p.Says("deleted") {
		return nil
	}
	first, last := p.LineTokens()
	for at := first; at < last; at++ {
		callee, isOwn := onlyFunction(p, at)
		if !isOwn {
			continue
		}
		var edits analysis.Edits
		for _, f := range functionsNamed(p, callee.Owner, callee.Name) {
			for _, kind := range f.parameterTypes() {
				if slices.Contains([]string{"istream", "ostream", "ifstream", "ofstream", "fstream"},
					p.Text(kind.last)) {
					edits = append(edits, after(p, kind.last, "&")...)
				}
			}
		}
		if edits != nil {
			hint := fmt.Sprintf("'%s' takes a copy of the stream, and a stream cannot be copied.", callee.Name)
			return offer(edits, "Make '"+callee.Name+"' take the stream by reference", certain, hint,
				"'&' passes the stream itself.")
		}
	}
	return nil
}

// wholeContainers picks the item of a container whose member is wanted, by the counter of the loop around it.
func wholeContainers(p *problem) suggestions {
	at := nameToken(p)
	item, isClass := classNamed(p, itemOf(bare(p.Wanted)))
	if !p.Is(explain.UnknownMember) || at < 0 || !p.IsMember(at) || !isClass ||
		!slices.ContainsFunc(item.members(), named(p.Name)) {
		return nil
	}
	object := code(p, operandTo(p, at-2))
	hint := fmt.Sprintf("%s is a whole '%s', and only its items have '%s'.", quoted(object), p.Wanted, p.Name)
	for loop := at; loop >= 0; loop-- {
		counter := p.Visible[p.Text(loop+3)]
		if p.Text(loop) == "for" && p.Text(loop+4) == "=" && counter.Name != "" && tokenOf(p, counter) == loop+3 {
			index := "[" + counter.Name + "]"
			return offer(after(p, at-2, index), "Write "+quoted(object+index), probable, hint, "")
		}
	}
	return refuse(hint, "Say which item, with '[...]'.")
}
