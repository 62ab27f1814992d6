package checks

import "darn/analysis"

// counting is a for loop of the usual form, as in for (i = start; i < bound; i++).
type counting struct {
	counter, start, test, bound, update *node
	step                                int // 1 if it counts up, and -1 if down
}

// countingOf takes a loop apart, and reports whether it has the usual form.
func countingOf(loop *node) (counting, bool) {
	counter, start := assignment(loop.Get("init"))
	test, update := loop.Get("condition"), loop.Get("update")
	stepped, step := stepOf(update)
	testsCounter := test.Does(orderings...) && counter.Same(test.Get("left"))
	c := counting{counter: counter, start: start, test: test, bound: test.Get("right"), update: update, step: step}
	return c, counter.Is("name") && counter.Same(stepped) && testsCounter
}

// stepOf reads i++, i -= 2 or i = i + 1, and returns the variable and the sign of its change.
func stepOf(update *node) (variable *node, sign int) {
	variable = update.Item(0)
	operation := update
	if update.Does("=") && update.Get("right").Get("left").Same(variable) {
		operation = update.Get("right")
	} else if !update.Is("update", "assign") {
		return nil, 0
	}
	amount, _ := integer(operation.Get("right"))
	switch {
	case amount <= 0 && !update.Is("update"):
		return nil, 0
	case operation.Does("++", "+=", "+"):
		return variable, 1
	case operation.Does("--", "-=", "-"):
		return variable, -1
	}
	return nil, 0
}

// extent says how high a loop counts.
type extent struct {
	counter   *node         // nil unless the loop counts in steps of one
	end       *node         // the highest value that the loop names
	inclusive bool          // the counter takes that value
	shorten   analysis.Edit // lowers the counter's highest value by one
}

// extentOf reads a for loop of the usual form, or a loop over a range.
func (p *Pass) extentOf(loop *node) extent {
	c, ok := countingOf(loop)
	if ok && (c.update.Is("update") || equals(c.update.Get("right"), 1)) {
		switch {
		case c.step < 0 && c.start == nil:
			return extent{}
		case c.step < 0:
			return extent{counter: c.counter, end: c.start, inclusive: true, shorten: after(c.start, " - 1")}
		case c.test.Does("<="):
			return extent{counter: c.counter, end: c.bound, inclusive: true, shorten: replace(c.test.Operator(), "<")}
		}
		return extent{counter: c.counter, end: c.bound, shorten: after(c.bound, " - 1")}
	}
	counter, call := sides(loop)
	count := len(Arguments(call))
	if !loop.Is("each") || !p.CallsLibrary(call, "range") || count == 0 || count > 2 {
		return extent{}
	}
	stop := Argument(call, count-1)
	if stop.Does("+") && equals(stop.Get("right"), 1) {
		dropOne := between(stop.Items()[0].End, stop.End, "")
		return extent{counter: counter, end: stop.Get("left"), inclusive: true, shorten: dropOne}
	}
	return extent{counter: counter, end: stop, shorten: after(stop, " - 1")}
}
