package checks

import (
	"cmp"
	"slices"
	"strings"

	"darn/analysis"
)

// A change to a copy counts if nothing reads it, or if the function does nothing else that could be seen. A parameter
// also needs a caller that looks at its own variable afterwards.
var changedCopy = check{
	code: "changed-copy",
	at:   []string{"function", "each"},
	hint: "This changes a copy, and what it was copied from stays as it was.",
	look: func(p *Pass, n *node) *Finding {
		if n.Is("function") {
			return p.changedParameters(n)
		}
		item := n.Get("left")
		change := p.unreadChange(item, n.Get("body"))
		if change == nil || n.Get("right").Is("initializer_list", "call") {
			return nil
		}
		return found(change, "%s is a copy of each item, so changing it leaves %s as it was.", item, n.Get("right")).
			patch(before(item, "&")).titled("Make %s a reference, with '&'", item)
	},
	examples: Examples{
		Cpp: []string{
			`void twice(int «→&»k) { k = k * 2; } § twice(n); cout << n;`,
			`void trade(int«→ &», int«→ &»); void trade(int «→&»p, int «→&»q) { int t = p; p = q; q = t; }
			§ trade(i, j); sum = i;`,
			`void add(vector<int> «→&»w, int k) { w.push_back(k); cout << k; } § add(v, 1); n = v.size();`,
			`void order(vector<int> «→&»w) { if (w[0] > w[1]) swap(w[0], w[1]); } § order(v); n = v[0];`,
			`struct Link { Link *next; };
			void grow(Link *«→&»head) { if (!head) { head = new Link; return; } head->next = 0; }
			§ Link *first = 0; grow(first); n = !first;`,
			`class Till { int sum; public: void pay(int k) { sum += k; } }; void shop(Till «→&»t) { t.pay(2); }
			§ Till till; shop(till); shop(till);`,
			`for (auto «→&»k : v) k *= 2;`,
			`for (int «→&»k : v) cin >> k;`,
			`for (int k : v) { k *= 2; sum += k; }`,
			`void count(int k) { while (k > 0) { cout << k; k--; } } § count(n); cout << n;`,
			`void drop(int *p) { delete p; p = nullptr; } § int *q = new int; drop(q); q = 0;`,
			`struct View { int *at; }; void zero(View w) { w.at[0] = 0; } § View w{a}; zero(w); n = *w.at;`,
		},
	},
}

func (p *Pass) changedParameters(function *node) *Finding {
	body, name := function.Get("body"), function.Name()
	givesResult := func(n *node) bool { return n.Is("return") && n.Has("name", "this") }
	if body == nil || function.Get("type") == nil || body.Find(givesResult) != nil {
		return nil
	}
	var first *node
	var copies []string
	isMissed := false
	var edits []analysis.Edit
	for i, parameter := range Signature(function).Get("parameters").Items() {
		own := parameter.Get("declarator").Find(isName)
		if own == nil || parameter.Has("array_declarator", "function_declarator") {
			continue
		}
		change := p.unreadChange(own, body)
		if change == nil && p.isInvisible(body) {
			change = p.firstChange(own)
		}
		if change == nil || !p.isGivenVariable(name, i, false) || p.isOverloaded(name) {
			continue
		}
		isMissed = isMissed || p.isGivenVariable(name, i, true)
		first = cmp.Or(first, change)
		copies = append(copies, quote(own.Text()))
		for _, signature := range p.signaturesOf(name) {
			other := signature.Get("parameters").Item(i)
			if declared := other.Get("declarator").Find(isName); declared != nil {
				edits = append(edits, before(declared, "&"))
			} else if other != nil {
				edits = append(edits, after(other, " &"))
			}
		}
	}
	names := strings.Join(copies, " and ")
	switch {
	case !isMissed:
		return nil
	case len(copies) == 1:
		return found(first, "%s is a copy of what '%s' is given, so the caller never sees this change.", names, name).
			patch(edits...).titled("Make %s a reference, with '&'", names)
	}
	return found(first, "%s are copies of what '%s' is given, so the caller never sees them change.", names, name).
		patch(edits...).titled("Make %s references, with '&'", names)
}

// isGivenVariable reports whether some call gives a function a variable as an argument, and perhaps whether the
// caller may then use that again.
func (p *Pass) isGivenVariable(function string, i int, usedAgain bool) bool {
	return p.root.Find(func(call *node) bool {
		if !call.Is("call") || call.Name() != function || call.Within("function").Name() == function {
			return false
		}
		argument := Argument(call, i)
		for argument.Is("index", "member") {
			argument = argument.Get("object")
		}
		if v := p.local(argument); v != nil && usedAgain {
			return v.mentions[len(v.mentions)-1].Start > call.End || call.Within(loops...) != nil
		}
		return argument.Is("name", "this")
	}) != nil
}

