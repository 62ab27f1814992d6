package checks

import "darn/analysis"

// A nextLine whose result is split, trimmed or dropped may be meant to take the rest of the line.
var leftoverNewline = check{
	code: "leftover-newline", at: []string{"call"},
	look: func(s *scene, n *node) *Finding {
		v := s.variables[receiver(n)]
		if !method(n, "nextLine") || v == nil || s.typeOf(receiver(n)) != "Scanner" || stored(n) == nil {
			return nil
		}
		earlier := inside(v.mentions, analysis.Span{End: n.Start})
		statement, line := n.Within("statement", "declaration"), s.variables[stored(n)]
		if len(earlier) == 0 || !method(earlier[len(earlier)-1].Parent, "nextInt", "nextDouble", "nextLong") || line == nil || statement == nil ||
			earlier[len(earlier)-1].Within("block") != statement.Parent || len(line.mentions) == len(line.writes) || len(line.writes) > 1 {
			return nil
		}
		return found(n, "This reads the empty rest of the line on which the number was typed.").
			patch(before(statement, n.Text()+";"+s.gap(statement))).titled("Skip the rest of that line first")
	},
	java: []string{
		`n = in.nextInt(); «→in.nextLine(); »String name = in.nextLine(); s = name;`,
		`n = in.nextInt(); String unused = in.nextLine();`,
	},
}
