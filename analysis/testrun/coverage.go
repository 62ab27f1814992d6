package testrun

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// Coverage comes from probes written into the source, so it needs no tool and works under any command.
// A probe appends its number to a file when it is first reached, which survives a crash or a hang.

const coverageRecord = "darn-coverage"

// recorders go before and after the program. %s is the file, in quotes.
var recorders = map[*syntax.Language]struct{ before, after, call string }{
	syntax.C: {"static void darn_hit(int);\n", `
#include <stdio.h>
static void darn_hit(int n) {
	static char seen[1 << 20];
	FILE *f = seen[n] ? 0 : fopen(%s, "a");
	seen[n] = 1;
	if (f) { fprintf(f, "%%d\n", n); fclose(f); }
}
`, "darn_hit(%d);"},
	syntax.Java: {"", `
class DarnCoverage {
	static final boolean[] seen = new boolean[1 << 20];
	static final java.util.Set<String> callers = new java.util.HashSet<>();
	static synchronized void hit(int n) {
		if (seen[n]) return;
		seen[n] = true;
		int known = callers.size();
		for (StackTraceElement e : new Throwable().getStackTrace()) callers.add(e.getClassName());
		try (java.io.Writer w = new java.io.FileWriter(%[1]s, true)) {
			w.write(n + "\n");
			if (callers.size() == known) return;
			java.util.Properties p = (java.util.Properties) System.getProperties().clone();
			p.put("darn.callers", " " + callers);
			p.put("darn.assertions", "" + DarnCoverage.class.desiredAssertionStatus());
			try (java.io.OutputStream o = new java.io.FileOutputStream(%[1]s + "` + jvmRecord + `")) { p.store(o, null); }
		} catch (java.io.IOException e) {}
	}
}
`, "DarnCoverage.hit(%d);"},
	syntax.Python: {`def darn_hit(n, seen=set(), open=open):
    if n not in seen:
        seen.add(n)
        with open(%s, "a") as f:
            f.write("%%d\n" %% n)
`, "", "darn_hit(%d)"},
}

// cover fills in each outcome's Covered, unless the program does not run with its probes.
func (s *Suite) cover(ctx context.Context, r *room, outcomes []TestReport) error {
	const name = coverageRecord
	text, owners, err := probed(s.file, filepath.Join(r.Temp.Name(), name))
	if err != nil {
		return err
	}
	if _, built, err := r.install(ctx, text); !built {
		return err
	}
	for i, e := range s.examples {
		if err := r.Temp.RemoveAll(name); err != nil {
			return err
		}
		if _, err := r.execute(ctx, e, min(s.limit(true), s.patience/2)); err != nil {
			return err
		}
		record, err := r.Temp.ReadFile(name)
		if err != nil {
			continue // no probe was reached
		}
		hits := map[int]bool{-1: true}
		for word := range strings.FieldsSeq(string(record)) {
			n, _ := strconv.Atoi(word)
			hits[n] = true
		}
		outcomes[i].Covered = map[int]bool{}
		for line, owner := range owners {
			outcomes[i].Covered[line] = hits[owner]
		}
	}
	return nil
}

// probed returns the program with a probe before each statement, and for each code line the probe that stands
// for it, or -1.
func probed(file *syntax.File, record string) (text string, owners []int, err error) {
	root, err := file.Tree()
	if err != nil {
		return "", nil, err
	}
	recorder, owners := recorders[file.Language], slices.Repeat([]int{-1}, len(file.Code))
	var edits analysis.Edits
	insert := func(at int, text string) {
		edits = append(edits, analysis.Edit{Span: analysis.Span{Start: at, End: at}, Text: text})
	}
	for n := range root.All("statement", "declaration", "if", "for", "each", "while", "do", "return", "break", "continue", "throw", "try") {
		line, probe := n.Line(), len(edits)
		call := fmt.Sprintf(recorder.call, probe)
		opensLine := strings.TrimSpace(strings.TrimPrefix(file.Text[file.Lines.Span(line).Start:n.Start], analysis.ByteOrderMark)) == ""
		switch {
		case file.Language.Offside && n.Parent.Is("block", "module") && opensLine && !n.Item(0).Is("string"):
			insert(n.Start, call+"\n"+file.Lines.Indent(line))
		case file.Language.Offside:
			continue
		case n.Parent.Is("block"):
			insert(n.Start, call)
		case n.Field == "body" || n.Field == "consequence" || n.Field == "alternative" || n.Parent.Is("else"):
			insert(n.Start, "{"+call)
			insert(n.End, "}")
		default:
			continue
		}
		first := file.CodeFrom(line)
		if !opensLine { // the line also holds something that runs without this
			first++
		}
		for i := first; i < len(file.Code) && file.Code[i].Span().Start < n.End; i++ {
			owners[i] = probe
		}
	}
	slices.SortStableFunc(edits, func(a, b analysis.Edit) int { return a.Start - b.Start })
	text = strings.TrimPrefix(edits.Apply(file.Text), analysis.ByteOrderMark)
	if file.Language.Offside {
		return fmt.Sprintf(recorder.before, strconv.Quote(record)) + text, owners, nil
	}
	return recorder.before + text + fmt.Sprintf(recorder.after, strconv.Quote(record)), owners, nil
}
