package propose

import (
	"cmp"
	"fmt"
	"slices"

	"darn/analysis/syntax"
	"darn/engines/internal/common/feature"
	"darn/engines/internal/common/rewrite"
)

// braces adds or removes one brace, however far from the error, where that best agrees with the indentation.
func braces(p *Problem) (found []Suggestion) {
	const most, reach = 8, 300
	surplus := p.Counts["{"] - p.Counts["}"]
	if surplus == 0 || p.File.Language.Offside {
		return nil
	}
	widths := make([]int, len(p.File.Code))
	for i, line := range p.File.Code {
		widths[i] = p.Width(line)
	}
	var trials []braceTrial
	for i := max(p.Line-reach, 0); i < min(p.Line+reach/10, len(p.File.Code)); i++ {
		for _, change := range braceChanges(p.File.Code[i], p.File.Language, surplus) {
			trial := braceTrial{line: i, change: change}
			trial.cost = p.misindentation(trial, widths)
			trials = append(trials, trial)
		}
	}
	// On a tie the later place wins: what was written last is what was left unfinished.
	slices.SortStableFunc(trials, func(a, b braceTrial) int { return cmp.Or(a.cost-b.cost, b.line-a.line) })
	now := p.misindentation(braceTrial{line: -1}, widths)
	for rank, trial := range trials {
		line := p.File.Code[trial.line]
		changes := []rewrite.Change{trial.change}
		// Beginners' indentation is often no guide, so the ends of the file and of a function are always tried.
		next := p.Text(p.File.TokenFrom(line.Tokens[0].Start) + trial.change.To)
		if rank >= most && (next != "" && next != "return" || rank > 5*most) {
			continue
		}
		title := fmt.Sprintf("%s on line %d", p.Writer.Title(line.Tokens, changes), line.Number+1)
		if !slices.Contains([]string{"", "return", "}", "{", "else"}, next) {
			next = "other"
		}
		rule := fmt.Sprint(len(trial.change.Insert), surplus > 0, " before ", next)
		evidence := []float32{
			feature.Log(trial.cost - trials[0].cost), feature.Log(now - trial.cost), feature.Log(rank),
		}
		found = append(found, Suggest(p.Writer.Edits(line.Tokens, changes), title, rule, evidence...))
	}
	return found
}

// braceTrial is one brace added or removed, with the misindentation that is left.
type braceTrial struct {
	line   int
	change rewrite.Change
	cost   int
}

// braceChanges lists the changes to a line that bring the count of braces nearer to even.
func braceChanges(line syntax.Line, language *syntax.Language, surplus int) (changes []rewrite.Change) {
	lacking, excess := "}", "{"
	after := []string{";", "}"} // what the lacking brace may follow
	if surplus < 0 {
		lacking, excess = "{", "}"
		after = []string{")", "else", "do", "try"}
	}
	n := len(line.Tokens)
	last := line.Tokens[n-1]
	if slices.Contains(after, last.Text) || surplus < 0 && last.Kind == syntax.Name && line.Tokens[0].Text != "#" {
		changes = append(changes, rewrite.Change{From: n, To: n, Insert: language.Lex(lacking)})
	}
	for i, t := range line.Tokens {
		if t.Text == excess {
			changes = append(changes, rewrite.Change{From: i, To: i + 1})
		}
		if surplus > 0 && t.Text == "else" && (i == 0 || line.Tokens[i-1].Text == ";") {
			changes = append(changes, rewrite.Change{From: i, To: i, Insert: language.Lex(lacking)})
		}
	}
	return changes
}

// misindentation weighs the lines whose indentation is at odds with the braces, once a trial is made.
func (p *Problem) misindentation(trial braceTrial, widths []int) (cost int) {
	var open []int // the indentation of each open block's first line
	previous := ""
	for i, line := range p.File.Code {
		tokens := line.Tokens
		if i == trial.line {
			tokens = rewrite.Result(tokens, []rewrite.Change{trial.change})
		}
		for j, t := range tokens {
			n := len(open)
			switch {
			case t.Text == "}" && n == 0:
				cost += 3
			case t.Text == "}":
				if j == 0 && widths[i] != open[n-1] {
					cost += 2
				}
				open = open[:n-1]
			case t.Text == "else" && previous != "}" && previous != ";":
				cost += 5
			case j > 0 || t.Text == "#":
			case n > 0 && widths[i] <= open[n-1] && t.Text != "{" && t.Text != "case" && t.Text != "default":
				cost++
			case n == 0 && line.Statement >= syntax.Expression: // a statement outside any function
				cost += 3
			}
			if t.Text == "{" {
				open = append(open, widths[i])
			}
			previous = t.Text
		}
	}
	return cost
}
