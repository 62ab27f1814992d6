package output

import (
	"fmt"
	"io"
	"path/filepath"

	"darn/analysis"
	"darn/engines"
)

// maxCalls is how many of the calls that led to a crash are shown as text.
const maxCalls = 4

// writeCrash writes the line at which a run failed, with its values, and then the calls that led there.
func (r *Report) writeCrash(out io.Writer, lines analysis.Lines, f engines.Finding) {
	calls := f.Trace.Calls
	switch {
	case len(calls) == 0:
		fmt.Fprintf(out, "%s: runtime error: %s\n", Printable(r.Path), Printable(f.Message))
	case calls[0].File == "":
		at := r.Locate(lines, f.Span.Start)
		fmt.Fprintf(out, "%s:%d:%d: runtime error: %s\n", Printable(r.Path), at.Line, at.Column, Printable(f.Message))
	default:
		sibling := filepath.Join(filepath.Dir(r.Path), calls[0].File)
		fmt.Fprintf(out, "%s:%d: runtime error: %s\n", Printable(sibling), calls[0].Line, Printable(f.Message))
	}
	if len(calls) > 0 {
		fmt.Fprintf(out, "%5d | %s\n", calls[0].Line, Printable(Head(calls[0].Code)))
	}
	for _, v := range f.Trace.Values {
		note := ""
		if v.Changing {
			note = " (keeps changing)"
		}
		fmt.Fprintf(out, "      |   %s is %s%s\n", Printable(Head(v.Name)), Printable(v.Text), note)
	}
	writeCalls(out, calls)
}

func writeCalls(out io.Writer, calls []engines.Call) {
	for i, call := range calls {
		isLeftOut := i >= maxCalls && i < len(calls)-1
		if isLeftOut {
			if i == maxCalls {
				fmt.Fprintln(out, "      | ...")
			}
			continue
		}
		if i > 0 {
			how := calls[i-1].Function + " was called"
			if calls[i-1].Function == "" {
				how = "that was reached"
			}
			fmt.Fprintln(out, "      |", Printable(how+" from "+call.Place()+": "+Head(call.Code)))
		}
		if call.Repeats > 0 {
			fmt.Fprintf(out, "      | %s had called itself %s from %s\n",
				Printable(call.Function), times(call.Repeats), Printable(call.Place()))
		}
	}
}

func times(n int) string {
	if n == 1 {
		return "once"
	}
	return fmt.Sprint(n, " times")
}
