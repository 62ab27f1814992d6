//go:build unix

package testrun

import (
	"strings"
	"testing"

	"darn/analysis/execution"
)

// In an ordinary build, each of these meets what an earlier call left on the stack. The sanitizers lay the stack out
// in another way, and there the unset variable may be harmless.
func TestACrashThatTheSanitizersHideGetsItsLine(t *testing.T) {
	const program = `#include <stdio.h>
int total, marks[4];
void earlier(void) {
#ifdef __SANITIZE_ADDRESS__
	long left = HARMLESS;
#else
	long left = 0x7000000070000000;
#endif
}
void later(void) {
	DECLARE;
	USE;
}
int main(void) {
	earlier();
	later();
	puts("done");
}
`
	for name, c := range map[string][]string{
		"pointer": {"HARMLESS", "(long)&total", "DECLARE", "int *p", "USE", "*p = 1"},
		"index":   {"HARMLESS", "0", "DECLARE", "int i", "USE", "marks[i] = 1"},
	} {
		text := strings.NewReplacer(c...).Replace(program)
		s := open(t, "main.c", text, "", map[string]string{"a.in": "", "a.out": "done"})
		traced := must(s.buildTraced(t.Context(), text))
		defer traced.Close()
		if found := must(traced.Replay(t.Context(), execution.Input{}, crashWithin)); found != nil {
			t.Fatalf("%s: the sanitizers do not hide it: %+v", name, found)
		}
		report := examine(t, s)[0]
		must(0, s.trace(t.Context(), traced, s.examples[0], &report))
		if found := report.Crash; found == nil || found.Calls[0].Line != 11 || found.Subject == nil {
			t.Errorf("%s: %s, and got %+v", name, report.Failure, found)
		}
	}
}
