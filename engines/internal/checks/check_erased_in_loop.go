package checks

import (
	"strings"

	"darn/analysis"
)

// A loop that stops at once comes to no harm.
var erasedInLoop = check{
	code:    "erased-in-loop",
	certain: true,
	at:      []string{"call"},
	hint:    "This changes the container that the loop is going through, so the loop loses its place.",
	look: func(p *Pass, n *node) *Finding {
		container, statement, loop := Receiver(n), n.Within("statement"), n.Within(loops...)
		if !CallsMethod(n, "erase", "push_back", "pop_back") || !loop.Get("body").Holds(statement) {
			return nil
		}
		if !p.isContainer(p.TypeOf(container)) || p.mayLeaveAfter(statement, loop) {
			return nil
		}
		switch {
		case loop.Is("each"):
			return p.changedInRangeLoop(n, loop)
		case n.Name() != "erase":
			return nil
		case len(Arguments(n)) == 1 && Argument(n, 0).Is("name"):
			return p.erasedAtIterator(n, loop)
		}
		return p.erasedAtIndex(n, loop)
	},
	examples: Examples{
		Cpp: []string{
			`for (auto it = v.begin(); it != v.end();« ++it→») if (*it < 0) «→it = »v.erase(it);«→ else ++it;»`,
			`for (auto it = v.begin(); it != v.end();« it++→») { if (*it < 0) { it = v.erase(it); }«→ else { it++; }» }`,
			`auto it = v.begin(); while (it != v.end()) { if (*it < 0) «→it = »v.erase(it); else ++it; }`,
			`for (i = 0; i < v.size(); i++) if (v[i] < 0) { v.erase(v.begin() + i);«→ i--;» }`,
			`map<int, int> m; for (auto &e : «m→map<int, int>(m)») if (e.second < 0) m.erase(e.first);`,
			`for (auto it = v.begin(); it != v.end(); ++it) if (*it < 0) { v.erase(it); break; }`,
			`for (i = v.size() - 1; i >= 0; i--) if (v[i] < 0) v.erase(v.begin() + i);`,
			`for (auto it = v.begin(); it != v.end(); ++it) if (*it < 0) { it = v.erase(it); --it; }`,
		},
	},
}

// mayLeaveAfter reports whether anything after a statement, in a loop's body, can end the loop.
func (p *Pass) mayLeaveAfter(statement, loop *node) bool {
	for n := statement; n != loop; n = n.Parent {
		for next := n.Sibling(1); next != nil && n.Parent.Is("block", "case_statement"); next = next.Sibling(1) {
			if next.Has("break", "return", "throw", "goto_statement") {
				return true
			}
		}
	}
	return false
}

func (p *Pass) changedInRangeLoop(call, loop *node) *Finding {
	container := Receiver(call)
	keepsPlaces := strings.HasPrefix(p.TypeOf(container), "list<") && call.Name() != "erase"
	if !loop.Get("right").Same(container) || keepsPlaces {
		return nil
	}
	f := found(call, "This changes %s while the loop on line %d goes through it, so the loop loses its place.",
		container, loop.Line()+1)
	written := p.declaration(container).Within("declaration", "parameter_declaration", "field_declaration").Get("type")
	if !container.Is("name") || written == nil || call.Has("binary", "unary") {
		return f // what is erased may be found by its place, which differs in a copy
	}
	return f.patch(wrap(loop.Get("right"), written.Text()+"(", ")")...).titled("Loop over a copy of %s", container)
}

