package checks

import (
	"cmp"
	"slices"
	"strings"
)

// A beginner may take an assignment for a formula, which holds whenever its inputs change.
var computedEarly = check{
	code: "computed-early",
	at:   []string{"variable", "assign", "array_declarator"},
	look: func(p *Pass, n *node) *Finding {
		input, reading := p.inputReadLater(n)
		if input == nil {
			return nil
		}
		target := n.Find(isName)
		f := found(n, "This is worked out before %s has been read, and is not worked out again.", input)
		if n.Is("array_declarator") {
			f = found(n, "The size of %s is fixed here, before %s has been read.", target, input)
		}
		if n.Is("assign") {
			f.patch(p.remove(n.Parent), p.insertAfter(reading, n.Parent.Text()))
		} else {
			moved := p.Text[n.Parent.Start:n.Parent.Get("type").End] + " " + n.Text() + ";"
			f.patch(p.removeDeclarator(n), p.insertAfter(reading, moved))
		}
		return f.titled("Move it below line %d, where %s is read", p.Lines.At(reading.End)+1, input)
	},
	examples: Examples{
		C: []string{
			"char w[9] = \"\";«\nint b[strlen(w)];→»\nscanf(\"%8s\", w);«→\nint b[strlen(w)];»\nb[0] = 1;",
			"int k = 0;«\nint b[k];→»\nscanf(\"%d\", &k);«→\nint b[k];»\nb[0] = 1;",
			"int w, h;«\nint k = w * h;→»\nscanf(\"%d\", &w);\nscanf(\"%d\", &h);«→\nint k = w * h;»\nsum = k;",
			"int k, twice;«\ntwice = k * 2;→»\nscanf(\"%d\", &k);«→\ntwice = k * 2;»\nsum = twice;",
			`int k«, b[k]→»; scanf("%d", &k);«→ int b[k];» b[0] = 1;`,
			`int k = 0, last = k; scanf("%d", &k); sum = k - last;`,
			`int k = 3, b[k]; scanf("%d", &k); b[0] = 1;`,
			`int k, twice = k * 2; scanf("%d", &k); twice = k * 2;`,
		},
		Cpp: []string{
			"int k;«\nvector<int> w(k);→»\ncin >> k;«→\nvector<int> w(k);»\nw[0] = 1;",
			"double r;«\ndouble area = r * r;→»\ncin >> r;«→\ndouble area = r * r;»\ncout << area;",
		},
	},
}

// inputReadLater returns a variable that a computation needs and that is only read further down, with the statement
// after which all such are read. Both are nil unless the computation can move there.
func (p *Pass) inputReadLater(n *node) (input, reading *node) {
	formula := cmp.Or(n.Get("value"), n.Get("size"), n.Get("right"))
	standsAlone := n != nil && n.Parent.Is("declaration", "statement") && n.Parent.Parent.Is("block")
	if formula == nil || !standsAlone || n.Within(loops...) != nil || n.Is("assign") && !n.Does("=") {
		return nil, nil
	}
	for name := range formula.All("name") {
		if later := p.firstReading(name, n.Parent); later != nil && (reading == nil || later.Start > reading.Start) {
			input = name
			reading = later
		}
	}
	target := p.local(n.Find(isName))
	if input == nil || target == nil || formula.Has("assign", "update") {
		return nil, nil
	}
	isArray := n.Is("array_declarator")
	if formula.Is("name") && !isArray && p.variables[input].declared.Within("variable") != nil {
		return nil, nil // it may be meant as a copy of the first value
	}
	next := slices.IndexFunc(target.mentions, func(m *node) bool { return m.Start >= n.End })
	if next < 0 || target.mentions[next].Start < reading.End {
		return nil, nil
	}
	if use := target.mentions[next]; (changes(use) || p.isTyped(use)) && setsAfresh(use) {
		return nil, nil
	}
	return input, reading
}

// firstReading returns the later statement that reads a variable from the input, if it has no real value until then.
func (p *Pass) firstReading(name, statement *node) *node {
	v := p.local(name)
	if v == nil || v.declared.Within("declaration") == nil || name.Within("sizeof_expression") != nil {
		return nil
	}
	if start := v.declared.Within("variable").Get("value"); start != nil && strings.Trim(start.Text(), `0."{}`) != "" {
		return nil
	}
	for _, m := range v.mentions[1:] {
		call := m.Within("call")
		switch {
		case p.CallsLibrary(call, "scanf", "fgets", "gets") && (isAddress(m.Outer()) || p.IsArray(m)):
			if m.Start < statement.End || call.Parent.Parent != statement.Parent {
				return nil
			}
			return call.Parent
		case p.isTyped(m):
			reading := m.Within("statement")
			if m.Start < statement.End || reading == nil || reading.Parent != statement.Parent {
				return nil
			}
			return reading
		case p.mayChange(m), p.IsArray(m) && !p.CallsLibrary(call, "strlen"):
			return nil
		}
	}
	return nil
}
