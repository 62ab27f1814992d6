package borrow

import (
	"slices"

	"darn/analysis"
	"darn/engines/internal/patching/shrink"
)

// node is a statement of a candidate.
type node struct {
	own      *statement // nil if it is borrowed
	words    []word
	body     []*node
	compound bool
	// These are as in statement.
	continues, labelled bool
	declares            *declaration
	value               []word // the first value of the variable that it declares, from the "="
	// removed marks where one of the program's statements was, so that its comments stay.
	removed bool
	// These say that a borrowed statement had braces, and that it is a function or a class.
	braced, defines bool
}

// builder makes a candidate with some of a plan's changes.
type builder struct {
	*plan
	made []bool
	// moved holds the solution's declarations that replace the program's, for when they must stand elsewhere.
	moved  map[string]*declaration
	broken bool // the changes give no program
}

// write returns the edits that make some of the changes, or nil if those give no program or the same one.
func (p *plan) write(made []bool) analysis.Edits {
	b := &builder{plan: p, made: made, moved: map[string]*declaration{}}
	top := b.routine(p.own.top)
	for i, c := range p.changes {
		if made[i] && c.action == adds && c.lent.routine != nil {
			top = slices.Insert(top, afterDefinitions(top), b.borrow(c.lent))
		}
	}
	top = b.supply(top)
	b.updatePrototypes(top)
	b.check(top, false)
	if b.broken {
		return nil
	}
	return shrink.Between(p.own.file.Text, p.style.write(p.own, top))
}

// only returns the flags that make just some changes.
func (p *plan) only(changes ...int) []bool {
	made := make([]bool, len(p.changes))
	for _, i := range changes {
		made[i] = true
	}
	return made
}

func (b *builder) routine(r *routine) []*node {
	events, paired := b.events[r]
	if !paired {
		events = eventsOf(r.body, true)
	}
	return b.forest(events)
}

// forest builds the statements that the events of a routine give.
func (b *builder) forest(events []event) []*node {
	type level struct {
		*node
		event
	}
	stack := []level{{node: &node{}}}
	skipped := map[event]bool{}
	for _, e := range events {
		top, key := stack[len(stack)-1], event{own: e.own, lent: e.lent}
		if e.ends {
			if !skipped[key] && top.event != key { // a statement of each overlaps one of the other
				b.broken = true
				return nil
			}
			if !skipped[key] {
				stack = stack[:len(stack)-1]
			}
			continue
		}
		n := b.node(e)
		if n != nil {
			top.body = append(top.body, n)
		}
		if n == nil || n.removed {
			skipped[key] = true
		} else if e.nesting() > 0 {
			stack = append(stack, level{n, key})
		}
	}
	return stack[0].body
}

// node returns the statement that an event starts, or nil if it is not added.
func (b *builder) node(e event) *node {
	if e.own == nil {
		if !b.made[e.addition] {
			return nil
		}
		return borrowed(e.lent, b.changes[e.addition].words)
	}
	s := e.own
	n := &node{own: s, words: s.words, compound: s.compound, continues: s.continues, labelled: s.labelled}
	n.declares = s.declares
	for _, i := range slices.Backward(b.byOwn[s]) {
		if b.made[i] {
			b.apply(b.changes[i], n)
		}
	}
	if s.compound && textAt(n.words, 0) != textAt(s.words, 0) {
		n.continues = oneOf(textAt(n.words, 0), "else", "elif")
	}
	switch {
	case s.routine != nil:
		n.body = b.routine(s.routine)
		b.declare(n, s.routine)
	case s.compound && s.fixed:
		n.body = b.forest(eventsOf(s.body, true))
	}
	return n
}

func borrowed(s *statement, words []word) *node {
	n := &node{words: words, compound: s.compound, continues: s.continues, labelled: s.labelled}
	n.braced, n.defines = s.open != nil, s.compound && s.fixed
	return n
}

