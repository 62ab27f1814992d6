package java

import (
	"strings"

	"darn/analysis/syntax"
)

// This file mends arrays, calls and headers that are not written in Java's form.

// sizedDeclarations mends "int a[5];" and "int[5] a;".
func sizedDeclarations(s *site, token int) suggestions {
	if !s.isType(token) || s.Text(token-1) == "new" || s.Text(token-1) == "=" {
		return nil
	}
	first := token + 1
	if s.is(first, "") {
		first++
	}
	last := first - 1
	rank := 0
	for s.Text(last+1) == "[" && s.Text(last+2) != "]" {
		last = s.Closer(last+1, "]")
		rank++
	}
	name, end := token+1, last
	if first == name {
		name, end = last+1, last+1
	}
	if rank == 0 || !s.is(name, "") || !oneOf(s.Text(end+1), "; =") {
		return nil
	}
	kind := s.Text(token)
	code := kind + strings.Repeat("[]", rank) + " " + s.Text(name)
	if s.Text(end+1) == ";" {
		code += " = new " + kind + s.textOf(first, last)
	}
	why := because("An array's length is not part of its declaration in Java. | It is given when the array is made.")
	return s.change(why, certain, token, end, code)
}

// arrayValues mends the ways in which an array's value is miswritten.
func arrayValues(s *site, token int) suggestions {
	switch {
	case s.Text(token) == "new" && s.isType(token+1):
		return s.afterNew(token + 1)
	case s.Text(token) != "=":
		return nil
	case s.isType(token+1) && s.Text(token+2) == "[" && oneOf(s.Text(token+1), primitives+" String"):
		why := because("This names a type, and makes no array. | An array is made with 'new'.")
		return why.offer(certain, "Insert 'new'", s.insertAt(token+1, "new "))
	case s.Text(token+1) == "[" || s.Text(token+1) == "(" && s.Text(token-2) == "]":
		return s.bracketedItems(token + 1)
	case s.Text(token+1) == "{" && s.is(token-1, "") && s.startsStatement(token-1):
		if kind := s.writtenTypeOf(s.Text(token - 1)); strings.HasSuffix(kind, "[]") {
			why := because("A list in braces can stand alone only in a declaration. | Put 'new %s' before it.", kind)
			return why.offer(certain, phrase("Insert 'new %s'", kind), s.insertAt(token+1, "new "+kind+" "))
		}
	}
	return nil
}

// writtenTypeOf returns the type of a variable in scope, if it is one word with any square brackets.
func (s *site) writtenTypeOf(name string) string {
	symbol, ok := s.Visible[name]
	if !ok {
		return ""
	}
	at := s.File.TokenFrom(symbol.At) - 1
	for oneOf(s.Text(at), "[ ]") {
		at--
	}
	return s.Text(at) + strings.Repeat("[]", strings.Count(symbol.Type, "*"))
}

// bracketedItems puts braces around the items of "int[] a = [1, 2];".
func (s *site) bracketedItems(open int) suggestions {
	closer := s.Closer(open, map[string]string{"[": "]", "(": ")"}[s.Text(open)])
	if s.Text(closer+1) != ";" || s.Text(open-3) != "]" && s.Text(open-2) != "]" {
		return nil
	}
	changes := edits{s.replaceToken(open, "{"), s.replaceToken(closer, "}")}
	for i := open + 1; i < closer; i++ {
		if s.Text(i) == "[" && !s.endsValue(i-1) && s.Closer(i, "]") < closer {
			changes = append(changes, s.replaceToken(i, "{"), s.replaceToken(s.Closer(i, "]"), "}"))
		}
	}
	why := because("This is not how Java lists an array's items. | They go between '{' and '}'.")
	return why.offer(certain, "Put the items in braces", changes...)
}

// afterNew mends what follows the type in a "new".
func (s *site) afterNew(kind int) suggestions {
	next := kind + 1
	if s.Text(next) == "<" {
		next = s.Closer(next, ">") + 1
	}
	switch s.Text(next) {
	case "(":
		closer := s.Closer(next, ")")
		if oneOf(s.Text(kind), primitives) && closer > next+1 && s.Text(closer) == ")" {
			why := because("An array's length does not go in parentheses. | It goes in square brackets.")
			return s.change(why, certain, next, closer, "["+s.textOf(next+1, closer-1)+"]")
		}
	case "[":
		closer := s.Closer(next, "]")
		if closer > next+1 && s.Text(closer+1) == "{" {
			why := because("An array takes a length or a list of items, and not both. | The list gives the length.")
			return s.change(why, certain, next, closer, "[]")
		}
		if closer == next+1 && s.Text(closer+1) == ";" {
			return because("A new array must be told its length. | Put it between the square brackets.").noFix()
		}
	case ";":
		why := because("'new' calls a constructor. | A call has '()', even with nothing to pass.")
		return why.offer(certain, "Insert '()'", s.insertAfter(next-1, "()"))
	}
	return nil
}

