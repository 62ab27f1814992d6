package testrun

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"darn/analysis"
	"darn/analysis/internal/runner"
	"darn/analysis/syntax"
)

// Coverage comes from probes written into the source, so it needs no tool and works under any command.
// A probe appends its number to a file when it is first reached, which survives a crash or a hang.

const coverageRecord = "darn-coverage"

// cover fills in each report's Covered, unless the program does not run with its probes.
func (s *Suite) cover(ctx context.Context, w *workspace, reports []TestReport) error {
	const name = coverageRecord
	if s.runner.Probes == nil {
		return nil
	}
	text, owners, err := probed(s.file, s.runner.Probes, w.tempPath(name))
	if err != nil {
		return err
	}
	if _, built, err := w.install(ctx, text); !built {
		return err
	}
	limit := s.limit(true)
	limit.Busy = min(limit.Busy, s.patience/2)
	for i, e := range s.examples {
		if !s.isCommand && s.isOverdue() {
			break
		}
		if err := w.Temp.RemoveAll(name); err != nil {
			return err
		}
		if _, err := w.execute(ctx, e, limit); err != nil {
			return err
		}
		record, err := w.Temp.ReadFile(name)
		if err != nil {
			continue // no probe was reached
		}
		hits := map[int]bool{-1: true}
		for word := range strings.FieldsSeq(string(record)) {
			n, _ := strconv.Atoi(word)
			hits[n] = true
		}
		reports[i].Covered = map[int]bool{}
		for line, owner := range owners {
			reports[i].Covered[line] = hits[owner]
		}
	}
	return nil
}

// probedKinds are the kinds of node that get a probe.
var probedKinds = strings.Fields("statement declaration if for each while do return break continue throw try")

// probed returns the program with a probe before each statement, and for each code line the probe that stands
// for it, or -1.
func probed(file *syntax.File, probes *runner.Probes, record string) (text string, owners []int, err error) {
	root, err := file.Tree()
	if err != nil {
		return "", nil, err
	}
	owners = slices.Repeat([]int{-1}, len(file.Code))
	var edits analysis.Edits
	insert := func(at int, text string) {
		edits = append(edits, analysis.Edit{Span: analysis.Span{Start: at, End: at}, Text: text})
	}
	for n := range root.All(probedKinds...) {
		line, probe := n.Line(), len(edits)
		call := fmt.Sprintf(probes.Call, probe)
		before := file.Text[file.Lines.Span(line).Start:n.Start]
		opensLine := strings.TrimSpace(strings.TrimPrefix(before, analysis.ByteOrderMark)) == ""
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
	return probes.Wrap(text, record), owners, nil
}
