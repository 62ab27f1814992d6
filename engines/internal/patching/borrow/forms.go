package borrow

import (
	"slices"

	"darn/analysis/syntax"
)

// A solution is rewritten in equivalent forms, so that a habit of writing is not taken for a difference.

var (
	mirrored = map[string]string{"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
	opposite = map[string]string{"<": ">=", ">": "<=", "<=": ">", ">=": "<", "==": "!=", "!=": "=="}
	// looser holds the operators that bind less tightly than a comparison.
	looser = []string{"&&", "||", "and", "or", "not", "?", "&", "|", "^", "=", ",", "if", "in", "is", "lambda"}
)

// clausesOf returns where a statement's expressions start and end: its condition, the three clauses of a loop, or
// the whole of it.
func clausesOf(words []word) (clauses [][2]int) {
	start, end := 0, len(words)
	for start < end && oneOf(words[start].Text, "if", "elif", "else", "while", "for", "return") {
		start++
	}
	if start < end && oneOf(words[end-1].Text, ";", ":") {
		end--
	}
	wrapped := start > 0 && end-start >= 2 && words[start].Text == "(" && words[end-1].Text == ")"
	if wrapped && len(outermost(words[start:end], textsOf(words[start:end])...)) == 1 {
		start, end = start+1, end-1
	}
	first := start
	for _, semicolon := range outermost(words[first:end], ";") {
		clauses, start = append(clauses, [2]int{start, first + semicolon}), first+semicolon+1
	}
	return append(clauses, [2]int{start, end})
}

// comparisonIn returns the place of the operator if an expression is one comparison, and otherwise -1.
func comparisonIn(words []word) int {
	places := outermost(words, "<", ">", "<=", ">=", "==", "!=")
	if len(places) != 1 || !words[places[0]].operator || len(outermost(words, looser...)) > 0 {
		return -1
	}
	return places[0]
}

// stepOf reads an expression such as "i++", "i += 2" or "i = i * 2". Its amount is one word.
func stepOf(words []word) (target word, operator string, amount word, ok bool) {
	one := word{Token: syntax.Token{Text: "1", Kind: syntax.Number}}
	switch {
	case len(words) == 2 && oneOf(words[1].Text, "++", "--"):
		return words[0], words[1].Text[:1], one, true
	case len(words) == 2 && oneOf(words[0].Text, "++", "--"):
		return words[1], words[0].Text[:1], one, true
	case len(words) == 3 && oneOf(words[1].Text, "+=", "-=", "*=", "/=", "%=", "//="):
		return words[0], words[1].Text[:len(words[1].Text)-1], words[2], true
	case len(words) == 5 && words[1].Text == "=" && words[0].Text == words[2].Text:
		return words[0], words[3].Text, words[4], oneOf(words[3].Text, "+", "-", "*", "/", "%", "//")
	}
	return word{}, "", word{}, false
}

// formsOf returns other ways to write an expression. One whose value is used is not rewritten as a step.
func formsOf(words []word, valueUsed bool) (forms [][]word) {
	if at := comparisonIn(words); at >= 0 {
		return [][]word{slices.Concat(words[at+1:], []word{infix(mirrored[words[at].Text])}, words[:at])}
	}
	if valueUsed {
		return nil
	}
	if len(words) > 3 && words[0].Text == "int" && words[2].Text == "=" && len(outermost(words, ",")) == 0 {
		return [][]word{words[1:]}
	}
	target, operator, amount, ok := stepOf(words)
	if !ok {
		return nil
	}
	forms = [][]word{{target, infix(operator + "="), amount}, {target, infix("="), target, infix(operator), amount}}
	if amount.Text == "1" && oneOf(operator, "+", "-") {
		twice := symbol(operator + operator)
		forms = append(forms, []word{target, twice}, []word{twice, target})
	}
	return forms
}

// nearestForm rewrites each of a solution's expressions in the form that is nearest to the program's statement.
func (a affinity) nearestForm(own, lent []word) []word {
	distance := func(words []word) float32 { return float32(max(len(own), len(words))) - a.shared(own, words) }
	clauses := clausesOf(lent)
	for i, c := range slices.Backward(clauses) {
		valueUsed := c[0] > 0 && (len(clauses) == 1 || i == 1)
		base := lent
		for _, form := range formsOf(base[c[0]:c[1]], valueUsed) {
			doubles := slices.ContainsFunc(form, func(w word) bool { return oneOf(w.Text, "++", "--") })
			if doubles && len(outermost(own, "++", "--", "for")) == 0 { // the language may have no such operator
				continue
			}
			if other := slices.Concat(base[:c[0]], form, base[c[1]:]); distance(other) < distance(lent) {
				lent = other
			}
		}
	}
	return lent
}

// restructure rewrites a solution's loops and branches, wherever that brings them nearer to the program's.
func (a *aligner) restructure(own, lent []*statement) []*statement {
	const maxTried = 16
	has := map[string]bool{}
	for s := range aligned(own) {
		has[textAt(s.words, 0)] = true
	}
	best, _ := a.align(own, lent)
	tried := 0
	var visit func(list *[]*statement)
	visit = func(list *[]*statement) {
		for i := 0; i < len(*list); i++ {
			before := *list
			if after := otherStructure(before, i, has); after != nil && tried < maxTried {
				tried++
				*list = after
				if distance, _ := a.align(own, lent); distance < best-1 {
					best = distance
				} else {
					*list = before
				}
			}
			if i < len(*list) && !(*list)[i].fixed {
				visit(&(*list)[i].body)
			}
		}
	}
	visit(&lent)
	return lent
}

// otherStructure returns a list with one statement rewritten to use the program's keywords, or nil.
func otherStructure(list []*statement, i int, has map[string]bool) []*statement {
	s := list[i]
	clauses := clausesOf(s.words)
	continued := i+1 < len(list) && list[i+1].continues
	skips := slices.ContainsFunc(slices.Collect(all(s.body)), func(inner *statement) bool {
		return textAt(inner.words, 0) == "continue"
	})
	switch first := textAt(s.words, 0); {
	case !s.compound:
		return nil
	case first == "for" && has["while"] && len(clauses) == 3 && !skips:
		return slices.Concat(list[:i], asWhile(s, clauses), list[i+1:])
	case first == "while" && has["for"] && s.words[len(s.words)-1].Text == ")":
		return asFor(list, i, clauses[0], skips)
	case first == "if" && has["else"] && continued && len(list[i+1].words) <= 2:
		return swapped(list, i, clauses[0])
	}
	return nil
}

func simple(words []word) *statement {
	return &statement{words: slices.Concat(words, []word{symbol(";")})}
}

func asWhile(loop *statement, clauses [][2]int) (list []*statement) {
	part := func(i int) []word { return loop.words[clauses[i][0]:clauses[i][1]] }
	start, condition, step := part(0), part(1), part(2)
	if len(start) > 0 && start[0].Kind == syntax.Keyword {
		if start[1].variable == nil || start[1].variable.declaration == nil || len(outermost(start, ",")) > 0 {
			return []*statement{loop}
		}
		start = start[1:]
	}
	if len(condition) == 0 {
		return []*statement{loop}
	}
	if len(start) > 0 {
		list = append(list, simple(start))
	}
	rewritten := *loop
	rewritten.words = slices.Concat([]word{keyword("while"), symbol("(")}, condition, []word{symbol(")")})
	if len(step) > 0 {
		rewritten.body = append(slices.Clone(loop.body), simple(step))
	}
	return append(list, &rewritten)
}

// asFor takes the assignment before a loop and the step that ends it into its head, if they are the condition's.
func asFor(list []*statement, i int, clause [2]int, skips bool) []*statement {
	rewritten, before := *list[i], list[:i]
	condition := rewritten.words[clause[0]:clause[1]]
	movable := func(s *statement) bool {
		return !s.compound && !s.continues && len(s.words) > 2 && s.words[0].variable != nil &&
			slices.Contains(textsOf(condition), s.words[0].Text)
	}
	var start, step []word
	if i > 0 && movable(list[i-1]) {
		start, before = list[i-1].words[:len(list[i-1].words)-1], list[:i-1]
	}
	if last := len(rewritten.body) - 1; last >= 0 && !skips && movable(rewritten.body[last]) {
		step, rewritten.body = rewritten.body[last].words, rewritten.body[:last]
		step = step[:len(step)-1]
	}
	semicolon := []word{symbol(";")}
	opening := []word{keyword("for"), symbol("(")}
	rewritten.words = slices.Concat(opening, start, semicolon, condition, semicolon, step, []word{symbol(")")})
	return slices.Concat(before, []*statement{&rewritten}, list[i+1:])
}

// swapped exchanges the branches of an "if" that has an "else", and reverses its comparison.
func swapped(list []*statement, i int, clause [2]int) []*statement {
	first, second := *list[i], *list[i+1]
	at := comparisonIn(first.words[clause[0]:clause[1]])
	if at < 0 {
		return nil
	}
	first.words = slices.Clone(first.words)
	operator := &first.words[clause[0]+at]
	operator.Text = opposite[operator.Text]
	first.body, second.body = second.body, first.body
	return slices.Concat(list[:i], []*statement{&first, &second}, list[i+2:])
}
