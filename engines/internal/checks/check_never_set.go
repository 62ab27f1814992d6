package checks

import "slices"

// In a plain function, the same slip is missing-global's.
var neverSet = check{
	code: "never-set",
	at:   []string{"assign"},
	look: func(p *Pass, n *node) *Finding {
		name := n.Get("left")
		v := p.variables[name]
		if v == nil || v.declared != name || slices.ContainsFunc(v.writes, setsAfresh) || v.anyMention(isCallee) {
			return nil
		}
		scope := scopeOf(name)
		class := ClassOf(scope)
		if !scope.Is("module") && class == nil || p.hasText("import *") || p.hasText("globals()") {
			return nil
		}
		f := found(n, "%s has no value yet for this to build on.", name)
		if members, _ := p.membersOf(class); slices.ContainsFunc(members, name.Same) {
			return f.patch(replaceAll(v.mentions, "self."+name.Text())...).titled("Write 'self.%s'", name.Text())
		}
		return p.startVariable(f, v, n)
	},
	examples: Examples{
		Python: []string{
			"«→count = 0\n»for k in range(3):\n    count += 1\n§pass",
			"«→word = \"\"\n»for k in range(3):\n    word = word + 'a'\n§pass",
			"«→product = 1\n»for k in range(3):\n    product *= k\n§pass",
			"total = 0\nfor k in range(3):\n    «totl→total» += k\n§pass",
			"class A:\n    k = 0\n    def f(self):\n        «→self.»k += 1\n§pass",
			"count = 0\ncount += 1\n§pass",
		},
	},
}

func isCallee(n *node) bool { return n.Field == "function" }

// startVariable adds the patch for a variable that is built on and never set: its right spelling, or a first value.
func (p *Pass) startVariable(f *Finding, v *variable, assignment *node) *Finding {
	name, scope := v.declared, scopeOf(v.declared)
	var earlier []string
	for _, other := range Bindings(scope)[scope] {
		if other.Start < name.Start {
			earlier = append(earlier, other.Text())
		}
	}
	if near := Closest(name.Text(), earlier); near != "" && len(near) > 3 && !p.isLoopVariable(near, name) {
		return f.patch(replaceAll(v.mentions, near)...).titled("Replace %s with '%s'", name, near)
	}
	added := assignment.Get("right")
	if assignment.Does("=") {
		added = added.Get("right")
	}
	value := "0"
	switch kind := p.TypeOf(added); {
	case accumulation(name) == "*":
		value = "1"
	case accumulation(name) != "+" && accumulation(name) != "-":
		return f
	case kind == "str" || added.Has("string") && !added.Has("call", "index"):
		value = `""`
	case kind == "list":
		value = "[]"
	}
	first := v.mentions[0]
	if first.Within("function") != v.scope {
		first = name
	}
	for first.Parent != scope && first.Parent != scope.Get("body") {
		first = first.Parent
	}
	return f.patch(p.insertBefore(first, name.Text()+" = "+value)).titled("Start %s at %s", name, value)
}

// isLoopVariable reports whether a word is the variable, or the sequence, of a loop around a node.
func (p *Pass) isLoopVariable(word string, n *node) bool {
	loop := n.Within("each")
	return loop.Get("left").Text() == word || loop.Get("right").Text() == word
}
