package testrun

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/internal/runner"
	"darn/analysis/syntax"
)

// role says what is written into a file.
type role uint8

const (
	programFile  role = iota // probes
	surveyedFile             // probes, and a mark where a process starts
	testFile                 // only marks
)

// numbering gives out the numbers of probes and of tests, across files.
type numbering struct {
	probes int
	tests  []marked // each has its index, plus 1, for its number
}

// marked is a function that starts a passage.
type marked struct {
	part runner.Part
	name string
	file *syntax.File
	span analysis.Span
}

// probedKinds are the kinds of node that get a probe.
var probedKinds = strings.Fields(`statement declaration if for each while do return break continue throw try
	switch_statement switch_expression goto_statement with_statement assert_statement delete_statement match_statement
	synchronized_statement`)

// probed returns a file with a probe before each statement, and for each code line the probe that stands for it, or -1.
func (nums *numbering) probed(
	file *syntax.File, probes *runner.Probes, record string, as role,
) (text string, owners []int, err error) {
	root, err := file.Tree()
	if err != nil {
		return "", nil, err
	}
	owners = slices.Repeat([]int{-1}, len(file.Code))
	var edits analysis.Edits
	insert := func(at int, text string) {
		edits = append(edits, analysis.Edit{Span: analysis.Span{Start: at, End: at}, Text: text})
	}
	begun := map[*syntax.Node]bool{}
	for n := range root.All(probedKinds...) {
		line, function := n.Line(), n.Within("function")
		before := file.Text[file.Lines.Span(line).Start:n.Start]
		opensLine := strings.TrimSpace(strings.TrimPrefix(before, analysis.ByteOrderMark)) == ""
		place := placingOf(n, file.Language.Offside, opensLine)
		if place == nowhere || probes.Skips != nil && function != nil && probes.Skips(function) {
			continue
		}
		var calls []string
		if function != nil && !begun[function] && as != programFile {
			begun[function] = true
			calls = nums.mark(function, file, probes, as)
		}
		if as != testFile {
			calls = append(calls, fmt.Sprintf(probes.Call, nums.probes))
			first := file.CodeFrom(line)
			if !opensLine { // the line also holds something that runs without this
				first++
			}
			for i := first; i < len(file.Code) && file.Code[i].Span().Start < n.End; i++ {
				owners[i] = nums.probes
			}
			nums.probes++
		}
		for _, call := range calls {
			switch place {
			case above:
				insert(n.Start, call+"\n"+file.Lines.Indent(line))
			case joinedOn:
				insert(n.Start, call+"; ")
			case ahead:
				insert(n.Start, call)
			case inBraces:
				insert(n.Start, "{"+call)
				insert(n.End, "}")
			}
		}
	}
	if len(edits) == 0 {
		return file.Text, owners, nil
	}
	slices.SortStableFunc(edits, func(a, b analysis.Edit) int { return a.Start - b.Start })
	text = strings.TrimPrefix(edits.Apply(file.Text), analysis.ByteOrderMark)
	return probes.Wrap(text, record), owners, nil
}

// mark returns the statement, if any, with which a function starts a passage.
func (nums *numbering) mark(function *syntax.Node, file *syntax.File, probes *runner.Probes, as role) []string {
	if probes.Mark == nil || function.Within("function") != nil {
		return nil
	}
	part, call := probes.Mark(function)
	if part == runner.NoPart || part != runner.Entry && as != testFile {
		return nil
	}
	nums.tests = append(nums.tests, marked{part, function.Name(), file, function.Span})
	return []string{fmt.Sprintf(call, len(nums.tests))}
}

// placing is where a statement's probe goes.
type placing uint8

const (
	nowhere  placing = iota
	above            // on a line of its own
	joinedOn         // on the line of the header that the statement follows
	ahead            // in the same list of statements
	inBraces         // with the statement, which stood alone
)

func placingOf(n *syntax.Node, isOffside, opensLine bool) placing {
	isDocstring := n.Is("statement") && n.Item(0).Is("string")
	isLoop := n.Is("for", "each", "while", "do")
	isListed := n.Parent.Is("block", "case_statement", "switch_block_statement_group") ||
		n.Parent.Is("labeled_statement") && !isLoop && !n.Is("switch_expression") ||
		strings.HasPrefix(n.Parent.Kind, "preproc_") && n.Within("function") != nil
	// What has no semicolon is a macro, which may be the head of a loop.
	previous := n.Sibling(-1)
	followsMacro := previous.Is("statement") && !strings.HasSuffix(previous.Text(), ";")
	switch {
	case isOffside && n.Parent.Is("block", "module") && opensLine && !isDocstring:
		return above
	case isOffside && n.Parent.Is("block") && previous == nil && !isDocstring:
		return joinedOn
	case isOffside || followsMacro || n.Parent.Is("lambda") || n.Within("ERROR") != nil:
		return nowhere
	case isListed:
		return ahead
	case n.Field == "body" || n.Field == "consequence" || n.Field == "alternative" || n.Parent.Is("else"):
		return inBraces
	}
	return nowhere
}
