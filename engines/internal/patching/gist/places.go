package gist

import (
	"slices"

	"darn/analysis/syntax"
)

// comparison is a program before and after a patch, aligned.
type comparison struct {
	Language
	old, fresh *outline
}

func (c comparison) places() (places []Place) {
	for _, u := range c.old.units {
		at := Place{Line: c.old.lineAt(u.Start)}
		switch {
		case u.twin == nil:
			if !follows(u, func(other *unit) bool { return other.twin == nil }) {
				at.Fault, at.Broadly = c.extra(u), extraCode
				places = append(places, at)
			}
			continue
		case textOf(u.tokens) != textOf(u.twin.tokens):
			places = append(places, c.edited(u))
		}
		fault := c.misplacement(u)
		if fault != Unknown && !follows(u, func(other *unit) bool { return c.misplacement(other) == fault }) {
			at.Fault, at.Broadly = fault, misplaced
			places = append(places, at)
		}
	}
	for _, u := range c.fresh.units {
		if u.twin == nil && !follows(u, func(other *unit) bool { return other.twin == nil }) {
			places = append(places, c.added(u))
		}
	}
	return places
}

// follows reports whether a unit carries on a run: its parent, or the unit before it in the same parent, is alike.
func follows(u *unit, isAlike func(*unit) bool) bool {
	if u.parent != nil && u.previous == u.parent {
		return isAlike(u.parent)
	}
	earlier := u.previous
	for earlier != nil && earlier.parent != u.parent {
		earlier = earlier.parent
	}
	return earlier != nil && isAlike(earlier)
}

func (c comparison) extra(u *unit) Fault {
	if c.onlyPrints(u.Node) {
		return extraOutput
	}
	return extraCode
}

func (c comparison) onlyPrints(n *syntax.Node) bool {
	return n.Is("statement") && calls(n.Item(0), c.Prints)
}

func calls(n *syntax.Node, functions []string) bool {
	name, _ := n.Invocation()
	return slices.Contains(functions, name)
}

// edited describes a unit whose tokens have changed, at the first that differs.
func (c comparison) edited(u *unit) Place {
	same := 0
	for same < min(len(u.tokens)-1, len(u.twin.tokens)) && u.tokens[same].Text == u.twin.tokens[same].Text {
		same++
	}
	at := Place{Line: c.old.lineAt(u.Start)}
	if same < len(u.tokens) {
		at.Line = c.old.lineAt(u.tokens[same].Start)
	}
	if !u.Has("ERROR") && !u.twin.Has("ERROR") {
		at.Fault, at.Broadly = c.edit(u.Node, u.twin.Node)
	}
	return at
}

// added describes a run of new units, from its first.
func (c comparison) added(u *unit) Place {
	holdsOld := func(inner *unit) bool { return inner.twin != nil && inner.isIn(u) }
	if i := slices.IndexFunc(c.fresh.units, holdsOld); i >= 0 {
		at := Place{Line: c.old.lineAt(c.fresh.units[i].twin.Start)}
		isDirect := c.fresh.units[i].parent == u && c.fresh.units[i].previous == u
		switch {
		case isDirect && u.Is(branches...):
			at.Fault = missingGuard
		case isDirect && u.Is(loops...):
			at.Fault = missingLoop
		}
		return at
	}
	at := c.gapBefore(u)
	at.Broadly = missingCode
	switch {
	case u.Is(branches...):
		at.Fault = missingCase
	case c.onlyPrints(u.Node):
		at.Fault = missingOutput
	case u.Is(simples...):
		at.Fault = missingStatement
	default:
		at.Fault = missingCode
	}
	return at
}

// gapBefore returns the place in the old text where a new unit goes.
func (c comparison) gapBefore(u *unit) Place {
	anchor := u.previous
	for anchor != nil && (anchor.twin == nil || anchor.moved) {
		anchor = anchor.previous
	}
	tokens := c.old.file.Tokens
	next := 0
	if anchor != nil {
		// Only braces lie between two units, and the old text is followed for as long as it has the same ones.
		next = c.old.afterHead(anchor.twin)
		fresh := c.fresh.file
		for i := c.fresh.afterHead(anchor); i < fresh.TokenFrom(u.Start) && next < len(tokens); i++ {
			if fresh.Tokens[i].Text == tokens[next].Text {
				next++
			}
		}
	}
	if next == len(tokens) {
		return Place{Line: len(c.old.file.Code) - 1, Side: Below}
	}
	at := Place{Line: c.old.lineAt(tokens[next].Start)}
	if c.old.file.Code[at.Line].Tokens[0].Start == tokens[next].Start {
		at.Side = Above
	}
	return at
}

// afterHead returns the index of the first token after a unit's start that is not its own.
func (o *outline) afterHead(u *unit) int {
	i := o.file.TokenFrom(u.Start)
	for _, own := range u.tokens {
		if o.file.Tokens[i].Start != own.Start {
			break
		}
		i++
	}
	return i
}

// misplacement says how a unit's place has changed. It is Unknown if it has not, or if it only went along with another.
func (c comparison) misplacement(u *unit) Fault {
	switch {
	case u.twin == nil:
		return Unknown
	case changedParent(u):
		return newHome(u)
	case !u.moved || u.parent != nil && u.parent.moved:
		return Unknown
	}
	// A head that seems to have passed a statement has only taken it in, or let it out.
	crosses := func(other *unit) bool {
		return other.twin != nil && changedParent(other) && (other.isIn(u) || other.twin.isIn(u.twin))
	}
	if slices.ContainsFunc(c.old.units, crosses) {
		return Unknown
	}
	for _, other := range c.old.units {
		if other.twin == nil || other.moved || (other.Start > u.Start) == (other.twin.Start > u.twin.Start) {
			continue
		}
		if other.Start > u.Start {
			return comesEarly
		}
		return comesLate
	}
	return Unknown
}

// changedParent reports whether a unit has left a parent that is still there, or joined one that was there before.
func changedParent(u *unit) bool {
	from, to := keptParent(u), keptParent(u.twin)
	if from == nil || to == nil {
		return from != to
	}
	isDirect := from == u.parent && to == u.twin.parent && from.Kind == to.Kind
	return from.twin != to || isDirect && u.branch != u.twin.branch
}

func keptParent(u *unit) *unit {
	outer := u.parent
	for outer != nil && outer.twin == nil {
		outer = outer.parent
	}
	return outer
}

func newHome(u *unit) Fault {
	leaves := func(u *unit, kinds []string) bool {
		outer := u.within(kinds)
		return outer != nil && outer.twin != nil && !u.twin.isIn(outer.twin)
	}
	leavesLoop, joinsLoop := leaves(u, loops), leaves(u.twin, loops)
	leavesBranch, joinsBranch := leaves(u, branches), leaves(u.twin, branches)
	switch {
	case leavesLoop && !joinsLoop:
		return belongsOutsideLoop
	case joinsLoop && !leavesLoop:
		return belongsInsideLoop
	case leavesBranch && !joinsBranch && !joinsLoop:
		return belongsOutsideBranch
	case joinsBranch && !leavesBranch && !joinsLoop:
		return belongsInsideBranch
	}
	return misplaced
}
