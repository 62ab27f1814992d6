package checks

import (
	"slices"
	"strings"
)

var nullField = check{
	code: "null-field",
	at:   []string{"variable"},
	look: func(p *Pass, n *node) *Finding {
		if !n.Parent.Is("field_declaration") || n.Get("value") != nil || !p.isNeverSet(n) {
			return nil
		}
		name, body, uses := n.Get("name"), n.Parent.Parent, p.usesOfField(n)
		first := slices.IndexFunc(uses, isDereferenced)
		isTested := func(use *node) bool { return use.Outer().Does("==", "!=") }
		if first < 0 || slices.ContainsFunc(uses, isTested) || p.isMistakenFor(n) {
			return nil
		}
		f := found(name, "Nothing gives %s a value, so it is still null when line %d uses it.",
			name, uses[first].Line()+1)
		for _, constructor := range constructorsIn(body) {
			isSame := func(parameter *node) bool { return parameter.Name() == name.Text() }
			if code := constructor.Get("body"); slices.ContainsFunc(constructor.Get("parameters").Items(), isSame) {
				line := p.traits.FieldPrefix + name.Text() + " = " + name.Text() + ";"
				edit := between(code.Start+1, code.Start+1, " "+line)
				if last := code.Item(-1); last != nil {
					edit = p.insertAfter(last, line)
				}
				return f.patch(edit).titled("Add %s to the constructor", quote(line))
			}
		}
		kind := n.Parent.Get("type").Text() + n.Get("dimensions").Text()
		// An object that makes another of its own class would never stop.
		if strings.HasSuffix(kind, "]") || kind == body.Parent.Name() {
			return nil
		}
		return f.patch(after(n, " = "+p.newObject(kind)))
	},
	examples: Examples{
		Java: []string{
			`private List<String> names«→ = new ArrayList<>()»; § names.add(s);`,
			`private Map<String, Integer> ages«→ = new HashMap<>()»; § new Example().ages.put(s, n);`,
			`private int[] marks; int id; Example(int[] marks) { id = 1;«→ this.marks = marks;» } § n = marks[0];`,
			`private List<String> names; void set(Example e) { e.names = null; } § names.add(s);`,
			`private List<String> names; § if (names != null) names.add(s);`,
			`List<String> names; § names.add(s);`,
			`@Deprecated private List<String> names; § names.add(s);`,
		},
	},
}

// isMistakenFor reports whether something else is set that has a field's name. Other checks speak of that.
func (p *Pass) isMistakenFor(field *node) bool {
	return field.Parent.Parent.Find(func(n *node) bool {
		isLocal := n.Is("variable") && n != field && n.Get("value") != nil
		return isLocal && n.Name() == field.Name() || n.Is("assign") && n.Get("left").Text() == field.Name()
	}) != nil
}
