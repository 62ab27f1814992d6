package slips

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
)

// mend returns the steps, best first, for a statement that does not fit the blocks around it.
func (l layout) mend(i int, problem misfit) []step {
	var options []step
	switch problem {
	case mixedTabs:
		return l.unmix(i)
	case emptyBlock:
		options = l.fillBlock(i)
	case tooDeep:
		options = l.pullBack(i)
	case betweenLevels:
		options = l.align(i)
	case orphan:
		options = l.adopt(i)
	case unfinishedTry:
		options = l.finishTry(i)
	}
	total := 0.0
	for _, s := range options {
		total += s.Confidence
	}
	options = slices.DeleteFunc(options, func(s step) bool { return s.Confidence < total/10 })
	slices.SortStableFunc(options, func(a, b step) int { return int(1e6 * (b.Confidence - a.Confidence)) })
	for i := range options {
		options[i].Confidence *= 0.97 / max(total, 1)
	}
	return options
}

// shift is the step that moves some statements. Its weight falls if a misfit is left among them or straight after,
// and it is withheld if the one at fault is no better.
func (l layout) shift(weight float64, fault, from, to int, indent, why string) []step {
	after := l.moved(from, to, indent)
	next, problem := after.firstMisfit()
	switch {
	case indent == l.indents[from], next >= 0 && next <= fault:
		return nil
	case next >= 0 && next <= max(to, fault+1) && (problem != emptyBlock || l.width(next) > l.width(next-1)):
		weight *= 0.1
	}
	verb := "Indent"
	if width(indent) < l.width(from) {
		verb = "Unindent"
	}
	which := fmt.Sprintf("line %d", l.statements[from].line+1)
	if to > from+1 {
		which = fmt.Sprintf("lines %d to %d", l.statements[from].line+1, l.lines.At(l.statements[to-1].End)+1)
	}
	title := verb + " " + which
	if indent != "" {
		title += " to " + describe(indent)
	}
	return fix(weight, title, after.edits()...).because(why)
}

// edits returns those that give the text this layout. The further lines of a statement move with its first.
func (l layout) edits() (edits analysis.Edits) {
	for i, s := range l.statements {
		for _, t := range s.tokens {
			own := l.lines.Indent(l.lines.At(t.Start))
			if l.indents[i] != s.indent && t.first && strings.HasPrefix(own, s.indent) {
				edits = append(edits, between(t.Start-len(own), t.Start-len(own)+len(s.indent), l.indents[i]))
			}
		}
	}
	return edits
}

// describe puts an indentation in words, such as "4 spaces".
func describe(indent string) string {
	unit := "space"
	if strings.Contains(indent, "\t") {
		unit = "tab"
	}
	if len(indent) != 1 {
		unit += "s"
	}
	return fmt.Sprint(len(indent), " ", unit)
}

// unmix indents the whole program in the way that most of it is.
func (l layout) unmix(fault int) []step {
	const why = "Some lines here are indented with tabs and some with spaces, so Python cannot line them up."
	tabbed := 0
	for _, indent := range l.indents {
		if strings.HasPrefix(indent, "\t") {
			tabbed++
		} else if indent != "" {
			tabbed--
		}
	}
	var best []step
	furthest := fault
	for _, tab := range []int{4, 8, 2, 3} {
		after := layout{l.program, slices.Clone(l.indents)}
		title := "Indent with spaces only"
		for i, indent := range l.indents {
			n := columns(indent, tab)
			after.indents[i] = strings.Repeat(" ", n)
			if tabbed > 0 {
				after.indents[i] = strings.Repeat("\t", (n+tab/2)/tab)
				title = "Indent with tabs only"
			}
		}
		next, _ := after.firstMisfit()
		if next < 0 {
			return fix(0.95, title, after.edits()...).because(why)
		}
		if next > furthest || best == nil {
			furthest = next
			best = fix(0.7, title, after.edits()...).because(why)
		}
	}
	return best
}

