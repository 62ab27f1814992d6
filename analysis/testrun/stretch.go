package testrun

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/internal/runner"
	"darn/analysis/syntax"
)

// stretch is a part of a program that a shared build repeats for one candidate: a block with its braces, or
// statements that follow each other and declare nothing.
type stretch struct {
	analysis.Span
	isBlock bool
}

func (s stretch) holds(e analysis.Edit) bool { return s.Start <= e.Start && e.End <= s.End }

// edited returns the stretch's text, with those of the edits made that fall in it.
func (s stretch) edited(text string, edits analysis.Edits) string {
	var own analysis.Edits
	for _, e := range edits {
		if s.holds(e) {
			e.Start -= s.Start
			e.End -= s.Start
			own = append(own, e)
		}
	}
	return own.Apply(text[s.Start:s.End])
}

// bodies returns the outermost functions' bodies that can be repeated.
func bodies(file *syntax.File, chooser *runner.Chooser) (found []*syntax.Node, err error) {
	root, err := file.Tree()
	for function := range root.All("function") {
		body := function.Get("body")
		if body != nil && function.Within("function") == nil && !body.Has(chooser.Uncopyable...) {
			found = append(found, body)
		}
	}
	return found, err
}

func surrounds(block *syntax.Node, e analysis.Edit) bool {
	return block.Start < e.Start && e.End < block.End
}

// stretchesOf returns the stretches that hold a candidate's edits, in order. If an edit is outside every function's
// body, there are none.
func (s *Suite) stretchesOf(edits analysis.Edits) (stretches []stretch) {
	for len(edits) > 0 {
		i := slices.IndexFunc(s.bodies, func(body *syntax.Node) bool { return surrounds(body, edits[0]) })
		if i < 0 {
			return nil
		}
		count := 1
		for count < len(edits) && surrounds(s.bodies[i], edits[count]) {
			count++
		}
		stretches = append(stretches, s.stretchesIn(s.bodies[i], edits[:count])...)
		edits = edits[count:]
	}
	return stretches
}

// stretchesIn returns the least stretches of one body that can stand for edits, since the compiler's time goes by
// their length.
func (s *Suite) stretchesIn(body *syntax.Node, edits analysis.Edits) (stretches []stretch) {
	whole := []stretch{{body.Span, true}}
	if !s.runner.Chooser.HasGoto {
		return whole
	}
	for _, e := range edits {
		block := innermostBlock(body, e)
		run, ok := statementsAround(block, e)
		if !ok || mayDeclare(s.file.Language.Lex(run.edited(s.file.Text, edits))) {
			run = stretch{block.Span, true}
		}
		stretches = joined(stretches, run)
	}
	for _, part := range stretches {
		if !isBalanced(s.file.Language.Lex(part.edited(s.file.Text, edits))) {
			return whole
		}
	}
	return stretches
}

// innermostBlock passes over a switch's block, whose labels cannot be repeated apart from it.
func innermostBlock(body *syntax.Node, e analysis.Edit) *syntax.Node {
	block := body
	for n := body; n != nil; {
		if n.Is("block") && !n.Parent.Is("switch_statement") {
			block = n
		}
		i := slices.IndexFunc(n.Children, func(child *syntax.Node) bool { return surrounds(child, e) })
		if i < 0 {
			break
		}
		n = n.Children[i]
	}
	return block
}

// skippable are the kinds of statement that a "goto" may pass.
var skippable = strings.Fields("statement block if for each while do return break continue switch_statement goto_statement")

// statementsAround returns a block's statements from the last that starts before an edit to the first that ends after
// it. An edit at a statement's edge may join it to its neighbour, as a new "else" does.
func statementsAround(block *syntax.Node, e analysis.Edit) (run stretch, ok bool) {
	run.Span = analysis.Span{Start: block.Start + 1, End: block.End - 1}
	for _, child := range block.Children {
		if child.Start < e.Start {
			run.Start = child.Start
		}
		if child.End > e.End {
			run.End = child.End
			break
		}
	}
	for _, child := range block.Children {
		if run.Start < child.End && child.Start < run.End && !child.Is(skippable...) {
			return run, false
		}
	}
	return run, len(block.Children) > 0
}

// mayDeclare reports whether one of some statements might be a declaration that later ones would need.
func mayDeclare(tokens []syntax.Token) bool {
	control := strings.Fields("if else for while do switch return break continue goto")
	depth := 0
	for i, t := range tokens {
		opens := depth == 0 && (i == 0 || tokens[i-1].Text == ";" || tokens[i-1].Text == "}")
		isTypeWord := t.Kind == syntax.Keyword && !slices.Contains(control, t.Text)
		if opens && (isTypeWord || startsWithTypeName(tokens[i:])) {
			return true
		}
		depth += nesting[t.Text]
	}
	return false
}

// startsWithTypeName judges a name, after any namespace, by the token that follows it.
func startsWithTypeName(tokens []syntax.Token) bool {
	for len(tokens) > 2 && tokens[1].Text == "::" {
		tokens = tokens[2:]
	}
	return len(tokens) > 1 && tokens[0].Kind == syntax.Name &&
		(tokens[1].Kind == syntax.Name || slices.Contains([]string{"*", "&", "<"}, tokens[1].Text))
}

var nesting = map[string]int{"(": 1, "{": 1, ")": -1, "}": -1}

func isBalanced(tokens []syntax.Token) bool {
	depth := 0
	for _, t := range tokens {
		depth += nesting[t.Text]
		if depth < 0 {
			return false
		}
	}
	return depth == 0
}

// joined adds a stretch after others, and makes one of any that it meets.
func joined(stretches []stretch, next stretch) []stretch {
	for len(stretches) > 0 && stretches[len(stretches)-1].End >= next.Start {
		last := stretches[len(stretches)-1]
		stretches = stretches[:len(stretches)-1]
		both := analysis.Span{Start: min(last.Start, next.Start), End: max(last.End, next.End)}
		isBlock := last.isBlock && last.Span == both || next.isBlock && next.Span == both
		next = stretch{both, isBlock}
	}
	return append(stretches, next)
}
