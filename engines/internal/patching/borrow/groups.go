package borrow

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// groups returns the sets of changes that are likely to stand or fall together.
func (p *plan) groups() (groups [][]int) {
	for i := range p.needed {
		groups = append(groups, []int{i})
	}
	for _, pair := range p.pairs {
		groups = append(groups, p.stretches(p.events[pair.own])...)
	}
	groups = slices.Concat(groups, p.byVariable(), p.alike())
	seen := map[string]bool{"[]": true}
	return slices.DeleteFunc(groups, func(group []int) bool {
		slices.Sort(group)
		key := fmt.Sprint(group)
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// changesAt returns the changes to the statement that an event starts.
func (p *plan) changesAt(e event) []int {
	switch {
	case e.ends || e.own != nil && e.own.compound && e.own.fixed:
		return nil
	case e.own == nil:
		return []int{e.addition}
	}
	return slices.DeleteFunc(slices.Clone(p.byOwn[e.own]), func(i int) bool { return i >= p.needed })
}

// stretches returns the changes in each statement, in each compound one with its clauses, in each run of unshared
// statements, in each two neighbours, and before and after each of the routine's own statements.
func (p *plan) stretches(events []event) (groups [][]int) {
	in := func(from, to int) (changes []int) {
		for _, e := range events[from:to] {
			changes = append(changes, p.changesAt(e)...)
		}
		return changes
	}
	var ends []int // of the statement that each event starts
	for i, e := range events {
		end := i
		if e.nesting() > 0 {
			end = slices.Index(events, event{own: e.own, lent: e.lent, ends: true})
		}
		ends = append(ends, end+1)
	}
	var previous []int
	depth, run := 0, 0
	for i, e := range events {
		if e.own != nil && e.lent != nil {
			groups, run = append(groups, in(run, i)), i+1
		}
		if depth == 0 && !e.ends {
			groups = append(groups, in(0, i), in(i, len(events)))
		}
		depth += e.nesting()
		if e.ends {
			continue
		}
		end := ends[i]
		heads := in(i, i+1)
		for end < len(events) && !events[end].ends && events[end].continues() {
			heads, end = append(heads, in(end, end+1)...), ends[end]
		}
		groups = append(groups, in(i, i+1), in(i, ends[i]), in(i, end), heads)
		if e.nesting() > 0 { // a loop often starts from the statement before it
			groups = append(groups, in(i+1, ends[i]), slices.Concat(previous, in(i, end)))
		}
		if own := in(i, i+1); len(own) > 0 {
			groups, previous = append(groups, slices.Concat(previous, own)), own
		}
	}
	return append(groups, in(run, len(events)), in(0, len(events)))
}

func (e event) continues() bool {
	return e.own != nil && e.own.continues || e.lent != nil && e.lent.continues
}

// variables returns the names of the variables in words, and in the strings among them.
func (p *plan) variables(words []word) (names []string) {
	for i, v := range variablesIn(words) {
		name := v.name
		if words[i].borrowed {
			name = p.names[v]
		}
		if v.role != syntax.Member && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// byVariable returns the changes that concern each variable, those that set it, and those that concern either of two
// when one takes the other's place.
func (p *plan) byVariable() (groups [][]int) {
	var names []string
	var swaps [][2]string
	concerning, setting := map[string][]int{}, map[string][]int{}
	for i, c := range p.changes[:p.needed] {
		old, fresh := p.variables(c.old()), p.variables(c.words)
		if c.action == redeclare {
			fresh = []string{c.declares.name()}
		}
		whole := slices.Concat(fresh, old)
		if c.action == rewords {
			whole = slices.Concat(p.variables(c.own.words), whole)
		}
		for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(old, fresh)))) {
			if concerning[name] == nil {
				names = append(names, name)
			}
			concerning[name] = append(concerning[name], i)
		}
		if len(whole) > 0 {
			setting[whole[0]] = append(setting[whole[0]], i)
		}
		if len(old) == 1 && len(fresh) == 1 && old[0] != fresh[0] {
			swaps = append(swaps, [2]string{old[0], fresh[0]})
		}
	}
	union := func(a, b []int) []int { return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b)))) }
	for _, name := range names {
		groups = append(groups, concerning[name], setting[name], union(concerning[name], setting[name]))
		groups = append(groups, p.withBodies(concerning[name]))
	}
	for _, swap := range swaps {
		groups = append(groups, union(concerning[swap[0]], concerning[swap[1]]))
	}
	return groups
}

