package checks

import "darn/analysis"

// A nextLine whose result is split, trimmed or dropped may be meant to take the rest of the line.
var leftoverNewline = check{
	code: "leftover-newline",
	at:   []string{"call"},
	look: func(p *Pass, n *node) *Finding {
		scanner := p.variables[Receiver(n)]
		if !CallsMethod(n, "nextLine") || scanner == nil || p.TypeOf(Receiver(n)) != "Scanner" {
			return nil
		}
		line := p.variables[assignedTo(n)]
		if line == nil || len(line.writes) > 1 || len(line.mentions) == len(line.writes) {
			return nil
		}
		statement := n.Within("statement", "declaration")
		earlier := inside(scanner.mentions, analysis.Span{End: n.Start})
		if statement == nil || len(earlier) == 0 {
			return nil
		}
		previous := earlier[len(earlier)-1]
		followsNumber := CallsMethod(previous.Parent, "nextInt", "nextDouble", "nextLong")
		if !followsNumber || previous.Within("block") != statement.Parent {
			return nil
		}
		return found(n, "This reads the empty rest of the line on which the number was typed.").
			patch(p.insertBefore(statement, n.Text()+";")).titled("Skip the rest of that line first")
	},
	examples: Examples{
		Java: []string{
			`n = in.nextInt(); «→in.nextLine(); »String name = in.nextLine(); s = name;`,
			`n = in.nextInt(); String unused = in.nextLine();`,
		},
	},
}
