package python

import (
	"fmt"
	"regexp"

	"darn/analysis/compiler"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
	"darn/engines/internal/languages/python/slips"
)

// indentation moves lines into the blocks that they belong to.
func indentation(p *propose.Problem) []propose.Suggestion {
	switch {
	case p.Is(outsideFunction, outsideLoop):
		return suggestAll(slips.Misplaced(p.File.Text, p.Error.At))
	case p.Is(explain.Indentation):
		return suggestAll(slips.Mend(p.File.Text, p.Error.At))
	}
	return nil
}

// unknownSyntax matches what an interpreter says of syntax that is newer than it is.
var unknownSyntax = regexp.MustCompile(`invalid syntax|f-string|expected '[(:]'|unterminated string|EOL while`)

// badSyntax mends a statement that does not parse, unless it would under a newer Python.
func badSyntax(p *propose.Problem) []propose.Suggestion {
	if p.Error.Phase != compiler.Parsing || p.Is(explain.Indentation, outsideFunction, outsideLoop) {
		return nil
	}
	mendings := slips.Mend(p.File.Text, p.Error.At)
	if len(mendings) > 0 || !unknownSyntax.MatchString(p.Error.Message) {
		return suggestAll(mendings)
	}
	feature, version, isNewer := slips.Newer(p.File.Text, p.Error.At)
	if !isNewer {
		return nil
	}
	cause := fmt.Sprintf("%s needs Python %s or later, and this Python is older.", feature, version)
	return []propose.Suggestion{propose.NoFix(cause, cause)}
}

func suggestAll(mendings []slips.Mending) (found []propose.Suggestion) {
	for _, m := range mendings {
		if len(m.Edits) == 0 {
			return []propose.Suggestion{propose.NoFix(m.Cause, m.Hint)}
		}
		s := propose.Suggest(m.Edits, m.Title, "")
		found = append(found, s.WithConfidence(m.Confidence).Because(m.Cause, m.Hint))
	}
	return found
}
