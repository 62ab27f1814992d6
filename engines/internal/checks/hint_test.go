package checks

import (
	"regexp"
	"strings"
	"testing"

	"darn/analysis/syntax"
)

func TestAHintQuotesOnlyTheProgram(t *testing.T) {
	quotation, bare := regexp.MustCompile(`(?:^| )'(.+?)'(?:[ ,.;]|$)`), strings.NewReplacer(" ", "", "\n", "")
	seen := 0
	for _, language := range []*syntax.Language{syntax.C, syntax.Python, syntax.Java} {
		for _, check := range checks {
			for _, example := range check.examples(language) {
				file, err := language.Parse(program(language, change.ReplaceAllString(example, "$1")))
				if err != nil {
					t.Fatal(err)
				}
				found, err := Find(file, nil)
				if err != nil {
					t.Fatal(err)
				}
				for _, f := range found {
					for _, match := range quotation.FindAllStringSubmatch(f.Hint(), -1) {
						// The '%' is the user's input, and no code.
						if seen++; !strings.Contains(bare.Replace(file.Text), bare.Replace(match[1])) && f.Code != formatFromInput.code {
							t.Errorf("%s quotes %q, which is not in %q; give it a row of hints", f.Code, match[1], example)
						}
					}
				}
			}
		}
	}
	if seen == 0 {
		t.Error("no hint quotes anything")
	}
}
