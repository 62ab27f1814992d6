package patching

import (
	"strings"
	"testing"

	"darn/analysis/testrun"
	"darn/engines/internal/patching/luck"
)

func TestATestOfAValueAgainstItselfIsNoticed(t *testing.T) {
	for line, want := range map[string]bool{
		"if a [ i ] != a [ i ] :":     true,
		"while ( n > 0 && x == x )":   true,
		"if a [ i ] != a [ i + 1 ] :": false,
		"if ( n % x == x )":           false,
		"if ( x < x + step )":         false,
	} {
		if got := comparesWithItself(strings.Fields(line)); got != want {
			t.Errorf("%s: got %v", line, got)
		}
	}
}

func TestAPatchThatOnlyCrashesLessComesFirst(t *testing.T) {
	one, two, crash := testrun.Behaviour{Output: "1"}, testrun.Behaviour{Output: "2"}, testrun.Behaviour{Crashed: true}
	e := luck.Evidence{Patched: [][]testrun.Behaviour{{one, crash}, {two, two}, {one, two}}}
	chances := []float64{0.8, 0.7, 0.6}
	preferSturdier(e, chances)
	if chances[2] != 0.8 || chances[1] != 0.7 {
		t.Errorf("got %v", chances)
	}
}
