package python

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/engines/internal/checks"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
	"darn/engines/internal/languages/python/slips"
	"darn/engines/internal/languages/python/stdlib"
)

// misspeltMember mends a name that a module of the project nearly has. An imported one is mended in its uses too.
func misspeltMember(p *propose.Problem) []propose.Suggestion {
	if !p.Is(explain.UnknownMember) {
		return nil
	}
	if p.Wanted == "" {
		return noFix("That module defines nothing called '%s', and nothing that is spelt much like it.", p.Name)
	}
	var edits analysis.Edits
	for i, t := range p.File.Tokens {
		sameOwner := p.Text(i-1) == "." && p.Text(i-2) == p.Text(p.Token-2)
		if t.Text == p.Name && (sameOwner || p.Text(p.Token-1) != "." && p.Text(i-1) != ".") {
			edits = append(edits, analysis.Edit{Span: t.Span, Text: p.Wanted})
		}
	}
	if len(edits) == 0 { // it is inside an f-string
		return nil
	}
	const why = "That module defines nothing called '%s'. | It looks like a misspelling of '%s'."
	return offer(suggest("Replace '"+p.Name+"' with '"+p.Wanted+"'", edits), 0.94, why, p.Name, p.Wanted)
}

// comment mends "x = 1 // note", which Python takes for a division.
func (u *unknown) comment() []propose.Suggestion {
	slashes := u.Token - 1
	line, _ := u.LineOf(u.Token)
	endsLine := line.Span().End == u.use.End
	if u.Text(slashes) != "//" || !endsLine || u.nearest() != "" || len(u.uses) > 1 {
		return nil
	}
	s := suggest("Replace '//' with '#'", propose.Replace(u.File.Tokens[slashes].Span, "#"))
	const why = "In Python '//' divides, so '%s' is taken for a variable. | A comment starts with '#'."
	return offer(s, 0.8, why, u.Name)
}

// hyphenated mends "first-name", where the program has "first_name".
func (u *unknown) hyphenated() []propose.Suggestion {
	written := u.Name + "-" + u.Text(u.Token+2)
	joined := strings.ReplaceAll(written, "-", "_")
	if !strings.HasPrefix(u.File.Text[u.use.Start:], written) || named(u.visibleAt(u.use), joined) == nil {
		return nil
	}
	var edits analysis.Edits
	for _, use := range u.uses {
		if strings.HasPrefix(u.File.Text[use.Start:], written) {
			edits = append(edits, propose.Replace(analysis.Span{Start: use.End, End: use.End + 1}, "_")...)
		}
	}
	s := suggest("Replace '"+written+"' with '"+joined+"'", edits)
	return offer(s, 0.96, "A hyphen subtracts, so it cannot be part of a name. | Write '%s'.", joined)
}

// borrowed replaces another language's word with Python's.
func (u *unknown) borrowed() []propose.Suggestion {
	const why = "Python has no '%s'. | Its word is '%s'."
	function := u.use.Within("call").Get("function")
	if oneOf(function.Text(), "System.out.println console.log Console.WriteLine") {
		return offer(u.replacing([]*node{function}, "print"), 0.95, why, function.Text(), "print")
	}
	statement := u.use.Parent
	if statement.Is("statement") && oneOf(strings.ToLower(u.Name), "end endif endfor endwhile fi") {
		line := analysis.Span{Start: u.File.Lines.Span(max(statement.Line()-1, 0)).End, End: statement.End}
		line.Start = min(line.Start, statement.Start)
		s := suggest("Remove '"+u.Name+"'", propose.Replace(line, ""))
		return offer(s, 0.9, "Python has no '%s': a block ends where its indentation does. | Remove it.", u.Name)
	}
	right := borrowedWords[u.Name]
	isFunction := oneOf(right, slips.Builtins)
	switch {
	case right == "", isFunction != isCalled(u.use), right == "self" && named(u.visibleAt(u.use), "self") == nil:
		return nil
	case u.Name == "printf" && len(checks.Arguments(u.use.Parent)) > 1:
		return noFix("Python has no 'printf'. | Use 'print' with an f-string.")
	case u.Name == "printf" && strings.Contains(checks.Argument(u.use.Parent, 0).Text(), "{"):
		s := suggest("Move the 'f' inside the bracket", replaceAll([]*node{u.use}, "print"),
			propose.Insert(checks.Argument(u.use.Parent, 0).Start, "f"))
		return offer(s, 0.93, "Python has no 'printf'. | The 'f' goes straight before the quote.")
	}
	return offer(u.replacing(u.uses, right), 0.94, why, u.Name, right)
}

