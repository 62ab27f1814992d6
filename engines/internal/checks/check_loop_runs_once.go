package checks

import "slices"

// A search that gives up in its else has looked at the first item only.
var loopRunsOnce = check{
	code: "loop-runs-once", at: []string{"for", "each", "while"},
	look: func(s *scene, n *node) *Finding {
		body := n.Get("body")
		end := last(body)
		if end == nil || body.Has("continue", "goto_statement", "try", "yield") || n.Get("alternative") != nil || !n.Parent.Is("block") || !s.opensLine(n) {
			return nil
		}
		exit, cut := end, end
		for branch := end; branch.Is("if"); branch = otherwise(branch) {
			if !last(branch.Get("consequence")).Is("return", "break") {
				return nil
			}
			if exit, cut = last(otherwise(branch)), otherwise(branch); len(statements(cut)) != 1 {
				return nil
			}
		}
		endless := n.Is("while") && slices.Contains([]string{"1", "true", "True"}, n.Get("condition").Text())
		if !exit.Is("return") || exit.Item(0) == nil || endless || cut == end && len(statements(body)) == 1 {
			return nil
		}
		removal := s.remove(exit)
		if cut != end {
			keyword := s.TokenFrom(cut.Start) - 1
			for s.Tokens[keyword].Text != "else" {
				keyword--
			}
			removal = between(s.Tokens[keyword-1].End, cut.End, "")
		}
		f := found(exit, "Every path through the loop's body returns or breaks, so the loop never goes round again.")
		if n.Sibling(1).Is("return") {
			return f.patch(removal).titled("Remove this return, and let the loop go on")
		}
		return f.patch(removal, after(n, s.newline(n)+exit.Text())).titled("Return after the loop")
	},
	c: []string{
		"for (i = 0; i < n; i++) { if (a[i] == j) return 1;« else return 0; }→ }\nreturn 0;»\nsum++;",
		"for (i = 0; i < n; i++) { if (a[i]) continue; return 1; }",
	},
	java: []string{
		"int find(int[] b) {\nfor (int v : b) { if (v > 0) return 1;« else return 0;→» }\nreturn 0; } §",
	},
	python: []string{
		"for v in a:\n    if v == n:\n        return True\n«    else:\n        return False→return False»",
		"for v in a:\n    i += v\n«    return i→return i»",
		"for v in a:\n    return v",
	},
}
