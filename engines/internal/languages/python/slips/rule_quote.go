package slips

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"darn/analysis"
)

var otherQuote = map[string]string{`"`: `'`, `'`: `"`}

// quotes mends strings that end in the wrong place, or never.
func quotes(a *attempt) []step {
	open := slices.IndexFunc(a.tokens, func(t token) bool { return t.kind == openLiteral })
	if steps := a.innerQuotes(); len(steps) > 0 || open < 0 {
		return steps
	}
	t := a.at(open)
	opening, quote := t.opening()
	if len(quote) == 3 {
		return a.closeLongString(t, quote)
	}
	if strings.Contains(t.text, `\`+quote) && strings.Trim(t.text[strings.LastIndex(t.text, quote)+1:], ") ") == "" {
		at := t.Start + strings.LastIndex(t.text, quote)
		return fix(0.9, "Double the backslash", between(at, at, `\`)).
			because("A backslash takes the meaning from the quote after it, so this string never ends. | Write two.")
	}
	var options []step
	line := strings.LastIndexAny(a.code[:t.Start], "\r\n") + 1
	for at := line + 1; at <= t.End; at++ {
		options = append(options, a.quoteAt(at, quote, at > t.Start+len(opening)-1)...)
	}
	for i := range options {
		after := a.attempt(a.index, options[i].Edits.Apply(a.code))
		options[i].Confidence *= after.naturalnessOfStrings()
	}
	return a.likeliest(options)
}

// quoteAt offers to put a quote at an offset, if a string could start or end there.
func (a *attempt) quoteAt(at int, quote string, inOpenString bool) []step {
	const (
		unclosed = "This text starts with a quote, and the line ends before the quote that would close it."
		unopened = "This text ends with a quote, and has none at its start."
	)
	left, right := a.code[:at], a.code[at:lineEnd(a.code, at)]
	previous, next := strings.TrimRight(left, " "), strings.TrimLeft(right, " ")
	inside := inOpenString || slices.ContainsFunc(a.tokens, func(t token) bool {
		return t.kind == literal && t.Start < at && at < t.End
	})
	switch {
	case strings.HasPrefix(right, otherQuote[quote]):
		title := "Replace " + otherQuote[quote] + " with " + quote
		return fix(20, title, between(at, at+1, quote)).
			because("A string must start and end with the same kind of quote, and this one does not.")
	case strings.HasPrefix(right, quote) && (strings.HasSuffix(left, quote) || strings.HasSuffix(left, ")")):
		return fix(3, "Remove the extra quote", between(at, at+1, "")).because("This line has one quote too many.")
	case inside && couldEndString(left, right):
		return fix(1, "Close the string after "+quoted(lastWord(left)), between(at, at, quote)).because(unclosed)
	case !inside && next == right && previous != "" && strings.ContainsAny(previous[len(previous)-1:], "(,=+[{:"),
		!inside && next == right && oneOf(lastWord(left), "return in print") && left != previous:
		return fix(1, "Start the string after "+quoted(lastWord(left)), between(at, at, quote)).because(unopened)
	}
	return nil
}

// couldEndString reports whether code could follow a string that ends between two texts.
func couldEndString(left, right string) bool {
	if right == "" || strings.ContainsAny(right[:1], ",)]}:;") {
		return true
	}
	if strings.HasPrefix(right, "+") {
		return !strings.HasSuffix(left, " ") || !strings.HasPrefix(right, "+ ")
	}
	for code := range strings.SplitSeq(" + | % | * | or | and | in | == | #|  #|.format(|.join(", "|") {
		if strings.HasPrefix(right, code) && (!strings.HasSuffix(left, " ") || !strings.Contains(code, "#")) {
			return true
		}
	}
	return false
}

func lastWord(text string) string {
	words := strings.Fields("? " + text)
	word := words[len(words)-1]
	if i := strings.LastIndexAny(word[:len(word)-1], `"'(`); i >= 0 {
		word = word[i+1:]
	}
	return word
}

// codeInString finds what looks like the code that follows a string: a comma or a plus, and then a name.
var codeInString = regexp.MustCompile(`(?:^ ?|[,+%] ?\(?)(\w+)(?:$| ?[,+=(\[)])|\.(format)\(`)

// naturalnessOfStrings weighs a statement by whether its words are on the right sides of its quotes.
func (a *attempt) naturalnessOfStrings() float64 {
	weight := 1.0
	for i, t := range a.tokens {
		switch {
		case t.kind == openLiteral:
			return 0
		case !a.isKnown(i) && !a.at(i+1).is("="):
			weight *= 0.01
		case t.kind == literal:
			weight *= a.naturalnessOfText(t.content())
			if a.at(i+1).kind == literal && !a.at(i+1).first {
				weight *= unlikely
			}
		}
	}
	return weight
}

