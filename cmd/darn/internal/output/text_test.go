package output

import (
	"strings"
	"testing"

	"darn/analysis"
	"darn/engines"
)

func TestADiffIsExactUnlessATerminalWouldObeyIt(t *testing.T) {
	const line = "a // \x1b[2J\r\n"
	r := Report{Command: Fix, Path: "a.c", Text: line, Candidates: []engines.Candidate{{
		Edits: analysis.Edits{{Span: analysis.Span{Start: 1, End: 1}, Text: ";"}},
	}}}
	for terminal, want := range map[bool]string{false: "\n-" + line, true: "\n-a // \ufffd[2J\n"} {
		var out strings.Builder
		if err := r.WriteText(&out, terminal); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("got %q, %v", out.String(), err)
		}
	}
}
