package checks

import (
	"slices"

	"darn/analysis"
)

var resetInLoop = check{
	code: "reset-in-loop",
	at:   []string{"statement"},
	look: func(p *Pass, n *node) *Finding {
		loop := n.Parent.Parent
		if !loop.Is("for", "each", "while") || !loop.Parent.Is("block", "module") {
			return nil
		}
		total, value := assignment(n)
		v := p.local(total)
		empty := value.Is("list", "tuple") && value.Item(0) == nil
		if v == nil || !isLiteral(value) && !empty {
			return nil
		}
		inLoop := inside(v.mentions, loop.Span)
		growsInThisLoop := func(m *node) bool { return m.Within(loops...) == loop && grows(m) }
		if len(inLoop) < 2 || inLoop[0] != total || !every(inLoop[1:], growsInThisLoop) {
			return nil
		}
		later := inside(v.mentions, analysis.Span{Start: loop.End, End: len(p.Text)})
		readLater := len(later) > 0 && !slices.Contains(v.writes, later[0])
		if !readLater || loop.Has("break") {
			return nil
		}
		return found(n, "%s starts again on every pass, so only the last pass counts.", total).
			patch(p.insertBefore(loop, n.Text()), p.remove(n)).titled("Move %s above the loop", n)
	},
	examples: Examples{
		Braces: []string{
			"«→sum = 0;\n»for (i = 0; i < n; i++) {«\n  sum = 0;→»\n  sum += a[i];\n}\nj = sum;",
			"for (i = 0; i < n; i++) { sum = 0; sum += a[i]; a[i] = sum; }\nj = sum;",
		},
		Python: []string{
			"«→kept = []\n»for v in a:«\n    kept = []→»\n    kept.append(v)\nreturn kept",
			"for v in a:\n    row = []\n    row.append(v)\n    print(row)",
		},
	},
}