// changesOf returns the statements that change a variable's own memory. Clearing or stepping a pointer does not count,
// and nor does taking a field's value, which is more likely an assignment the wrong way round.
func (p *Pass) changesOf(declared *node) (all []*node) {
	v := p.local(declared)
	if v == nil || v.declared != declared {
		return nil
	}
	for _, mention := range v.mentions[1:] {
		statement := mention.Within("statement")
		_, value := assignment(statement)
		isIdle := isPointer(p.TypeOf(declared)) && oneOf(value.Text(), "", "0", "NULL", "nullptr")
		takesField := value.Is("name") && p.local(value) == nil || value.Get("object").Is("this")
		isOwn := func(target *node) bool { return p.ownerOf(target) == mention }
		if !isIdle && !takesField && slices.ContainsFunc(p.targetsOf(statement.Item(0)), isOwn) {
			all = append(all, statement)
		}
	}
	return all
}

func (p *Pass) firstChange(declared *node) *node {
	if all := p.changesOf(declared); len(all) > 0 {
		return all[0].Item(0)
	}
	return nil
}

// unreadChange returns the first change to a variable that nothing in a body reads, or nil.
func (p *Pass) unreadChange(declared, body *node) *node {
	all := p.changesOf(declared)
	for _, statement := range all {
		from := statement.Start
		for loop := statement.Within(loops...); body.Holds(loop); loop = loop.Within(loops...) {
			from = loop.Start
		}
		setsItem := statement.Has("index")
		isNoRead := func(mention *node) bool {
			return slices.Contains(all, mention.Within("statement")) || setsItem && receives(mention, "size", "length")
		}
		later := inside(p.variables[declared].mentions, analysis.Span{Start: from, End: body.End})
		isLast := body.Parent.Is("function") && (statement.Sibling(1).Is("return") || endsFunction(statement))
		if isLast || every(later, isNoRead) {
			return statement.Item(0)
		}
	}
	return nil
}

// targetsOf returns what an expression is there to change.
func (p *Pass) targetsOf(e *node) []*node {
	_, given := e.Invocation()
	switch {
	case e.Is("assign", "update"):
		return []*node{e.Item(0)}
	case e.Is("binary") && p.isInput(e), p.CallsLibrary(e, "swap"):
		return given
	case p.CallsLibrary(e, "getline"):
		return []*node{Argument(e, 1)}
	case p.CallsLibrary(e, "sort", "reverse"):
		return []*node{Receiver(Argument(e, 0))}
	case Receiver(e) == nil || p.isArrow(e.Get("function")):
		return nil
	case p.isContainer(p.TypeOf(Receiver(e))) && CallsMethod(e, changingMethods...), p.onlySetsFields(e.Name()):
		return []*node{Receiver(e)}
	}
	return nil
}

// onlySetsFields reports whether the program's one method of a name changes fields of numbers, and calls nothing.
func (p *Pass) onlySetsFields(name string) bool {
	var bodies []*node
	for _, signature := range p.signaturesOf(name) {
		if signature.Parent.Is("function") {
			bodies = append(bodies, signature.Parent.Get("body"))
		}
	}
	if len(bodies) != 1 || bodies[0].Has("call", "throw") {
		return false
	}
	return bodies[0].Find(func(n *node) bool {
		target := n.Item(0)
		isField := p.variables[target] == nil && target.Is("name") || target.Get("object").Is("this")
		isStatic := p.declaration(target).Within("field_declaration").Has("storage_class_specifier")
		return n.Is("assign", "update") && isField && !isStatic
	}) != nil
}

// ownerOf returns the name of the variable whose own memory holds a target, or nil if a pointer leads to it.
func (p *Pass) ownerOf(target *node) *node {
	for !target.Is("name") {
		object := target.Get("object")
		switch {
		case CallsMethod(target, "at", "front", "back") && p.isContainer(p.TypeOf(Receiver(target))):
			object = Receiver(target)
		case target.Is("member") && !p.isArrow(target):
		case target.Is("index") && (p.isContainer(p.TypeOf(object)) || p.IsArray(object)):
		default:
			return nil
		}
		target = object
	}
	return target
}

// isInvisible reports whether a body changes nothing but its function's own variables.
func (p *Pass) isInvisible(body *node) bool {
	isOwn := func(target *node) bool {
		v := p.local(p.ownerOf(target))
		return v != nil && !v.declared.Within("declaration").Has("storage_class_specifier")
	}
	return body.Find(func(n *node) bool {
		if targets := p.targetsOf(n); len(targets) > 0 {
			return !every(targets, isOwn)
		}
		isHarmless := CallsMethod(n, lookingMethods...) || p.CallsLibrary(n, "min", "max", "abs", "toupper", "tolower")
		return n.Is("call") && !isHarmless || n.Does("<<") || n.Is("throw", "delete_expression", "argument_list") &&
			!n.Parent.Is("call")
	}) == nil
}
