package propose

import (
	"fmt"
	"strings"

	"darn/engines/internal/common/feature"
)

// oneSlipInFive is the similarity of words that differ in one letter of five.
const oneSlipInFive = 0.8

// fixIts offers what the compiler itself suggests.
func fixIts(p *Problem) (found []Suggestion) {
	for i, edits := range p.Error.FixIts {
		old := p.File.Text[edits[0].Start:edits[0].End]
		fresh := strings.TrimSpace(edits[0].Text)
		var rule, title string
		switch {
		case len(edits) > 1:
			rule = "several"
			title = "Make the change that the compiler suggests"
		case fresh == "":
			rule = "remove"
			title = fmt.Sprintf("Remove '%s'", old)
		case old == "":
			rule = "insert"
			title = fmt.Sprintf("Insert '%s' after '%s'", fresh, p.Text(p.File.TokenFrom(edits[0].Start)-1))
		default:
			rule = "replace"
			title = fmt.Sprintf("Replace '%s' with '%s'", old, fresh)
		}
		suggestion := Suggest(edits, title, rule, feature.Log(i), feature.Similarity(old, fresh))
		// The compiler knows names that darn cannot see, such as those of headers and flags.
		if rule == "replace" && p.Counts[fresh] == 0 && feature.Similarity(old, fresh) >= oneSlipInFive {
			suggestion = suggestion.AtLeast(0.5)
		}
		found = append(found, suggestion)
	}
	return found
}