// fillBlock mends a header that has nothing under it.
func (l layout) fillBlock(i int) (options []step) {
	header := i - 1
	word := l.head(header).text
	indent := l.indents[header] + l.unit()
	const format = "Line %d opens a block, so what belongs to it must be indented further."
	why := fmt.Sprintf(format, l.statements[header].line+1)
	// The header itself may be what has slipped, to the level of its own block.
	if above := header - 1; above >= 0 && l.width(i) == l.width(header) && owners[word] != "" {
		for _, owner := range l.enclosing(above)[1:] {
			if l.head(owner).in(owners[word]) {
				const why = "This line is not in line with the one that it belongs to."
				options = l.shift(4, i, header, i, l.indents[owner], why)
				break
			}
		}
	}
	switch {
	case l.width(i+1) > l.width(header) && !l.statements[i].opensBlock():
		return append(options, l.shift(1, i, i, i+1, l.indents[i+1], why)...)
	case i == len(l.statements), owners[l.head(i).text] != "", l.width(i) < l.width(header) && l.afterBlank(i),
		word == "def" && l.head(i).is("def", "class", "@"), word == "class" && l.head(i).is("class"):
		end := l.lines.Span(l.lines.At(l.statements[header].End)).End
		return fix(0.6, "Put 'pass' in the empty block", between(end, end, l.lines.Ending()+indent+"pass")).
			because(say("This %s has nothing in its block. | Write its code, or 'pass' for now.", word))
	}
	end, sure := l.bodyEnd(header)
	weight := 0.7
	if sure {
		weight = 1
	}
	options = append(options, l.shift(weight, i, i, end, indent, why)...)
	if first := l.blockEnd(i); first < end && !sure {
		options = append(options, l.shift(0.25, i, i, first, indent, why)...)
	}
	return options
}

// bodyEnd guesses how many of the unindented statements after a header belong to it.
func (l layout) bodyEnd(header int) (end int, sure bool) {
	first := header + 1
	word := l.head(header).text
	end = l.blockEnd(first)
	limit := end // the end of those that could belong
	for ; l.width(limit) == l.width(first); limit = l.blockEnd(limit) {
		next := l.head(limit)
		if oneOf(word, owners[next.text]) && !oneOf(word, "for while") {
			return limit, true
		}
		isMethod := word == "class" && next.is("def", "@") && (next.is("@") || l.statements[limit].mentions("self"))
		if isMethod {
			end = l.blockEnd(limit)
		} else if next.is("def", "class", "@") || word != "def" && (l.afterBlank(limit) || owners[next.text] != "") {
			break
		}
	}
	for i := end; i < limit; i++ {
		s := l.statements[i]
		callsIt := word == "def" && s.mentions(l.statements[header].tokens[1].text)
		if callsIt && !s.head().is("return") && l.width(i) == l.width(first) {
			limit = i
			break
		}
		if l.belongs(header, i) {
			end = max(end, l.blockEnd(i))
		}
	}
	return end, end == limit || l.afterBlank(end)
}

// belongs reports whether something in a statement ties it to the block of a header.
func (l layout) belongs(header, i int) bool {
	h, s := l.statements[header], l.statements[i]
	uses := func(names []token) bool {
		isUsed := func(t token) bool { return t.kind == name && !t.in(Builtins) && s.mentions(t.text) }
		return slices.ContainsFunc(names, isUsed)
	}
	switch h.head().text {
	case "def":
		return s.head().is("return") || uses(h.tokens[2:]) || !l.afterBlank(i) && l.blockEnd(i-1) == i && i == header+2
	case "for":
		in := max(slices.IndexFunc(h.tokens, func(t token) bool { return t.is("in") }), 0)
		rebinds := slices.ContainsFunc(l.statements[header+2:i+1], func(s statement) bool { return s.head().is("for") })
		return s.head().is("break", "continue") || uses(h.tokens[:in]) && !rebinds
	case "while":
		assigns := len(s.tokens) > 1 && (s.tokens[1].is("=") || s.tokens[1].in(augmenters))
		return s.head().is("break", "continue") || assigns && h.mentions(s.head().text)
	case "with":
		return uses(h.tokens[len(h.tokens)-2:])
	}
	return s.head().is("break", "continue") && i == header+2
}

