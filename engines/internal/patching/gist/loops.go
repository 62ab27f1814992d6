package gist

import (
	"cmp"
	"slices"
)

// loopFault says what a change to the head of a loop corrects.
func (c comparison) loopFault(old, fresh *node) Fault {
	if old.Is("each") {
		return c.eachFault(old, fresh)
	}
	var changed []string
	for _, field := range []string{"init", "condition", "update"} {
		if !slices.EqualFunc(inField(old, field), inField(fresh, field), same) {
			changed = append(changed, field)
		}
	}
	switch {
	case len(changed) != 1:
		return wrongLoop
	case changed[0] == "init":
		return startFault(old, fresh)
	case changed[0] == "update":
		return wrongStep
	}
	return stopFault(old, fresh)
}

func inField(n *node, field string) []*node {
	return slices.DeleteFunc(slices.Clone(n.Children), func(child *node) bool { return child.Field != field })
}

func startFault(old, fresh *node) Fault {
	starts := func(loop *node) (all []*node) {
		for _, part := range inField(loop, "init") {
			all = slices.AppendSeq(all, part.All("assign", "variable"))
		}
		return all
	}
	olds, freshes := starts(old), starts(fresh)
	if len(olds) != 1 || len(freshes) != 1 || !same(target(olds[0]), target(freshes[0])) {
		return wrongLoop
	}
	valueOf := func(n *node) *node { return cmp.Or(n.Get("value"), n.Get("right")) }
	if same(valueOf(olds[0]), valueOf(freshes[0])) {
		return wrongLoop
	}
	by, _ := linearOf(valueOf(freshes[0])).minus(linearOf(valueOf(olds[0]))).constant()
	return startShifted(by, stepOf(old, target(olds[0]).Text()))
}

// startShifted names a change to a loop's start. Either number is zero if it is not known.
func startShifted(by, step int) Fault {
	switch {
	case step != 0 && by == step:
		return startsOneEarly
	case step != 0 && by == -step:
		return startsOneLate
	}
	return wrongStart
}

// stepOf returns the constant by which every round of a loop changes a variable, or zero if there is no such constant.
func stepOf(loop *node, name string) int {
	changes := changesIn(loop, name)
	if len(changes) != 1 || changes[0].Within(compounds...) != loop || loop.Get("condition").Holds(changes[0]) {
		return 0
	}
	change := changes[0]
	amount := linearOf(change.Get("right"))
	switch {
	case change.Does("++"):
		return 1
	case change.Does("--"):
		return -1
	case change.Does("="):
		amount[name]--
	case change.Does("-="):
		amount = linear{}.minus(amount)
	case !change.Does("+="):
		return 0
	}
	step, _ := amount.constant()
	return step
}

// changesIn returns what changes a variable once a loop has started.
func changesIn(loop *node, name string) []*node {
	return slices.DeleteFunc(writes(loop, name), func(write *node) bool {
		return slices.ContainsFunc(inField(loop, "init"), func(init *node) bool { return init.Holds(write) })
	})
}

func stopFault(old, fresh *node) Fault {
	before, after := old.Get("condition"), fresh.Get("condition")
	if before == nil || after == nil {
		return wrongStop
	}
	gain, _ := slackGained(before, after)
	isOneStep := gain != 0 && slackPerRound(old) == -1 && slackPerRound(fresh) == -1
	switch {
	case isOneStep && gain == 1:
		return stopsOneEarly
	case isOneStep && gain == -1:
		return stopsOneLate
	case implies(before, after) && !implies(after, before):
		return stopsEarly
	case implies(after, before) && !implies(before, after):
		return stopsLate
	}
	return wrongStop
}

// slackPerRound returns how much each round changes the slack of a loop's condition, or zero if that is not known.
func slackPerRound(loop *node) (change int) {
	condition := loop.Get("condition")
	slack, _ := slackOf(condition)
	for name := range condition.All("name") {
		if len(changesIn(loop, name.Text())) == 0 {
			continue
		}
		step := stepOf(loop, name.Text())
		isInLargerTerm := name.Within("call", "index", "member", "unary") != nil || !isSummed(name, condition)
		if step == 0 || isInLargerTerm {
			return 0
		}
		change += step * slack[name.Text()]
	}
	return change
}

// isSummed reports whether only additions and subtractions lie between a name and a comparison.
func isSummed(name, comparison *node) bool {
	outer := name.Outer()
	for outer != comparison && outer.Is("binary") && outer.Does("+", "-") {
		outer = outer.Outer()
	}
	return outer == comparison
}

func (c comparison) eachFault(old, fresh *node) Fault {
	if !same(old.Get("left"), fresh.Get("left")) || same(old.Get("right"), fresh.Get("right")) {
		return wrongLoop
	}
	before, wasCounted := c.rangeOf(old.Get("right"))
	after, isCounted := c.rangeOf(fresh.Get("right"))
	if !wasCounted || !isCounted {
		return wrongItems
	}
	shift := func(a, b linear) (by int, differs bool) {
		by, isConstant := b.minus(a).constant()
		return by, by != 0 || !isConstant
	}
	start, startDiffers := shift(before.start, after.start)
	stop, stopDiffers := shift(before.stop, after.stop)
	_, stepDiffers := shift(before.step, after.step)
	step, _ := before.step.constant()
	switch {
	case startDiffers && !stopDiffers && !stepDiffers:
		return startShifted(start, step)
	case stepDiffers && !startDiffers && !stopDiffers:
		return wrongStep
	case startDiffers || stepDiffers || !stopDiffers:
		return wrongItems
	case step != 0 && stop == step:
		return stopsOneEarly
	case step != 0 && stop == -step:
		return stopsOneLate
	case stop*step > 0:
		return stopsEarly
	case stop*step < 0:
		return stopsLate
	}
	return wrongStop
}

type counting struct{ start, stop, step linear }

func (c comparison) rangeOf(n *node) (counting, bool) {
	if !n.Is("call") || n.Name() != c.Range {
		return counting{}, false
	}
	given := n.Get("arguments")
	count := counting{start: linear{}, stop: linearOf(given.Item(0)), step: linear{"": 1}}
	if len(given.Items()) > 1 {
		count.start, count.stop = count.stop, linearOf(given.Item(1))
	}
	if len(given.Items()) > 2 {
		count.step = linearOf(given.Item(2))
	}
	return count, true
}