func (p *Pass) erasedAtIterator(call, loop *node) *Finding {
	container, iterator := Receiver(call), Argument(call, 0)
	tested, end := sides(loop.Get("condition"))
	if !tested.Same(iterator) || !CallsMethod(end, "end") || !Receiver(end).Same(container) {
		return nil
	}
	statement, update := call.Within("statement"), loop.Get("update")
	isKept := assignedTo(call).Same(iterator)
	stepped, step := stepOf(update)
	isStepped := stepped.Same(iterator) && step > 0
	if !isKept && statement.Item(0) != call || isKept && !isStepped {
		return nil
	}
	if p.isResetAfter(statement, iterator, loop) {
		return nil
	}
	var edits []analysis.Edit
	f := found(call, "'erase' gives the next item, and %s then steps over that one, or past the end.", update)
	if !isKept {
		f = found(call, "After 'erase', %s no longer points at an item, and the loop goes on using it.", iterator)
		edits = append(edits, before(call, iterator.Text()+" = "))
	}
	branch := statement.Within("if")
	isLast := branch != nil && lastStatement(loop.Get("body")) == branch && !loop.Has("continue")
	switch {
	case !isLast || lastStatement(branch.Get("consequence")) != statement:
	case isStepped && branch.Get("alternative") == nil:
		edits = append(edits, between(loop.Get("condition").End+1, update.End, ""), p.addElse(branch, update.Text()+";"))
		f.patch(edits...).titled("Step on only when nothing was erased")
	case update == nil:
		f.patch(edits...)
	}
	return f
}

// isResetAfter reports whether the rest of a statement's block changes a variable, other than by stepping it on.
func (p *Pass) isResetAfter(statement, name, loop *node) bool {
	v := p.variables[name]
	if v == nil {
		return true
	}
	for _, write := range inside(v.writes, analysis.Span{Start: statement.End, End: loop.Get("body").End}) {
		if !write.Parent.Does("++") {
			return true
		}
	}
	return false
}

// addElse gives an if an else of one statement, in the layout of its first branch.
func (p *Pass) addElse(branch *node, statement string) analysis.Edit {
	body := branch.Get("consequence")
	first := statements(body)[0]
	isOneLine := p.Lines.At(body.End) == branch.Line()
	switch {
	case isOneLine && body.Is("block"):
		return after(branch, " else { "+statement+" }")
	case isOneLine:
		return after(branch, " else "+statement)
	case body.Is("block"):
		return after(branch, " else {"+p.newline(first)+statement+p.newline(branch)+"}")
	}
	return after(branch, p.newline(branch)+"else"+p.newline(first)+statement)
}

// erasedAtIndex finds a loop that tests each item by its place, and so skips the one that moves up.
func (p *Pass) erasedAtIndex(call, loop *node) *Finding {
	c, ok := countingOf(loop)
	container, statement := Receiver(call), call.Parent
	if !ok || c.step < 0 || !statement.Is("statement") || !p.measured(c.bound).Same(container) {
		return nil
	}
	begin, place := sides(Argument(call, 0))
	atCounter := len(Arguments(call)) == 1 && CallsMethod(begin, "begin") && place.Same(c.counter) ||
		Argument(call, 0).Same(c.counter) && equals(Argument(call, 1), 1)
	testsItem := statement.Within("if").Get("condition").Find(func(n *node) bool {
		sequence, index := p.subscript(n)
		return sequence.Same(container) && index.Same(c.counter)
	})
	if !atCounter || !loop.Holds(testsItem) || !p.unchanged(c.counter, loop.Get("body").Span) {
		return nil
	}
	if contains(testsItem.Within("if").Get("condition"), c.bound) || isSoleMatch(testsItem) {
		return nil
	}
	back := c.counter.Text() + p.traits.Decrement
	f := found(call, "The next item moves up to place %s, and the loop then steps over it.", c.counter)
	if statement.Parent.Is("block") {
		return f.patch(p.insertAfter(statement, back)).titled("Step back with '%s'", back)
	}
	return f.patch(wrap(statement, "{ ", " "+back+" }")...).titled("Step back with '%s'", back)
}

// isSoleMatch reports whether an item is found by a field that equals something, as one with a unique name is.
func isSoleMatch(item *node) bool {
	field := item.Outer()
	if field.Field == "function" {
		field = field.Parent
	}
	return item.Outer().Is("member") && field.Outer().Does("==")
}
