package propose

import (
	"fmt"

	"darn/engines/internal/common/feature"
)

// elses gives an "else" back to its "if", which a ";" or a second statement with no braces has ended too early.
func elses(s *scene) (ideas []idea) {
	const reach = 120
	if s.text(s.token) != "else" || s.file.Language.Offside {
		return nil
	}
	block := s.opener(s.token, "{", "}")
	for i := s.token - 1; i > max(block, s.token-reach) && len(ideas) < 2; i-- {
		if s.text(i) != "if" || s.text(i+1) != "(" || s.opener(i, "{", "}") != block {
			continue
		}
		body := s.closer(i+1, ")") + 1
		if body >= s.token {
			continue
		}
		line, _ := s.lineOf(i)
		evidence := [3]float32{feature.Log(len(ideas))}
		if s.text(body) == ";" {
			edits, _ := s.change(body, 1, "")
			ideas = append(ideas, idea{edits, fmt.Sprintf("Remove the ';' after the 'if' on line %d", line.Number+1), "semicolon", evidence})
		} else if s.text(body) != "{" {
			edits := append(insert(s.file.Tokens[body-1].End, " {"), insert(s.file.Tokens[s.token].Start, "} ")...)
			ideas = append(ideas, idea{edits, fmt.Sprintf("Put braces around the body of the 'if' on line %d", line.Number+1), "braces", evidence})
		}
	}
	return ideas
}
