package lsp

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/engines"
)

// callsShown bounds the calls that a diagnostic lists.
const callsShown = 3

// crash is a runtime finding that is on show until its line is edited.
type crash struct {
	engines.Finding
	// cures holds the patched texts that a search ran without the crash. Their patches may be on other lines.
	cures []string
}

// carried returns the crashes of one text whose lines are still in another, at their places there.
func carried(crashes []crash, from, to string) (kept []crash) {
	if len(crashes) == 0 {
		return nil
	}
	before := analysis.NewLines(from)
	after := analysis.NewLines(to)
	hunks := analysis.Diff(textsOf(before), textsOf(after))
	for _, c := range crashes {
		old := before.At(c.Span.Start)
		line, isIntact := lineAfter(hunks, old)
		if !isIntact || slices.Contains(c.cures, to) {
			continue
		}
		shift := after.Span(line).End - before.Span(old).End // from the end, as only one may have a byte-order mark
		c.Span.Start = max(c.Span.Start+shift, after.Span(line).Start)
		c.Span.End = min(max(c.Span.End+shift, c.Span.Start), after.Span(line).End)
		c.Span.Start = min(c.Span.Start, c.Span.End)
		trace := *c.Trace
		trace.Calls = slices.Clone(trace.Calls)
		for i, call := range trace.Calls {
			if call.File == "" {
				number, _ := lineAfter(hunks, call.Line-1)
				trace.Calls[i].Line = number + 1
			}
		}
		c.Trace = &trace
		kept = append(kept, c)
	}
	return kept
}

// textsOf returns each line without what a file and an editor's buffer may differ in.
func textsOf(lines analysis.Lines) []string {
	texts := make([]string, lines.Count())
	for i := range texts {
		texts[i] = strings.TrimPrefix(lines.Text(i), analysis.ByteOrderMark)
	}
	return texts
}

// lineAfter returns a line's number after some changes, and whether they left it alone.
func lineAfter(hunks []analysis.Hunk, line int) (number int, isIntact bool) {
	number = line
	for _, h := range hunks {
		if line < h.Old.Start {
			break
		}
		if line < h.Old.End {
			return h.New.Start, false
		}
		number = line + h.New.End - h.Old.End
	}
	return number, true
}

// crashesOf returns the runtime findings among some findings.
func crashesOf(findings []engines.Finding) (crashes []crash) {
	for _, f := range findings {
		if f.Kind == engines.Runtime {
			crashes = append(crashes, crash{Finding: f})
		}
	}
	return crashes
}

// showCrashes shows the crashes of a text, which the document may have moved on from. They take the place of any on the
// same line, and of those that outdated picks.
func (s *server) showCrashes(d *snapshot, text string, crashes []crash, outdated func(crash) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	d = s.documents[d.key]
	if d == nil {
		return
	}
	crashes = carried(crashes, text, d.Text)
	if len(crashes)+len(d.display.crashes) == 0 {
		return
	}
	for _, old := range d.display.crashes {
		isReplaced := slices.ContainsFunc(crashes, func(c crash) bool { return c.Span.Touches(old.Span) })
		if !isReplaced && !outdated(old) {
			crashes = append(crashes, old)
		}
	}
	d.display.crashes = crashes
	s.publish(d, d.display.findings)
}

// crashLines words a runtime finding: the reason, the values, the calls, and last what the runtime said.
func crashLines(f engines.Finding) []string {
	lines := []string{f.Explanation}
	for _, v := range f.Trace.Values {
		line := v.Name + " is " + v.Text
		if v.Changing {
			line += " (keeps changing)"
		}
		lines = append(lines, line)
	}
	calls := f.Trace.Calls
	for i := 1; i < min(len(calls), callsShown+1); i++ {
		if callee := calls[i-1].Function; callee != "" {
			lines = append(lines, fmt.Sprintf("%s was called from %s", callee, calls[i].Place()))
		}
	}
	if f.Trace.Test != "" {
		return append(lines, fmt.Sprintf("With the test '%s': %s", f.Trace.Test, f.Message))
	}
	return append(lines, "In the last run: "+f.Message)
}