// withBodies adds to some changes those that add or remove the rest of the same compound statements.
func (p *plan) withBodies(changes []int) []int {
	inside := map[*statement]bool{}
	for _, i := range changes {
		c := p.changes[i]
		for _, s := range []*statement{c.own, c.lent} {
			if s != nil && (c.action == adds || c.action == removes) {
				for inner := range all(s.body) {
					inside[inner] = true
				}
			}
		}
	}
	more := slices.Clone(changes)
	for i, c := range p.changes[:p.needed] {
		whole := c.action == adds && inside[c.lent] || c.action == removes && inside[c.own]
		if whole && !slices.Contains(more, i) {
			more = append(more, i)
		}
	}
	return more
}

// alike returns the changes that write or take away the same words, such as the two halves of a move. It also returns
// all that change a declaration or the head of a function, with and without those that change a format.
func (p *plan) alike() (groups [][]int) {
	index := map[string]int{}
	file := func(key string, i int) {
		if _, ok := index[key]; !ok {
			index[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], i)
	}
	for i, c := range p.changes[:p.needed] {
		words := slices.Concat(c.old(), c.words)
		file(strings.Join(textsOf(words), " "), i)
		formats := slices.ContainsFunc(words, func(w word) bool { return w.Kind == syntax.String })
		if c.action == adds || c.action == removes {
			file("\x00starts "+textAt(words, 0), i)
		}
		if c.action == redeclare || c.outside {
			file("\x00types", i)
		}
		if c.action == redeclare || c.action == rewords && formats {
			file("\x00types and formats", i)
		}
		if c.action == rewords && formats {
			file("\x00formats", i)
		}
	}
	return groups
}

// addAlternatives records changes that are no part of the alignment, each to be tried alone: a single difference
// within a statement, and the solution's most similar statements and parts of them, wherever those stand.
func (p *plan) addAlternatives() {
	const most = 3
	for _, pair := range p.pairs {
		others := slices.Collect(aligned(pair.lent.body))
		for own := range aligned(pair.own.body) {
			cost := func(lent *statement) float32 { return p.aligner.cost(own, lent) }
			slices.SortStableFunc(others, func(a, b *statement) int { return int(min(max(cost(a)-cost(b), -1), 1)) })
			for _, lent := range others[:min(len(others), most)] {
				if cost(lent) < never && lent != pair.kept[own] && own.continues == lent.continues {
					p.addParts(own, lent)
				}
			}
			if lent := pair.kept[own]; lent != nil {
				p.addParts(own, lent)
			}
		}
	}
}

func (p *plan) addParts(own, lent *statement) {
	words := p.wording(own, lent)
	hunks := partsOf(own.words, words)
	if len(hunks) > 1 {
		whole := analysis.Hunk{Old: analysis.Span{End: len(own.words)}, New: analysis.Span{End: len(words)}}
		hunks = append(hunks, whole)
	}
	for _, h := range analysis.Diff(keysOf(own.words), keysOf(words)) {
		oneWord := h.Old.End-h.Old.Start == 1 && h.New.End-h.New.Start == 1
		if oneWord && swappable(own.words[h.Old.Start], words[h.New.Start]) {
			hunks = append(hunks, h)
		}
	}
	for _, h := range hunks {
		p.record(change{action: rewords, own: own, lent: lent, span: h.Old, words: words[h.New.Start:h.New.End]})
	}
}

// swappable reports whether one word can take another's place without harm to the syntax.
func swappable(a, b word) bool {
	return a.operator && b.operator || a.Kind >= syntax.Name && b.Kind >= syntax.Name
}
