package borrow

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/patching/shrink"
)

type action uint8

const (
	adds      action = iota // a statement of the solution's; if it is compound, only its head and braces
	removes                 // one of the program's, likewise
	rewords                 // some words of one of the program's
	redeclare               // a variable, as the solution declares it
)

// change is one difference between the program and a solution, which can be made without the others.
type change struct {
	action    action
	own, lent *statement
	span      analysis.Span // of own.words, which are replaced
	words     []word        // that are written, in the program's names
	declares  *declaration
	after     event // for an addition, the last of the program's events before it
	// outside says that it is in no function's body, so that it cannot share a build.
	outside bool
}

func (c change) weight() int {
	switch c.action {
	case adds:
		return int(c.lent.size())
	case removes:
		return max(int(c.own.size()), 1)
	case redeclare:
		return 2
	}
	return max(c.span.End-c.span.Start, len(c.words))
}

// old returns the program's words that a change takes away.
func (c change) old() []word {
	switch c.action {
	case removes:
		return c.own.words
	case rewords:
		return c.own.words[c.span.Start:c.span.End]
	}
	return nil
}

// plan is every difference between the program and one solution.
type plan struct {
	*loan
	changes []change
	// needed counts the changes that together turn the program into the solution. The rest are alternatives.
	needed int
	events map[*routine][]event // by the program's routines
	byOwn  map[*statement][]int
	style  style
	homes  homes
}

func (lender *Lender) plan(l *loan) *plan {
	p := &plan{loan: l, style: lender.style, homes: lender.homes}
	p.events, p.byOwn = map[*routine][]event{}, map[*statement][]int{}
	for _, pair := range l.pairs {
		events := merge(pair)
		after := event{own: pair.own.definition}
		for i, e := range events {
			if e.own != nil {
				after = e
			}
			switch {
			case e.ends || e.own != nil && e.own.fixed:
			case e.own == nil:
				c := change{action: adds, lent: e.lent, words: l.renamed(e.lent.words), after: after}
				events[i].addition = p.record(c)
			case e.lent == nil:
				p.record(change{action: removes, own: e.own})
			default:
				p.recordRewording(e.own, e.lent)
			}
		}
		p.events[pair.own] = events
		p.compareHeads(pair)
	}
	p.compareDeclarations()
	p.addEntryPoints()
	p.needed = len(p.changes)
	return p
}

func (p *plan) record(c change) int {
	if c.own != nil {
		p.byOwn[c.own] = append(p.byOwn[c.own], len(p.changes))
	}
	p.changes = append(p.changes, c)
	return len(p.changes) - 1
}

// wording returns a solution's statement in the program's names, and in the form nearest to one of the program's.
func (p *plan) wording(own, lent *statement) []word {
	return p.renamed(p.aligner.nearestForm(own.words, lent.words))
}

func (p *plan) recordRewording(own, lent *statement) {
	words := p.wording(own, lent)
	for _, h := range partsOf(own.words, words) {
		p.record(change{action: rewords, own: own, lent: lent, span: h.Old, words: words[h.New.Start:h.New.End]})
	}
}

// keysOf returns the words' texts, with no regard to the kind of quote.
func keysOf(words []word) []string {
	keys := textsOf(words)
	for i, w := range words {
		if w.Kind == syntax.Char && len(w.Text) > 4 {
			keys[i] = strings.ReplaceAll(w.Text, "'", `"`)
		}
	}
	return keys
}

func netNesting(words []word) (net int) {
	for _, w := range words {
		net += syntax.Opens(w.Text)
	}
	return net
}

