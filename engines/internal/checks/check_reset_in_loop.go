package checks

import (
	"slices"

	"darn/analysis"
)

var resetInLoop = check{
	code: "reset-in-loop", at: []string{"statement"},
	look: func(s *scene, n *node) *Finding {
		total, value := assignment(n)
		loop, v := n.Parent.Parent, s.local(total)
		empty := literal(value) || value.Is("list", "tuple") && value.Item(0) == nil
		if !loop.Is("for", "each", "while") || v == nil || !empty || !loop.Parent.Is("block", "module") || len(inside(v.mentions, loop.Span)) < 2 {
			return nil
		}
		for i, m := range inside(v.mentions, loop.Span) {
			if i == 0 && m != total || i > 0 && (m.Within(loops...) != loop || !grows(m)) {
				return nil
			}
		}
		if later := inside(v.mentions, analysis.Span{Start: loop.End, End: len(s.Text)}); len(later) == 0 || slices.Contains(v.writes, later[0]) || loop.Has("break") {
			return nil
		}
		return found(n, "%s starts again on every pass, so only the last pass counts.", total).
			patch(before(loop, n.Text()+s.gap(loop)), s.remove(n)).titled("Move %s above the loop", n)
	},
	braces: []string{
		"«→sum = 0;\n»for (i = 0; i < n; i++) {«\n  sum = 0;→»\n  sum += a[i];\n}\nj = sum;",
		"for (i = 0; i < n; i++) { sum = 0; sum += a[i]; a[i] = sum; }\nj = sum;",
	},
	python: []string{
		"«→kept = []\n»for v in a:«\n    kept = []→»\n    kept.append(v)\nreturn kept",
		"for v in a:\n    row = []\n    row.append(v)\n    print(row)",
	},
}

// grows reports whether a mention is part of adding to its own variable.
func grows(m *node) bool {
	if target := m.Within("assign", "update").Item(0); target.Same(m) {
		_, ok := accumulates(target)
		return ok
	}
	return method(m.Within("call"), "append") && receiver(m.Within("call")) == m
}
