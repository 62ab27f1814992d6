package checks

import "slices"

var missingGlobal = check{
	code: "missing-global", at: []string{"assign"},
	look: func(s *scene, n *node) *Finding {
		name := n.Get("left")
		v := s.local(name)
		if v == nil || v.scope == nil || v.declared != name || !v.scope.Parent.Is("module") || slices.ContainsFunc(v.writes, func(w *node) bool { _, ok := accumulates(w); return !ok }) {
			return nil
		}
		first := statements(v.scope.Get("body"))[0]
		if first.Item(0).Is("string") {
			first = first.Sibling(1)
		}
		f := found(n, "%s is local to '%s', and has no value yet for this to build on.", name, v.scope.Name())
		if slices.ContainsFunc(s.root.Items(), func(top *node) bool { target, _ := assignment(top); return target.Same(name) }) {
			return f.patch(before(first, "global "+name.Text()+s.gap(first))).titled("Declare %s global", name)
		}
		return f.patch(before(first, name.Text()+" = 0"+s.gap(first))).titled("Start %s at 0", name)
	},
	python: []string{"score = 0\n§«→global score\n»score += 1", "«→total = 0\n»for v in a: total += v", "score = 0\n§print(score + 1)", "end = a.end - 1", "size: int"},
}
