//go:build unix

package testrun

import (
	"slices"
	"testing"

	"darn/analysis"
)

const stepsC = `#include <stdio.h>
int twice(int n) { return n + n; }
int main(void) {
	int n, i, sum = 0;
	scanf("%d", &n);
	int room[n];
	for (i = 0; i < n; i++);
	sum += i;
	for (i = 0; i < n; i++) {
		if (i == 1) continue;
		room[i] = twice(i);sum += room[i];
		switch (i) { case 2: sum++; break; default: sum--; }
	}
	if (sum > 9) {}
	printf("%d\n", sum);
	return 0;
}
`

func TestASharedBuildBehavesAsEachCandidateAlone(t *testing.T) {
	s := open(t, "main.c", stepsC, "", map[string]string{"a.in": "4\n", "a.out": "total\n"})
	examine(t, s)
	edit := func(old, with string) analysis.Edits { return replace(stepsC, old, with) }
	candidates := []analysis.Edits{
		edit("i++);", "i++)"),
		edit("continue", "break"),
		edit("room[i] = twice(i);", "else room[i] = twice(i) + 7;"),
		edit("sum += room[i];", "sum -= room[i];"),
		edit("sum++; break;", "sum++;"),
		edit("{}", "{sum *= 3;}"),
		edit("sum = 0", "sum = 20"),
		slices.Concat(edit("n + n", "n * n"), edit("sum--", "sum += 30")),
		slices.Concat(edit("sum += i;", "int kept = 40 + i;"), edit(`", sum`, `", kept`)),
		slices.Concat(edit("sum--; }\n\t}", "sum--; }"), edit("{}", "{ sum += 50; } }")),
	}
	testSharedBuild(t, s, candidates)
}

const stepsCpp = `#include <iostream>
#define int long long
struct Start { int at; Start() { at = 1; } } start;
signed main() {
	int n, sum = start.at;
	std::cin >> n;
	auto twice = [&](int k) { sum++; return k + k; };
	try { sum += twice(n); } catch (...) {}
	std::cout << sum;
}
`

func TestASharedBuildOfCppBehavesAsEachCandidateAlone(t *testing.T) {
	s := open(t, "main.cpp", stepsCpp, "", map[string]string{"a.in": "4\n", "a.out": "total\n"})
	examine(t, s)
	edit := func(old, with string) analysis.Edits { return replace(stepsCpp, old, with) }
	testSharedBuild(t, s, []analysis.Edits{
		edit("at = 1", "at = 20"),
		slices.Concat(edit("sum++", "sum--"), edit("+= twice", "-= twice")),
		slices.Concat(edit("std::cin >> n;", "std::string word; n = 2;"), edit("<< sum", "<< word << sum")),
	})
}

// testSharedBuild shows that candidates take one build, and that each then prints what it would alone.
func testSharedBuild(t *testing.T, s *Suite, candidates []analysis.Edits) {
	options := RunOptions{From: map[string]Attempt{}, Patient: true}
	builds := 0
	build := s.workspaces[0].recipe.Build
	s.workspaces[0].recipe.Build = func(scratch string) []string {
		builds++
		return build(scratch)
	}
	s.bodies = must(bodies(s.file, s.runner.Chooser))
	var batch []variant
	for i, edits := range candidates {
		edits = edits.Narrowed(s.file.Text)
		batch = append(batch, variant{i, edits, s.stretchesOf(edits)})
	}
	together := make([]Result, len(batch))
	must(0, s.runBatch(t.Context(), s.workspaces[0], batch, options, together))
	if builds != 1 {
		t.Errorf("they took %d builds", builds)
	}
	for i, v := range batch {
		alone := make([]Result, len(batch))
		must(0, s.runBatch(t.Context(), s.workspaces[0], []variant{v}, options, alone))
		got, want := together[i].Attempts["a.in"].Printed, alone[i].Attempts["a.in"].Printed
		if got != want || want == "" {
			t.Errorf("candidate %d printed %q, and alone %q", i, got, want)
		}
	}
}

func TestCreditGrowsAsARunComesNearer(t *testing.T) {
	const text = "n = int(input())\nm = n + 1\nprint(m)\n"
	s := open(t, "main.py", text, "", map[string]string{"a.in": "4\n", "a.out": "Twice 4 is 8.00\n"})
	examine(t, s)
	worstFirst := []analysis.Edits{
		replace(text, "int(input())", "[][0]"),
		replace(text, "print(m)", "print(m[0])"),
		nil,
		replace(text, "print(m)", `print("Twice", n, "is", m)`),
		replace(text, "print(m)", `print("Twice", n, f"is {m:.2f}")`),
		replace(text, "print(m)", `print("Twice", n, f"is {2 * n:.2f}")`),
	}
	previous := 0.0
	for i, result := range must(s.Run(t.Context(), worstFirst, RunOptions{From: map[string]Attempt{}, Patient: true})) {
		credit := result.Attempts["a.in"].Credit
		if credit <= previous {
			t.Errorf("candidate %d has %v, after %v", i, credit, previous)
		}
		previous = credit
	}
	if previous != 1 {
		t.Errorf("a pass has %v", previous)
	}
}
