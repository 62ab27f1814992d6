package testrun

import "testing"

func TestEachStepTowardsAnOutputIsMoreLikeIt(t *testing.T) {
	for want, steps := range map[string][]string{
		"3 2 1\n":     {"", "123", "321", "3 2 1 "},
		"Mean 2.50\n": {"", "7", "Mean 7", "Mean 7.00", "Mean 2.50"},
	} {
		for i, got := range steps[1:] {
			if likeness(got, want) <= likeness(steps[i], want) {
				t.Errorf("%q is no more like %q than %q is", got, want, steps[i])
			}
		}
	}
}
