package java

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis/internal/probe"
	"darn/analysis/syntax"
)

// instrumenter writes the probes of DarnProbe.java into one file. It adds no line, so a stack trace still holds.
// A value is watched where it is used, since Java refuses to read a variable that may not have been set.
type instrumenter struct {
	plan *probe.Plan
	path string
	file *syntax.File
	// line is the one whose statements are watched. If it is negative, the loops are watched instead.
	line int
}

func (in instrumenter) text() (string, error) {
	root, err := in.file.Tree()
	if err != nil {
		return "", err
	}
	return in.file.Text[:root.Start] + in.render(root) + in.file.Text[root.End:], nil
}

func (in instrumenter) render(n *syntax.Node) string {
	switch {
	case in.line < 0 && n.Is("for", "each", "while", "do", "labeled_statement"):
		return in.loop(n)
	case in.line >= 0 && isSite(n) && n.Line() <= in.line && in.line <= in.file.Lines.At(n.End):
		return in.expression(in.plan.AddSite(in.path, n), n)
	}
	return probe.Rewrite(n, in.render)
}

// isSite reports whether a node is a statement with none inside it, or a clause of a header.
func isSite(n *syntax.Node) bool {
	isClause := slices.Contains([]string{"condition", "init", "update", "right"}, n.Field) &&
		n.Parent.Is("if", "for", "each", "while", "do", "switch_expression")
	isSimple := n.Is("statement", "declaration", "field_declaration", "return", "throw")
	return isClause || isSimple && !n.Has("block", "class_body", "switch_block")
}

// loop takes a loop with its labels, which must stay next to it.
func (in instrumenter) loop(labelled *syntax.Node) string {
	n := labelled
	for n.Is("labeled_statement") {
		n = n.Item(-1)
	}
	if !n.Is("for", "each", "while", "do") {
		return probe.Rewrite(labelled, in.render)
	}
	header := n
	if condition := n.Get("condition"); condition != nil {
		header = condition
	}
	site := in.plan.AddSite(in.path, header)
	turn := fmt.Sprintf("{darnprobe.DarnProbe.turn(%d);", site)
	text := probe.Rewrite(n, func(child *syntax.Node) string {
		switch child.Field {
		case "condition":
			return in.expression(site, child)
		case "body":
			return turn + in.render(child) + "}"
		}
		return child.Text()
	})
	if n.Get("body") == nil { // it is a lone ";"
		text = strings.TrimSuffix(text, ";") + turn + "}"
	}
	return fmt.Sprintf("{darnprobe.DarnProbe.begin(%d);%s%s}", site, in.file.Text[labelled.Start:n.Start], text)
}

// expression watches a site's variables and what can fail in it, numbered in the order in which Java works them out.
func (in instrumenter) expression(site int, root *syntax.Node) string {
	watches := map[*syntax.Node]int{}
	var render func(n *syntax.Node) string
	render = func(n *syntax.Node) string {
		if n.Is("lambda", "class_body", "method_reference", "switch_expression", "string") {
			return n.Text()
		}
		text := probe.Rewrite(n, render)
		role, isWatched := in.roleOf(n)
		if !isWatched {
			return text
		}
		if sequence, known := watches[sequenceOf(n)]; known {
			watches[n] = in.plan.AddIndex(site, n, sequence)
		} else {
			watches[n] = in.plan.AddWatch(site, n, role)
		}
		return fmt.Sprintf("darnprobe.DarnProbe.see(%d,%s)", watches[n], text)
	}
	return render(root)
}

// indexingMethods take an index first.
var indexingMethods = []string{"get", "set", "remove", "charAt", "setCharAt", "deleteCharAt"}

// sequenceOf returns what a value is an index into, or nil.
func sequenceOf(n *syntax.Node) *syntax.Node {
	if n.Field == "index" {
		return n.Parent.Children[0]
	}
	call := n.Parent.Outer()
	isFirstArgument := n.Parent.Is("argument_list") && n.Parent.Children[0] == n
	if isFirstArgument && call.Is("call") && slices.Contains(indexingMethods, call.Name()) {
		return call.Children[0]
	}
	return nil
}

func (in instrumenter) roleOf(n *syntax.Node) (role probe.Role, isWatched bool) {
	isWritten := n.Field == "left" && n.Parent.Is("assign") || n.Outer().Is("update")
	isParsed := n.Parent.Is("argument_list") && strings.HasPrefix(n.Parent.Outer().Name(), "parse")
	switch {
	case isWritten || n.Field == "name" || n.Field == "field" || n.Is("null", "this", "super"):
		return probe.Plain, false
	case n.Field == "object" || n.Field == "right" && n.Parent.Is("each"):
		return probe.Dereferenced, in.isValue(n)
	case n.Field == "right" && n.Parent.Does("/", "%", "/=", "%="):
		return probe.Divisor, true
	case sequenceOf(n) != nil || isParsed:
		return probe.Plain, true
	}
	return probe.Plain, n.Is("name", "member", "index") && in.isValue(n)
}

// isValue tells a variable, and what is reached from one, from the name of a class or a package.
func (in instrumenter) isValue(n *syntax.Node) bool {
	switch {
	case n.Is("name"):
		symbol, declared := in.file.Visible(n.Span)[n.Text()]
		return declared && symbol.Role == syntax.Variable
	case n.Is("member"):
		return in.isValue(n.Children[0])
	}
	return n.Is("this", "call", "index", "parentheses")
}