// partsOf compares two statements. It joins the differences in each clause, argument or operand of a condition, since
// one alone seldom leaves a statement that builds.
func partsOf(own, lent []word) (parts []analysis.Hunk) {
	open := 0
	isFor := func(words []word) bool { return textAt(words, 0) == "for" }
	separates := func(text string) bool { return oneOf(text, ";", ",", "&&", "||", "and", "or", "=", "if", "in") }
	for _, h := range shrink.Diff(keysOf(own), keysOf(lent)) {
		joins := false
		if len(parts) > 0 {
			between := textsOf(own[parts[len(parts)-1].Old.End:h.Old.Start])
			joins = open != 0 || isFor(own) != isFor(lent) || !slices.ContainsFunc(between, separates)
		}
		if joins {
			last := &parts[len(parts)-1]
			last.Old.End, last.New.End = h.Old.End, h.New.End
		} else {
			parts = append(parts, h)
		}
		open += netNesting(lent[h.New.Start:h.New.End]) - netNesting(own[h.Old.Start:h.Old.End])
	}
	return parts
}

// compareHeads records a difference in two functions' parameters or results.
func (p *plan) compareHeads(pair *pair) {
	own, lent := pair.own.definition, pair.lent.definition
	if own == nil || lent == nil || !pair.lent.called && len(pair.own.parameters)+len(pair.lent.parameters) == 0 {
		return
	}
	words := p.renamed(lent.words)
	if !sameWords(own.words, words) {
		whole := analysis.Span{End: len(own.words)}
		p.record(change{action: rewords, own: own, lent: lent, span: whole, words: words, outside: true})
	}
}

// compareDeclarations records each variable and type that the solution declares in another way.
func (p *plan) compareDeclarations() {
	compared := map[*variable]bool{}
	for _, lent := range p.lent.variables {
		own := p.counterparts[lent]
		if own == nil || compared[own] {
			continue
		}
		compared[own] = true
		if own.role == syntax.TypeName && own.definition != nil && lent.definition != nil && !own.definition.compound {
			if words := p.renamed(lent.definition.words); !sameWords(own.definition.words, words) {
				whole := analysis.Span{End: len(own.definition.words)}
				p.record(change{action: rewords, own: own.definition, span: whole, words: words, outside: true})
			}
		}
		if lent.declaration != nil && own.role == syntax.Variable {
			p.compareDeclaration(own, p.borrowedDeclaration(lent))
		}
	}
}

func (p *plan) compareDeclaration(own *variable, wanted *declaration) {
	var first *statement
	for s := range all(p.own.top.body) {
		d := s.declares
		if d == nil || d.variable.name != own.name || d.variable.global != own.global || !within(s, own.users) {
			continue
		}
		if first != nil && encloses(first.parent, s) {
			p.record(change{action: removes, own: s}) // it hides the first
			continue
		}
		first = s
		same := sameWords(d.typed, wanted.typed) && sameWords(d.shape, wanted.shape)
		if (!same || d.sized()) && (!own.global || !wanted.sized()) {
			p.record(change{action: redeclare, own: s, declares: wanted, outside: own.global})
		}
	}
}

// within reports whether a statement is in one of some routines, or else in no function.
func within(s *statement, routines []*routine) bool {
	for ; s != nil; s = s.parent {
		if s.routine != nil {
			return slices.Contains(routines, s.routine) || len(routines) == 0
		}
	}
	return true
}

func encloses(outer, s *statement) bool {
	for s != nil && s != outer {
		s = s.parent
	}
	return s == outer
}

func (p *plan) borrowedDeclaration(v *variable) *declaration {
	d := v.declaration
	shape := slices.Clone(d.shape)
	for i := range shape {
		if shape[i].variable == d.variable { // which is another, if they are twin counters
			shape[i].variable = v
		}
	}
	return &declaration{variable: v, typed: p.renamed(d.typed), shape: p.renamed(shape), nested: d.nested}
}

// addEntryPoints records the functions that only the tests can call, and that the program lacks.
func (p *plan) addEntryPoints() {
	if slices.ContainsFunc(p.lent.routines, func(r *routine) bool { return r.name() == "main" }) {
		return
	}
	for _, r := range p.lent.routines[1:] {
		paired := slices.ContainsFunc(p.pairs, func(pair *pair) bool { return pair.lent == r })
		if !r.called && !paired && !p.own.names[r.name()] && r.variable != nil && r.definition.parent == nil {
			p.record(change{action: adds, lent: r.definition, outside: true})
		}
	}
}
