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
func braces(s *scene) (ideas []idea) {
	const most, reach = 8, 300
	surplus := s.counts["{"] - s.counts["}"]
	if surplus == 0 || s.file.Language.Offside {
		return nil
	}
	widths := make([]int, len(s.file.Code))
	for i, line := range s.file.Code {
		widths[i] = s.width(line)
	}
	var trials []braceTrial
	for i := max(s.line-reach, 0); i < min(s.line+reach/10, len(s.file.Code)); i++ {
		for _, change := range braceChanges(s.file.Code[i], s.file.Language, surplus) {
			trial := braceTrial{line: i, change: change}
			trial.cost = s.discord(trial, widths)
			trials = append(trials, trial)
		}
	}
	// On a tie the later place wins: what was written last is what was left unfinished.
	slices.SortStableFunc(trials, func(a, b braceTrial) int { return cmp.Or(a.cost-b.cost, b.line-a.line) })
	now := s.discord(braceTrial{line: -1}, widths)
	for rank, trial := range trials {
		line, changes := s.file.Code[trial.line], []rewrite.Change{trial.change}
		// Beginners' indentation is often no guide, so the ends of the file and of a function are always tried.
		next := s.text(s.file.TokenFrom(line.Tokens[0].Start) + trial.change.To)
		if rank >= most && (next != "" && next != "return" || rank > 5*most) {
			continue
		}
		title := fmt.Sprintf("%s on line %d", s.writer.Title(line.Tokens, changes), line.Number+1)
		if !slices.Contains([]string{"", "return", "}", "{", "else"}, next) {
			next = "other"
		}
		variant := fmt.Sprint(len(trial.change.Insert), surplus > 0, " before ", next)
		evidence := [3]float32{feature.Log(trial.cost - trials[0].cost), feature.Log(now - trial.cost), feature.Log(rank)}
		ideas = append(ideas, idea{s.writer.Edits(line.Tokens, changes), title, variant, evidence})
	}
	return ideas
}

type braceTrial struct {
	line   int
	change rewrite.Change
	cost   int
}

// braceChanges lists the changes to a line that bring the count of braces nearer to even.
func braceChanges(line syntax.Line, language *syntax.Language, surplus int) (changes []rewrite.Change) {
	lacking, excess, after := "}", "{", []string{";", "}"}
	if surplus < 0 {
		lacking, excess, after = "{", "}", []string{")", "else", "do", "try"}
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

// discord counts the lines whose indentation is at odds with the braces, once a trial is made.
func (s *scene) discord(trial braceTrial, widths []int) (cost int) {
	var open []int // the indentation of each open block's first line
	previous := ""
	for i, line := range s.file.Code {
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
