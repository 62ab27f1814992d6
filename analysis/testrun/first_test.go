//go:build unix

package testrun

import (
	"slices"
	"strings"
	"testing"
	"time"

	"darn/analysis"
)

func TestASlowCommandRunsItsFailingTestsFirstAndLearnsOthers(t *testing.T) {
	const text = "def fee(kg):\n    return 5 if kg > 10 else 2\n"
	s := open(t, "post.py", text, "python3 -m unittest", map[string]string{"test_post.py": `import unittest, post
class Post(unittest.TestCase):
    def test_heavy(self): self.assertEqual(post.fee(10), 5)
    def test_light(self): self.assertEqual(post.fee(1), 2)
`})
	want := []FailedTest{{"test_post.Post.test_heavy", "AssertionError: 2 != 5", "test_post.py", 3}}
	if got := examine(t, s)[0].Failed; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	s.slowest = time.Minute
	lucky := replace(text, ">", "<=")
	candidates := []analysis.Edits{lucky, replace(text, ">", ">="), replace(text, ">", "<")}
	if got := must(s.Try(t.Context(), candidates, true)); !slices.Equal(got, []Verdict{Passes, Passes, Fails}) {
		t.Errorf("with only the failing test, got %v", got)
	}
	if must(s.Confirm(t.Context(), lucky.Apply(text))) {
		t.Error("a patch that fails another test is confirmed")
	}
	if got := must(s.Try(t.Context(), candidates, true)); !slices.Equal(got, []Verdict{Fails, Passes, Fails}) {
		t.Errorf("with the test that caught a patch, got %v", got)
	}
}

func TestAFunctionWithLabelsSharesABuild(t *testing.T) {
	const text = `#include <stdio.h>
int main(void) {
	int n = 0, sign = 1;
	if (scanf("%d", &n) != 1) goto done;
	if (n >= 0) goto done;
	n *= sign;
done:
	printf("%d\n", n);
	return 0;
}
`
	s := open(t, "main.c", text, "", absoluteExamples)
	examine(t, s)
	candidates := []analysis.Edits{
		replace(text, "sign = 1", "sign = 2"), replace(text, "sign = 1", "sign = -1"), replace(text, "*= sign", "*= -sign"),
	}
	if batches := must(s.batches(slices.Repeat(candidates, workers()))); len(batches) != workers() {
		t.Errorf("got %d builds", len(batches))
	}
	got := must(s.Try(t.Context(), slices.Repeat(candidates, workers()), true))
	if !slices.Equal(got[:3], []Verdict{Fails, Passes, Passes}) {
		t.Errorf("got %v", got)
	}
}

func TestProbesLeaveAModulesPrefaceFirst(t *testing.T) {
	const clean = "\"\"\"Usage: café\"\"\"\nfrom __future__ import annotations\nif input() == '-5':\n\tprint(__doc__)\nprint(1)"
	for _, text := range []string{clean, analysis.ByteOrderMark + strings.ReplaceAll(clean, "\n", "\r\n")} {
		s := open(t, "main.py", text, "", absoluteExamples)
		s.slowest = time.Minute
		if reports := examine(t, s); !reports[0].Covered[3] || reports[1].Covered[3] || !reports[1].Covered[4] {
			t.Errorf("got %v and %v", reports[0].Covered, reports[1].Covered)
		}
	}
}