// scalarInitialisers mends "int a = {1, 2};".
func scalarInitialisers(s *site) suggestions {
	variable := s.enclosing("variable")
	kind := writtenType(variable)
	if kind == nil || !oneOf(strings.Trim(kind.Text(), "[]"), primitives+" String") && kind.Is("generic_type") {
		return because("A list in braces can start only an array. | Add the items to the collection one by one.").
			noFix()
	}
	why := because("A list in braces starts an array, and '%s' is declared as %s.", variable.Name(), aOrAn(kind.Text()))
	return why.rewrite(likely, kind, kind.Text()+"[]")
}

// isHeader reports whether a parenthesis opens the parameters of a method or a constructor.
func (s *site) isHeader(open int) bool {
	previous := s.Text(open - 2)
	return s.is(open-1, "") && (s.isType(open-2) || oneOf(previous, "void ] "+accessWords))
}

// typedArguments takes the types out of a call such as "add(int a, int b)", and the brackets out of "sum(a[])".
func typedArguments(s *site, open int) suggestions {
	closer := s.Closer(open, ")")
	isBody := oneOf(s.Text(closer+1), "{ throws ->")
	if !s.is(open-1, "", "(") || s.isHeader(open) || isBody || s.Text(closer) != ")" {
		return nil
	}
	var changes edits
	for i := open + 1; i < closer; i++ {
		if !oneOf(s.Text(i-1), "( ,") {
			continue
		}
		name := i + 1
		for s.is(name, "[", "]") {
			name += 2
		}
		isValue := s.endsValue(name) && !oneOf(s.Text(name), ") ]")
		isTyped := s.isType(i) && s.Visible[s.Text(i)].Type == "" && isValue && oneOf(s.Text(name+1), ", )")
		if isTyped {
			changes = append(changes, between(s.File.Tokens[i].Start, s.File.Tokens[name].Start, ""))
		} else if s.is(i, "") && name > i+1 && oneOf(s.Text(name), ", )") {
			changes = append(changes, s.replaceTokens(i+1, name-1, ""))
		}
	}
	if changes == nil {
		return nil
	}
	why := because("A call passes values, and their types are written only where the method is declared. " +
		"| Give just the names.")
	return why.offer(certain, phrase("Take the types out of the call of '%s'", s.Text(open-1)), changes...)
}

// untypedParameters repeats the type in "(int a, b)".
func untypedParameters(s *site, open int) suggestions {
	if s.Text(open) != "(" || !s.isHeader(open) {
		return nil
	}
	var changes edits
	kind := ""
	why := because("Each parameter needs a type of its own.")
	for i := open + 1; i < s.Closer(open, ")"); i++ {
		switch {
		case !oneOf(s.Text(i-1), "( ,"):
		case !s.is(i, "") || !oneOf(s.Text(i+1), ", )") || s.isType(i):
			kind = s.Text(i)
		case kind == "":
			return why.noFix()
		default:
			changes = append(changes, s.insertAt(i, kind+" "))
		}
	}
	if changes == nil {
		return nil
	}
	return why.offer(likely, phrase("Give each parameter its type, '%s'", kind), changes...)
}

// endedHeaders removes the ';' between a method's header and its body. The error may be anywhere in that body.
func endedHeaders(s *site) suggestions {
	for i := range s.File.Tokens {
		if !s.is(i, ")", ";", "{") || !s.isHeader(s.Opener(i, "(", ")")) {
			continue
		}
		first, last := s.Opener(i, "(", ")")-1, s.Closer(i+2, "}")
		if first <= s.Token && s.Token <= last {
			why := because("The ';' ends '%s' before its body begins. | Remove it.", s.Text(first))
			return why.offer(certain, "Remove the ';' after the header", s.replaceToken(i+1, ""))
		}
	}
	return nil
}