func (a *attempt) naturalnessOfText(text string) float64 {
	weight := 1.0
	for _, opener := range []string{"(", "[", "{"} {
		unpaired := math.Abs(float64(strings.Count(text, opener) - strings.Count(text, partners[opener])))
		weight *= math.Pow(unlikely, unpaired)
	}
	for _, match := range codeInString.FindAllStringSubmatch(text, -1) {
		word := match[1] + match[2]
		if (a.known[word] || oneOf(word, "end sep")) && strings.ContainsAny(match[0], ",+%.") {
			weight *= 0.1
		}
	}
	if strings.HasSuffix(text, ",") || strings.HasSuffix(strings.TrimSpace(text), "+") || strings.Contains(text, " #") {
		weight *= 0.2
	}
	if strings.HasSuffix(text, ", ") || strings.HasPrefix(text, ",") {
		weight *= 0.5
	}
	return weight
}

// innerQuotes mends a string that holds its own kind of quote, as 'it's' does.
func (a *attempt) innerQuotes() []step {
	first := a.stuck - 1
	t := a.at(first)
	runsOn := a.touches(a.stuck) && (a.here().kind == name || a.here().kind == keyword)
	isPossessive := strings.HasSuffix(t.text, "s'") && !a.isKnown(a.stuck)
	if t.kind != literal || !runsOn && !isPossessive {
		return nil
	}
	opening, quote := t.opening()
	start, end := t.Start+len(opening), lineEnd(a.code, t.End)
	// The string ends at the first later quote that code follows.
	for at := t.End; at < end && len(quote) == 1; at++ {
		if a.code[at:at+1] != quote || !couldEndString("", a.code[at+1:end]) {
			continue
		}
		content := a.code[start:at]
		inner := lex(a.code[t.End:max(t.End, at)])
		isApostrophe := quote == "'" && isWordRune(rune(a.code[t.End-2]))
		isVariable := len(inner) > 0 && a.known[inner[0].text] && (!isApostrophe || len(inner[0].text) > 2)
		if isVariable || !isApostrophe && strings.Count(content, quote)%2 == 1 {
			if isVariable {
				return nil
			}
			continue
		}
		why := "A quote inside this text ends the string too early. | "
		if isApostrophe {
			why = "The apostrophe inside this text ends the string too early. | "
		}
		other := otherQuote[quote]
		if strings.Contains(content, other) {
			escaped := strings.ReplaceAll(content, quote, `\`+quote)
			return fix(0.93, "Put a backslash before the inner quotes", between(start, at, escaped)).
				because(why + "Put a backslash before it.")
		}
		return fix(0.95, "Put the text in "+other+" quotes", between(start-1, start, other), between(at, at+1, other)).
			because(why + "Use the other kind of quote around the text.")
	}
	return nil
}

// closeLongString mends a string that opens with three quotes.
func (a *attempt) closeLongString(t token, quote string) []step {
	const why = "This string opens with three quotes, and three never come to close it."
	text := strings.TrimRight(t.text, ")")
	closed := strings.TrimRight(text, `"'`)
	if closed == text || len(closed) < len(quote) {
		return hopeless(why)
	}
	return fix(0.93, "Close the string with three quotes", between(t.Start+len(closed), t.Start+len(text), quote)).
		because(why)
}

var (
	unclosedField = regexp.MustCompile(`\{[\w.]+(?:\[[^]{}]*\]|\([^){}]*\))*(?::[\w.,<>^]+)?`)
	unopenedField = regexp.MustCompile(`[\w.]+(?::[\w.,<>^]+)?\}`)
	anyField      = regexp.MustCompile(`\{[^{}]*\}`)
)

// mendField mends the braces of an f-string, or the code between them.
func (a *attempt) mendField() []step {
	t := a.here()
	// With its sound fields blanked, only the faulty brace is left.
	rest := anyField.ReplaceAllStringFunc(t.text, func(field string) string { return strings.Repeat(" ", len(field)) })
	if span := unclosedField.FindStringIndex(rest); span != nil {
		at := t.Start + span[1]
		edit := between(at, at, "}")
		if strings.ContainsAny(a.code[at:at+1], ")]") && !strings.ContainsAny(rest[:span[0]], "([") {
			edit.End++
		}
		return fix(0.92, "Close the '{' in the f-string", edit).
			because("A '{' in this f-string is never closed. | Add its '}'.")
	}
	if span := unopenedField.FindStringIndex(rest); span != nil {
		at := t.Start + span[0]
		edit := between(at, at, "{")
		if strings.ContainsAny(a.code[at-1:at], "([") {
			edit.Start--
		}
		return fix(0.9, "Open the '}' in the f-string", edit).
			because("A '}' in this f-string closes nothing. | Add its '{'.")
	}
	for _, span := range anyField.FindAllStringIndex(t.text, -1) {
		code, _, _ := strings.Cut(t.text[span[0]+1:span[1]-1], ":")
		if strings.TrimSpace(code) == "" {
			return hopeless("The braces in this f-string are empty. | They should hold the value to show.")
		}
		inner := a.attempt(a.index, code)
		if inner.stuck < 0 {
			continue
		}
		steps := slices.DeleteFunc(inner.steps(), func(s step) bool { return len(s.Edits) == 0 })
		for i, s := range steps {
			steps[i].Edits = shifted(s.Edits, t.Start+span[0]+1)
		}
		return steps
	}
	return nil
}

func shifted(edits analysis.Edits, by int) (moved analysis.Edits) {
	for _, e := range edits {
		moved = append(moved, between(e.Start+by, e.End+by, e.Text))
	}
	return moved
}
