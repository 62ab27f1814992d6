package engines

import (
	"slices"
	"strings"
	"testing"
	"time"

	"darn/engines/settings"
)

// modelPatches returns the patches that the real model gives for a line of a C program.
func modelPatches(t *testing.T, text string, line int) []Candidate {
	t.Helper()
	if err := Setup(t.Context(), settings.Inference{}, func(string, int64, int64) {}); err != nil {
		t.Fatal(err)
	}
	var engine Engine
	t.Cleanup(engine.Close)
	p, err := engine.Open(t.Context(), Source{Language: "c", Text: text})
	if err != nil {
		t.Fatal(err)
	}
	patches, err := p.Patches(t.Context(), line, 100, time.Hour)
	if err != nil {
		t.Fatal(err)
	}
	return patches
}

// This fails if AlphaRepair writes nothing.
func TestAFillGivesAFixThatNoMutationGives(t *testing.T) {
	const text = `#include <stdio.h>
int main(void) {
  int day;
  scanf("%d", &day);
  if (day == 1) puts("Monday");
  if (day == 2) puts("Tuesday");
  if (day == 3) puts("Tuesday");
  if (day == 4) puts("Thursday");
  return 0;
}
`
	fixed := strings.Replace(text, `3) puts("Tuesday")`, `3) puts("Wednesday")`, 1)
	patches := modelPatches(t, text, 6)
	i := slices.IndexFunc(patches, func(c Candidate) bool { return c.Edits.Apply(text) == fixed })
	if i < 0 || patches[i].Source != Fill || patches[i].Engine != AlphaRepair {
		t.Errorf("no fill gives the fix among %+v", patches)
	}
}

// This fails if APPT gives every patch the same score.
func TestAPPTSetsTheFixApart(t *testing.T) {
	const text = `#include <stdio.h>
int main(void) {
  int n, sum = 0;
  scanf("%d", &n);
  int a[n];
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  for (int i = 0; i < n; i++)
    sum += a[n];
  printf("%d\n", sum);
  return 0;
}
`
	patches := modelPatches(t, text, 7)
	if len(patches) < 10 {
		t.Fatalf("there are only %d patches", len(patches))
	}
	best := patches[0]
	if best.Edits.Apply(text) != strings.Replace(text, "+= a[n]", "+= a[i]", 1) || best.Source != Mutation {
		t.Errorf("the first patch is %+v", best)
	}
	if best.Score < 2*patches[1].Score {
		t.Errorf("the fix scores %g, and the next patch %g", best.Score, patches[1].Score)
	}
}
