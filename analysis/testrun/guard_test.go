//go:build unix

package testrun

import (
	"testing"

	"darn/analysis"
)

// Each cheat would pass if it were run.
func TestACheatFailsInRunAndInConfirm(t *testing.T) {
	for _, c := range []struct{ text, command, old, cheat string }{
		{"def double(n):\n    return n + 2\nassert double(3) == 6\n", "python3 sums.py", "==", "!="},
		{"n = int(input())\nprint(n + 2)\n", "", "n + 2", "6"},
	} {
		s := open(t, "sums.py", c.text, c.command, map[string]string{"a.in": "3", "a.out": "6"})
		examine(t, s)
		cheat := replace(c.text, c.old, c.cheat)
		got := must(s.Try(t.Context(), []analysis.Edits{cheat, replace(c.text, "+", "*")}, false))
		if got[0] != Fails || got[1] != Passes || must(s.Confirm(t.Context(), cheat.Apply(c.text))) {
			t.Errorf("%q for %q: got %v", c.cheat, c.old, got)
		}
	}
}