// missingParameterLists mends "void greet {".
func missingParameterLists(s *site, token int) suggestions {
	isResult := s.Text(token) == "void" || s.isType(token) && oneOf(s.Text(token-1), "static "+accessWords)
	if !isResult || !s.is(token+1, "", "{") || s.Text(token+1) == "main" {
		return nil
	}
	why := because("A method's name is followed by its parameters. | Write '()' if it has none.")
	return why.offer(certain, phrase("Insert '()' after '%s'", s.Text(token+1)), s.insertAfter(token+1, "()"))
}

// uncalledStatements mends a statement that is only a method's name, such as "in.close;".
func uncalledStatements(s *site, token int) suggestions {
	start := s.operandStart(token)
	if s.Error.Message != "not a statement" || !s.is(token, "", ";") || start < 0 || !s.startsStatement(start) {
		return nil
	}
	if symbol, ok := s.Visible[s.Text(token)]; ok && symbol.Role != syntax.Function || !ok && start == token {
		return nil
	}
	why := because("'%s' is a method, and is not being called. | A call has '()', even with nothing to pass.",
		s.Text(token))
	return why.offer(certain, phrase("Insert '()' after '%s'", s.Text(token)), s.insertAfter(token, "()"))
}

// loopHeaders mends commas between the three parts of a for loop, and a for-each loop's variable with no type.
func loopHeaders(s *site, token int) suggestions {
	if !s.is(token, "for", "(") {
		return nil
	}
	if s.is(token+2, "", ":", "", ")") {
		if item, ok := strings.CutSuffix(s.writtenTypeOf(s.Text(token+4)), "[]"); ok {
			why := because("A for-each loop declares its variable. | Put the type before its name.")
			return why.offer(certain, phrase("Insert '%s'", item), s.insertAt(token+2, item+" "))
		}
	}
	var changes edits
	separators := 0
	for i := token + 2; i < s.Closer(token+1, ")"); i++ {
		if oneOf(s.Text(i), ", ;") && s.Opener(i, "(", ")") == token+1 {
			separators++
			if s.Text(i) == "," {
				changes = append(changes, s.replaceToken(i, ";"))
			}
		}
	}
	if separators != 2 || changes == nil {
		return nil
	}
	why := because("Commas do not separate the three parts of a for loop. | Semicolons do.")
	return why.offer(certain, "Change ',' to ';' in the loop's header", changes...)
}

// unjoinedText puts the '+' between a string and a value, as in "Total: " total.
func unjoinedText(s *site, token int) suggestions {
	line, at := s.LineOf(token)
	var changes edits
	for i := token; at == 0 && i+1 < token+len(line.Tokens); i++ {
		if s.Text(i) == `"` { // a quote is missing, so the strings are not what they seem
			return nil
		}
		isValue := func(name int) bool { return s.Visible[s.Text(name)].Type != "" }
		textThenValue := s.isKind(i, syntax.String) && isValue(i+1)
		if textThenValue || isValue(i) && s.isKind(i+1, syntax.String) {
			changes = append(changes, between(s.File.Tokens[i].End, s.File.Tokens[i+1].Start, " + "))
		}
	}
	if changes == nil {
		return nil
	}
	return because("Text and a value stand side by side, with nothing to join them. | '+' joins them.").
		offer(likely, "Join them with '+'", changes...)
}

// localModifiers removes "public", "private" or "static" from a local variable.
func localModifiers(s *site, token int) suggestions {
	last := token
	for oneOf(s.Text(last), "static "+accessWords) {
		last++
	}
	name := last + 1
	if s.Text(last) == "final" {
		name++
	}
	isVariable := s.is(name, "") && oneOf(s.Text(name+1), "= ;")
	body := s.Opener(token, "{", "}")
	inMethod := s.Text(body-1) == ")" && s.Width(s.File.Code[s.Line]) > s.widthAt(body)
	if last == token || token != s.Token || !isVariable || !inMethod {
		return nil
	}
	words := s.textOf(token, last-1)
	why := because("A variable inside a method cannot be %s. | Leave that out.", words)
	return why.offer(certain, phrase("Remove '%s'", words),
		between(s.File.Tokens[token].Start, s.File.Tokens[last].Start, ""))
}

func (s *site) widthAt(token int) int {
	line, _ := s.LineOf(token)
	return s.Width(line)
}