// pullBack mends a statement that is indented further than the one above it, which opens no block.
func (l layout) pullBack(i int) (options []step) {
	const why = "This line does not line up with the one above it, which opens no block. | It is indented too far."
	if i == 0 {
		return l.shift(1, 0, 0, l.runEnd(0), "", "The first line of a program cannot be indented.")
	}
	end := l.runEnd(i)
	weight := 1.0
	// The lines above may be the ones that slipped, out of a block that goes on here.
	start := i - 1
	for start > 0 && l.width(start-1) == l.width(i-1) && !l.statements[start-1].opensBlock() {
		start--
	}
	outOfLine := fmt.Sprintf("Line %d is not in line with the rest of its block.", l.statements[start].line+1)
	if start > 0 && l.statements[start-1].opensBlock() && l.indents[i] == l.indents[start-1]+l.unit() {
		options = l.shift(20, i, start, i, l.indents[i], outOfLine)
	} else if l.openAt(start-1, l.width(i)).text != "" {
		rival := 1.5
		if l.afterBlank(start) || start < i-1 {
			rival = 0.2
		} else if end > i+1 || l.head(i).is("return", "break", "continue") || owners[l.head(i).text] != "" {
			rival = 10
		}
		options = l.shift(rival, i, start, i, l.indents[i], outOfLine)
	}
	return append(options, l.shift(weight, i, i, end, l.indents[i-1], why)...)
}

// align mends a statement whose indentation is between two that are in use.
func (l layout) align(i int) (options []step) {
	const why = "This line's indentation matches none of the blocks above it."
	for _, level := range l.enclosing(i - 1) {
		distance := float64(max(l.width(level)-l.width(i), l.width(i)-l.width(level)))
		weight := 1 / (distance * distance * distance)
		if l.width(level) == 0 && l.head(i).is("return", "break", "continue") {
			continue
		}
		if l.head(i).is("def") == l.head(level).is("def") {
			weight *= 1.5
		}
		if l.width(level) == l.width(i-1) && !l.afterBlank(i) && !l.head(i).is("return") {
			weight *= 1.5
		}
		// Its neighbours at the same wrong level move with it. Its block stays if that is in a place of its own.
		end := i + 1
		for l.width(end) == l.width(i) || l.width(end) > l.width(i) && l.blockEnd(end-1) > end || end < l.blockEnd(i) {
			end = max(end+1, l.blockEnd(end))
		}
		if l.statements[i].opensBlock() && l.width(i+1) == l.width(level)+width(l.unit()) {
			end = i + 1
			weight *= 10
		}
		options = append(options, l.shift(weight, i, i, end, l.indents[level], why)...)
	}
	// The line above may be the first of its block, and have gone too far in.
	if i > 1 && l.statements[i-2].opensBlock() && l.indents[i] == l.indents[i-2]+l.unit() {
		outOfLine := fmt.Sprintf("Line %d is not in line with the rest of its block.", l.statements[i-1].line+1)
		options = append(options, l.shift(50, i, i-1, i, l.indents[i], outOfLine)...)
	}
	return normalised(options)
}

// normalised scales weights so that they add up to 1.
func normalised(options []step) []step {
	total := 0.0
	for _, s := range options {
		total += s.Confidence
	}
	for i := range options {
		options[i].Confidence /= total
	}
	return options
}

