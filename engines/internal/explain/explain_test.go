package explain

import (
	"os"
	"strings"
	"testing"
)

func TestEveryCodeIsDocumented(t *testing.T) {
	doc, err := os.ReadFile("../../../docs/errors.md")
	if err != nil {
		t.Fatal(err)
	}
	for language, rules := range tables {
		for _, r := range rules {
			if !strings.Contains(string(doc), "`"+string(r.code)+"`") {
				t.Errorf("docs/errors.md lacks %s", r.code)
			}
			if strings.Contains(r.text, "NAME") && r.pattern.NumSubexp() == 0 {
				t.Errorf("%s's %s speaks of a name that it does not capture", language.Name, r.code)
			}
		}
	}
}
