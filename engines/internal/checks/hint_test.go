package checks_test

import (
	"regexp"
	"strings"
	"testing"

	"darn/analysis/syntax"
)

func TestAHintQuotesOnlyTheProgram(t *testing.T) {
	quotation := regexp.MustCompile(`(?:^| )'(.+?)'(?:[ ,.;]|$)`)
	bare := strings.NewReplacer(" ", "", "\n", "").Replace
	seen := 0
	for _, name := range syntax.Names() {
		language := syntax.Named(name)
		for _, example := range examplesIn(language) {
			text := program(language, change.ReplaceAllString(example, "$1"))
			for _, f := range find(t, language, text, nil) {
				if f.Code == "format-from-input" {
					continue // the '%' that it quotes is the user's input, and no code
				}
				for _, match := range quotation.FindAllStringSubmatch(f.Hint(), -1) {
					seen++
					if !strings.Contains(bare(text), bare(match[1])) {
						t.Errorf("%s quotes %q, which is not in %q; give the check a hint", f.Code, match[1], example)
					}
				}
			}
		}
	}
	if seen == 0 {
		t.Error("no hint quotes anything")
	}
}