// adopt finds the statement that an 'else', 'elif', 'except' or 'finally' belongs to.
func (l layout) adopt(i int) (options []step) {
	word := l.head(i).text
	allowed := strings.TrimSuffix(owners[word], " for while except async")
	why := say("This %s is not in line with the %s that it belongs to.", word, strings.Fields(allowed)[0])
	weight := 1.0
	for _, owner := range l.enclosing(i - 1) {
		if !l.head(owner).in(allowed) {
			continue
		}
		end := l.runEnd(min(i+1, len(l.indents)-1))
		inPlace := l.width(i+1) > l.width(owner) && l.width(i+1) <= l.width(owner)+width(l.unit())
		if inPlace || l.width(i+1) <= l.width(i) {
			end = i + 1
		}
		options = append(options, l.shift(weight, i, i, end, l.indents[owner], why)...)
		weight /= 4
	}
	// Lines that have fallen out of the block above may have come between the two.
	start := i
	for start > 0 && l.width(start-1) == l.width(i) && !l.statements[start-1].opensBlock() {
		start--
	}
	for _, owner := range l.enclosing(start - 1) {
		if start < i && l.width(owner) == l.width(i) && l.head(owner).in(allowed) {
			const format = "Line %d ends the block above it, so this %s has nothing to belong to."
			why := fmt.Sprintf(format, l.statements[start].line+1, quoted(word))
			options = append(options, l.shift(4, i, start, i, l.indents[owner+1], why)...)
		}
	}
	if len(options) > 0 {
		return options
	}
	afterElse := l.openAt(i-1, l.width(i)).is("else")
	if afterElse {
		return hopeless(say("This %s comes after an 'else', which must be the last branch.", word))
	}
	if word == "elif" {
		return fix(0.7, "Replace 'elif' with 'if'", replace(l.head(i), "if")).
			because("This 'elif' has no 'if' above it. | The first test starts with 'if'.")
	}
	return hopeless(say("This %s has no %s above it to belong to.", word, strings.Fields(allowed)[0]))
}

// finishTry mends a 'try' whose block is not followed by a handler.
func (l layout) finishTry(i int) []step {
	handler := i
	for handler < len(l.statements) && !l.head(handler).is("except", "finally", "try", "def") {
		handler++
	}
	if l.head(handler).is("except", "finally") {
		if options := l.adopt(handler); len(options) > 0 {
			return options
		}
	}
	return hopeless("A 'try' must be followed by an 'except' or a 'finally', and this one has neither.")
}

// Misplaced mends a 'return' that is outside every function, or a 'break' or 'continue' that is outside every loop.
func Misplaced(text string, at int) (mendings []Mending) {
	l := read(text).layout()
	i := slices.IndexFunc(l.statements, func(s statement) bool { return s.End > at })
	if i < 0 {
		return nil
	}
	word := strings.Fields(piece.FindString(text[at:]) + " ?")[0]
	homes, what := "for while", "loop"
	if oneOf(word, "return yield") {
		homes, what = "def", "function"
	}
	why := say("This %s is not inside a ", word) + what + "."
	// The statement, or a block that holds it, may have fallen out of the one just above.
	for _, start := range l.enclosing(i) {
		first := start
		for what == "function" && l.width(first-1) == l.width(start) && !l.statements[first-1].opensBlock() {
			first--
		}
		for _, home := range l.enclosing(first - 1) {
			if l.width(home) != l.width(start) || !l.head(home).in(homes) {
				continue
			}
			confidence := 0.8
			if what == "function" && first == i {
				confidence = 0.94
			}
			steps := l.shift(confidence, -1, first, l.blockEnd(start), l.indents[home+1], why+" | Indent it.")
			for _, s := range steps {
				mendings = append(mendings, s.Mending)
			}
			return mendings
		}
	}
	advice := map[string]string{
		"loop":     " It leaves a 'for' or a 'while', and not an 'if'.",
		"function": " Only a 'def' can give a value back.",
	}
	return []Mending{hopeless(why + advice[what])[0].Mending}
}