// borrow builds the whole of one of the solution's definitions.
func (b *builder) borrow(s *statement) *node {
	n := borrowed(s, b.renamed(s.words))
	if s.declares != nil {
		n.declares = b.borrowedDeclaration(s.declares.variable)
	}
	body := s.body
	if s.routine != nil {
		body = s.routine.body
	}
	for _, child := range body {
		local := child.declares != nil && !child.declares.variable.global
		if !child.fixed || child.compound || child.declares != nil && !local {
			n.body = append(n.body, b.borrow(child))
		}
	}
	if s.routine != nil {
		b.declare(n, nil)
	}
	return n
}

func (b *builder) apply(c change, n *node) {
	switch {
	case c.action == removes:
		n.removed = true
	case c.action == rewords:
		n.words = reworded(n.words, c.span, c.words)
	case c.declares.sized():
		n.removed = true
		b.moved[n.declares.variable.name] = c.declares
	default:
		d := *n.declares
		if !sameWords(d.typed, c.declares.typed) {
			d.typed = c.declares.typed
		}
		d.shape = reworded(d.shape, analysis.Span{End: len(d.shape)}, c.declares.shape)
		n.declares = &d
		b.moved[d.variable.name] = c.declares
	}
}

// reworded replaces a span of the program's words. It keeps those that the new words have too, with their spacing.
func reworded(words []word, span analysis.Span, fresh []word) []word {
	old := words[span.Start:span.End]
	for _, h := range slices.Backward(shrink.Diff(keysOf(old), keysOf(fresh))) {
		before, after := words[:span.Start+h.Old.Start], words[span.Start+h.Old.End:]
		words = slices.Concat(before, fresh[h.New.Start:h.New.End], after)
	}
	return words
}

// present returns the statements that have not been removed.
func present(list []*node) []*node {
	removed := func(n *node) bool { return n.removed }
	if !slices.ContainsFunc(list, removed) {
		return list
	}
	return slices.DeleteFunc(slices.Clone(list), removed)
}

// check finds the candidates that would not build, or in which a statement could never run.
func (b *builder) check(list []*node, inLoop bool) {
	previous := &node{}
	for _, n := range present(list) {
		first, before := textAt(n.words, 0), textAt(previous.words, 0)
		asWritten := n.own != nil && previous.own != nil && n.own.from == previous.own.end()
		asWritten = asWritten && first == textAt(n.own.words, 0) && before == textAt(previous.own.words, 0)
		switch {
		case asWritten:
		case n.continues && !follows(n, previous), before == "do" && !n.continues:
			b.broken = true
		case jumps(previous.words) && n.declares == nil && !n.labelled:
			b.broken = true
		}
		empty := n.compound && len(present(n.body)) == 0
		if oneOf(first, "break", "continue") && !inLoop || empty && b.own.file.Language.Offside {
			b.broken = true
		}
		b.check(n.body, inLoop || oneOf(first, "for", "while", "do", "switch"))
		previous = n
	}
	if textAt(previous.words, 0) == "do" {
		b.broken = true
	}
}

// end is where the text of one of the program's statements ends, with all that it holds.
func (s *statement) end() int {
	switch {
	case s.close != nil:
		return s.close.to
	case s.initialises != nil:
		return s.initialises.to
	case len(s.body) > 0:
		return s.body[len(s.body)-1].end()
	}
	return s.to
}

// follows reports whether a clause can continue a statement.
func follows(clause, previous *node) bool {
	before := textAt(previous.words, 0)
	branches := oneOf(before, "if", "elif") || before == "else" && textAt(previous.words, 1) == "if"
	switch first := textAt(clause.words, 0); {
	case !clause.compound:
		return before == "do"
	case first == "else" && textAt(clause.words, 1) == ":":
		return branches || oneOf(before, "for", "while", "except")
	case first == "else" || first == "elif":
		return branches
	}
	return oneOf(before, "try", "catch", "except")
}
