package propose

import (
	"fmt"

	"darn/engines/internal/common/feature"
)

// elses gives an "else" back to its "if", which a ";" or a second statement with no braces has ended too early.
func elses(p *Problem) (found []Suggestion) {
	const reach = 120
	if p.Text(p.Token) != "else" || p.File.Language.Offside {
		return nil
	}
	block := p.Opener(p.Token, "{", "}")
	for i := p.Token - 1; i > max(block, p.Token-reach) && len(found) < 2; i-- {
		if p.Text(i) != "if" || p.Text(i+1) != "(" || p.Opener(i, "{", "}") != block {
			continue
		}
		body := p.Closer(i+1, ")") + 1
		if body >= p.Token {
			continue
		}
		line, _ := p.LineOf(i)
		evidence := feature.Log(len(found))
		if p.Text(body) == ";" {
			edits, _ := p.ReplaceTokens(body, 1, "")
			title := fmt.Sprintf("Remove the ';' after the 'if' on line %d", line.Number+1)
			found = append(found, Suggest(edits, title, "semicolon", evidence))
		} else if p.Text(body) != "{" {
			edits := append(Insert(p.File.Tokens[body-1].End, " {"), Insert(p.File.Tokens[p.Token].Start, "} ")...)
			title := fmt.Sprintf("Put braces around the body of the 'if' on line %d", line.Number+1)
			found = append(found, Suggest(edits, title, "braces", evidence))
		}
	}
	return found
}
