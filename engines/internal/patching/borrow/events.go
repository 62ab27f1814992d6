package borrow

import "slices"

// event is the start or the end of a statement, in a sequence that merges the program's with the solution's.
type event struct {
	own, lent *statement // either may be nil
	ends      bool
	// addition is the change that adds the solution's statement, if the program has no counterpart.
	addition int
}

// eventsOf lists the starts and ends of a forest's statements. A fixed statement is not entered.
func eventsOf(list []*statement, own bool) (events []event) {
	for _, s := range list {
		e := event{own: s}
		if !own {
			e = event{lent: s}
		}
		if s.fixed && !own {
			continue
		}
		events = append(events, e)
		if s.compound && !s.fixed {
			e.ends = true
			events = append(append(events, eventsOf(s.body, own)...), e)
		}
	}
	return events
}

// nesting is 1 for the start of a compound statement, -1 for its end, and otherwise 0.
func (e event) nesting() int {
	s := e.own
	if s == nil {
		s = e.lent
	}
	switch {
	case e.ends:
		return -1
	case s.compound && !s.fixed:
		return 1
	}
	return 0
}

// merge interleaves two routines' events around those that they share.
func merge(p *pair) (events []event) {
	own, lent := eventsOf(p.own.body, true), eventsOf(p.lent.body, false)
	for {
		i := slices.IndexFunc(own, func(e event) bool { return p.kept[e.own] != nil })
		if i < 0 {
			return append(events, interleave(own, lent, nil)...)
		}
		shared := event{own: own[i].own, lent: p.kept[own[i].own], ends: own[i].ends}
		j := slices.Index(lent, event{lent: shared.lent, ends: shared.ends})
		events = append(append(events, interleave(own[:i], lent[:j], shared.own)...), shared)
		own, lent = own[i+1:], lent[j+1:]
	}
}

// thirds splits events into those that end earlier statements, those that are complete, and those that start later
// ones.
func thirds(events []event) (ending, complete, starting []event) {
	depth, lowest, first, last := 0, 0, 0, 0
	for i, e := range events {
		depth += e.nesting()
		if depth < lowest {
			lowest, first = depth, i+1
		}
		if depth == lowest {
			last = i + 1
		}
	}
	return events[:first], events[first:last], events[last:]
}

// interleave orders the events that lie between two shared ones, so that they nest. The solution's statements follow
// the program's, but precede a last jump, and the declaration of which the next statement is part.
func interleave(own, lent []event, next *statement) []event {
	ownEnding, ownComplete, ownStarting := thirds(own)
	lentEnding, lentComplete, lentStarting := thirds(lent)
	cut := len(ownComplete)
	for cut > 0 && len(ownStarting) == 0 {
		s := ownComplete[cut-1].own
		declares := next != nil && next.initialises != nil && s.declares != nil
		if !jumps(s.words) && (!declares || s.declares.list != next.initialises.declares.list) {
			break
		}
		cut--
	}
	before, after := ownComplete[:cut], ownComplete[cut:]
	return slices.Concat(ownEnding, lentEnding, before, lentComplete, lentStarting, after, ownStarting)
}
