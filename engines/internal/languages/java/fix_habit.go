package java

import (
	"strings"
	"unicode/utf8"

	"darn/analysis/syntax"
)

// This file mends the syntax that beginners bring from other languages, and from mathematics.

// foreignComments mends a comment that starts with '#'.
func foreignComments(s *site, token int) suggestions {
	if s.Text(token) != "#" || oneOf(s.Text(token+1), "include define") {
		return nil
	}
	return s.change(because("'#' does not start a comment in Java. | '//' does."), certain, token, token, "//")
}

func foreignKeywords(s *site, token int) suggestions {
	word := s.Text(token)
	instead := func(right string) suggestions {
		return s.change(because("Java has no '%s'. | It writes '%s'.", word, right), certain, token, token, right)
	}
	switch {
	case oneOf(word, "elif elsif elseif") && s.Text(token+1) == "(":
		return instead("else if")
	case word == "foreach" && s.Text(token+1) == "(":
		return instead("for")
	case word == "const":
		return instead("final")
	case word == "except" && s.Text(token-1) == "}":
		return instead("catch")
	case word == "in" && s.is(token-3, "(") && oneOf(s.Text(token-4), "for foreach") && s.is(token-1, ""):
		return s.change(because("A for-each loop has no 'in' in Java. | It has ':'."), certain, token, token, ":")
	case word == "else" && s.Text(token+1) == "(" && s.Text(s.Closer(token+1, ")")+1) == "{":
		why := because("'else' takes no condition. | To test another, write 'else if'.")
		return s.change(why, likely, token, token, "else if")
	}
	return nil
}

// wordOperators mends all of a line's "and", "or" and "not".
func wordOperators(s *site, token int) suggestions {
	var changes edits
	var words, symbols []string
	line, at := s.LineOf(token)
	for i := token; at == 0 && i < token+len(line.Tokens); i++ {
		symbol := map[string]string{"and": "&&", "or": "||", "not": "!", "mod": "%"}[strings.ToLower(s.Text(i))]
		startsValue := s.endsValue(i+1) && !oneOf(s.Text(i+1), ") ]") || oneOf(s.Text(i+1), "( !")
		afterValue := s.endsValue(i-1) && !oneOf(s.Text(i-1), "and or")
		if symbol == "" || !startsValue || afterValue == (symbol == "!") {
			continue
		}
		change := s.replaceToken(i, symbol)
		if symbol == "!" {
			change.End = s.File.Tokens[i+1].Start
		}
		changes = append(changes, change)
		words = append(words, s.Text(i))
		symbols = append(symbols, symbol)
	}
	if changes == nil {
		return nil
	}
	why := because("Java has no '%s'. | It writes '%s'.", words[0], symbols[0])
	return why.offer(certain, phrase("Change '%s' to '%s'", words[0], symbols[0]), changes...)
}

// foreignOperators maps an operator that Java does not have to the one that it does.
var foreignOperators = map[string]string{"=>": ">=", "=<": "<=", "<>": "!=", "===": "==", "!==": "!=", "=/=": "!="}

func misspelledOperators(s *site, token int) suggestions {
	if !s.endsValue(token-1) || s.isType(token-1) && s.Text(token) == "<" {
		return nil
	}
	for last := min(token+2, len(s.File.Tokens)-1); last >= token; last-- {
		written := s.textOf(token, last)
		if right, ok := foreignOperators[written]; ok {
			return s.change(because("Java has no '%s'. | It writes '%s'.", written, right), certain, token, last, right)
		}
	}
	return nil
}

// powers mends a ** b.
func powers(s *site, token int) suggestions {
	last := token
	if s.is(token, "*", "*") {
		last++
	} else if s.Text(token) != "**" {
		return nil
	}
	start, end := s.operandStart(token-1), s.operandEnd(last+1)
	if start < 0 || end < 0 {
		return nil
	}
	bare := func(first, last int) string {
		if s.Text(first) == "(" && s.Closer(first, ")") == last && last > first+1 {
			return s.textOf(first+1, last-1)
		}
		return s.textOf(first, last)
	}
	call := "Math.pow(" + bare(start, token-1) + ", " + bare(last+1, end) + ")"
	if s.is(start-3, "int", "", "=") && s.Text(end+1) == ";" {
		call = "(int) " + call
	}
	return s.change(because("Java has no '**'. | 'Math.pow' raises a number to a power."), certain, start, end, call)
}

// impliedProducts mends 5(f - 32) and (a)(b).
func impliedProducts(s *site, token int) suggestions {
	open := s.Opener(token, "(", ")")
	isGroup := s.Text(token) == ")" && oneOf(s.Text(open-1), "= + - * / return") && !s.isType(open+1)
	if s.Text(token+1) != "(" || !s.isKind(token, syntax.Number) && !isGroup {
		return nil
	}
	why := because("Two values side by side are not multiplied in Java. | Write '*' between them.")
	return why.offer(certain, "Insert '*'", between(s.File.Tokens[token].End, s.File.Tokens[token+1].Start, " * "))
}

// singleQuotes mends text in single quotes.
func singleQuotes(s *site, token int) suggestions {
	var changes edits
	line, _ := s.LineOf(token)
	for _, t := range line.Tokens {
		if t.Kind != syntax.Char || t.Text[0] != '\'' {
			continue
		}
		text := t.Text[1 : len(t.Text)-1]
		isEscape := strings.HasPrefix(text, `\u`) || len(text) == 2 && text[0] == '\\'
		if utf8.RuneCountInString(text) != 1 && !isEscape {
			escaped := strings.NewReplacer(`\"`, `\"`, `"`, `\"`, `\'`, `'`).Replace(text)
			changes = append(changes, between(t.Start, t.End, `"`+escaped+`"`))
		}
	}
	isChar := line.Tokens[0].Text == "char"
	if changes == nil || isChar || !strings.Contains(s.Error.Message, "character literal") {
		return nil
	}
	why := because("Single quotes hold exactly one character. | Text goes in double quotes.")
	return why.offer(certain, "Use double quotes", changes...)
}

// conversionCalls mends int(x) and float(x).
func conversionCalls(s *site, token int) suggestions {
	kind := s.Text(token)
	if !oneOf(kind, numberTypes) || !s.is(token+1, "(", "", ")") || !oneOf(s.Text(token-1), "= ( , + - * / return") {
		return nil
	}
	name := s.Text(token + 2)
	why := because("'%s' is a type, and cannot be called. | A cast or '%s.parse%s' converts a value.",
		kind, wrappers[kind], capitalised(kind))
	if s.Visible[name].Type == "String" {
		return s.change(why, certain, token, token, wrappers[kind]+".parse"+capitalised(kind))
	}
	return s.change(why, certain, token, token+3, "("+kind+") "+name)
}

// backslashes doubles those in a string that start no escape, as in a Windows path.
func backslashes(s *site, token int) suggestions {
	t := s.File.Tokens[token]
	holdsError := t.Start <= s.Error.At && s.Error.At < t.End
	if t.Kind != syntax.String || !holdsError || !strings.HasPrefix(s.Error.Message, "illegal escape") {
		return nil
	}
	doubled := t.Text[:s.Error.At-t.Start] + `\` + t.Text[s.Error.At-t.Start:]
	if strings.Contains(t.Text, `:\`) {
		doubled = strings.NewReplacer(`\\`, `\\`, `\`, `\\`).Replace(t.Text)
	}
	why := because(`In a string, '\' starts a special character, such as '\n'. | A backslash itself is written '\\'.`)
	return why.offer(likely, "Double the backslash", s.replaceToken(token, doubled))
}