// vocabulary returns the words that could stand where the name does. The program's own come first.
func (u *unknown) vocabulary() (own, builtin []string) {
	assigned := u.use.Within("assign").Get("left")
	for _, binding := range u.visibleAt(u.use) {
		isCallable := binding.Parent.Is("function", "class", "dotted_name", "aliased_import")
		sameScope := checks.ScopeOf(binding) == checks.ScopeOf(u.use)
		inOrder := sameScope && !strings.Contains(checks.ScopeOf(binding).Kind, "comprehension")
		inOrder = inOrder && !checks.ScopeOf(binding).Is("generator_expression")
		comesLater := inOrder && (binding.Start > u.use.Start || binding == assigned)
		isText := strings.HasPrefix(binding.Parent.Get("right").Text(), "input(")
		if !comesLater && (isCallable || !isCalled(u.use)) && (!isText || u.attribute() != "append") {
			own = append(own, binding.Text())
		}
	}
	isError := func(word string) bool { return strings.HasSuffix(word, "Error") || word == "Exception" }
	builtin = slices.DeleteFunc(stdlib.Attributes("builtins"), func(word string) bool {
		return !isError(word) && !oneOf(word, "KeyboardInterrupt StopIteration staticmethod classmethod property")
	})
	switch {
	case isCalled(u.use) || u.use.Parent.Is("argument_list") && u.use.Within("call").Name() == "map":
		builtin = append(builtin, strings.Fields(slips.Builtins)...)
		if u.use.Parent.Parent.Is("statement") && u.use.Within("function") != nil {
			builtin = append(builtin, "return")
		}
	case u.use.Parent.Is("statement"):
		builtin = strings.Fields("break continue pass return")
	default:
		builtin = append(builtin, "True", "False", "None")
		if strings.Contains(u.Name, "_") {
			builtin = append(builtin, "__name__")
		}
	}
	return own, builtin
}

// nearest returns the word that the name is a misspelling of, or "".
func (u *unknown) nearest() string {
	own, builtin := u.vocabulary()
	return checks.Closest(u.Name, append(own, builtin...))
}

// respelling replaces the uses of the name from which a word can be seen.
func (u *unknown) respelling(word string) propose.Suggestion {
	isOwn := named(u.visibleAt(u.use), word) != nil
	uses := slices.DeleteFunc(slices.Clone(u.uses), func(n *node) bool {
		return isOwn && named(u.visibleAt(n), word) == nil
	})
	return u.replacing(uses, word)
}

// capitals mends a name that differs from a known one only in its capitals or underscores.
func (u *unknown) capitals() []propose.Suggestion {
	word := u.nearest()
	bare := strings.NewReplacer("_", "")
	switch {
	case strings.EqualFold(word, u.Name):
		const why = "'%s' is unknown, since capitals matter in Python. | Write '%s'."
		return offer(u.respelling(word), 0.97, why, u.Name, word)
	case word != "" && strings.EqualFold(bare.Replace(word), bare.Replace(u.Name)):
		const why = "'%s' is not written quite as it was defined. | Write '%s'."
		return offer(u.respelling(word), 0.96, why, u.Name, word)
	}
	return nil
}

// misspelt mends a name that is nearly a known one.
func (u *unknown) misspelt() []propose.Suggestion {
	const why = "Nothing is called '%s', so check its spelling. | It looks like a misspelling of '%s'."
	own, _ := u.vocabulary()
	if word := u.nearest(); word != "" {
		confidence := 0.94
		rivals := slices.DeleteFunc(slices.Clone(own), func(other string) bool { return other == word })
		if checks.Closest(u.Name, rivals) != "" && !u.isUnused(word) || len(u.Name) < 4 && !isCalled(u.use) {
			confidence = 0.6
		}
		// If the other spelling is never read and this one often is, the slip is in the definition.
		if binding := named(u.visibleAt(u.use), word); len(u.uses) > 1 && u.isUnused(word) && u.isBoundOnce(word) {
			return offer(u.replacing([]*node{binding}, u.Name), confidence, why, u.Name, word)
		}
		return offer(u.respelling(word), confidence, why, u.Name, word)
	}
	rest, runsOn := strings.CutPrefix(u.Name, "return")
	if runsOn && (slices.Contains(own, rest) || oneOf(rest, "True False None 0 1")) {
		s := u.replacing([]*node{u.use}, "return "+rest)
		return offer(s, 0.95, "Two words have run together in '%s'. | Put a space after 'return'.", u.Name)
	}
	// One of the two names may be short for the other.
	related := slices.DeleteFunc(own, func(word string) bool {
		short, long := strings.ToLower(word), strings.ToLower(u.Name)
		if len(short) > len(long) {
			short, long = long, short
		}
		isPart := strings.HasPrefix(long, short) || strings.HasSuffix(long, "_"+short)
		return len(short) < 3 || !isPart || !u.isUnused(word)
	})
	if len(slices.Compact(related)) == 1 {
		const why = "Nothing is called '%s'. | The program defines '%s', and never uses it."
		return offer(u.respelling(related[0]), 0.7, why, u.Name, related[0])
	}
	return nil
}

func (u *unknown) isBoundOnce(word string) bool {
	return len(slices.DeleteFunc(u.visibleAt(u.use), func(n *node) bool { return n.Text() != word })) == 1
}
