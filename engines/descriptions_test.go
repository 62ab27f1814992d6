package engines

import "testing"

func TestEveryCodeIsDescribed(t *testing.T) {
	for _, code := range append(codes(), "mark", "risk", "failing-test") {
		if d, ok := Describe(code); !ok || d.Title == "" || d.Advice == "" {
			t.Errorf("descriptions.txt has no whole line for %s", code)
		}
	}
}
