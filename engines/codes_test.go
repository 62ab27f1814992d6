package engines

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"darn/engines/settings"
)

// readFeedback writes a darn.toml with feedback on some codes, and returns what each of its readers makes of it.
func readFeedback(t *testing.T, codes ...string) map[string]error {
	text := "tests.examples = '.'\n"
	for _, code := range codes {
		text += fmt.Sprintf("feedback.%s.text = 'See week 2.'\n", code)
	}
	folder := t.TempDir()
	config := filepath.Join(folder, "darn.toml")
	if err := os.WriteFile(config, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	source := filepath.Join(folder, "a.c")
	_, forErr := settings.For(source, "c", settings.Request{})
	_, courseErr := settings.Course(config)
	_, testsErr := Tests{}.Resolve(source, false)
	return map[string]error{"For": forErr, "Course": courseErr, "Resolve": testsErr}
}

// The stored list is never edited, since a course's darn.toml may name any code in it.
func TestFeedbackTakesEveryCodeOfVersionOne(t *testing.T) {
	stored, err := os.ReadFile("testdata/codes-version1.txt")
	if err != nil {
		t.Fatal(err)
	}
	for reader, err := range readFeedback(t, strings.Fields(string(stored))...) {
		if err != nil {
			t.Errorf("%s: %v", reader, err)
		}
	}
}

func TestFeedbackRefusesAnUnknownCode(t *testing.T) {
	for wrong, nearest := range map[string]string{
		"missing-semicolons": "missing-semicolon",
		"xor-power":          "xor-as-power",
		"ranked-lines":       "ranked-line",
	} {
		want := fmt.Sprintf("feedback: there is no code %q; the nearest is %q", wrong, nearest)
		for reader, err := range readFeedback(t, wrong) {
			if err == nil || !strings.HasSuffix(err.Error(), want) {
				t.Errorf("%s gives %v for %s", reader, err, wrong)
			}
		}
	}
}
