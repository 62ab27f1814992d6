package c

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/internal/probe"
	"darn/analysis/syntax"
)

// instrumenter writes the probes of lines into one file, and has a watcher write those of values.
type instrumenter struct {
	plan    *probe.Plan
	path    string
	file    *syntax.File
	watcher Watcher
	// linesOnly leaves out the probes of values, for a program whose macros they would break.
	linesOnly bool
}

func (in instrumenter) text() (string, error) {
	root, err := in.file.Tree()
	if err != nil {
		return "", err
	}
	before := strings.TrimPrefix(in.file.Text[:root.Start], analysis.ByteOrderMark)
	return before + in.outsideFunctions(root) + in.file.Text[root.End:] + "\n", nil
}

// outsideFunctions leaves alone a function that the parser could not read whole, or that the compiler may run.
func (in instrumenter) outsideFunctions(n *syntax.Node) string {
	switch {
	case n.Is("function") && n.Has("ERROR"), isConstexpr(n):
		return n.Text()
	case n.Is("block") && n.Parent.Is("function", "lambda"):
		return in.body(n)
	}
	return probe.Rewrite(n, in.outsideFunctions)
}

func isConstexpr(n *syntax.Node) bool {
	return slices.ContainsFunc(n.Children, func(child *syntax.Node) bool {
		return child.Is("type_qualifier") && strings.HasPrefix(child.Text(), "const") && child.Text() != "const"
	})
}

func (in instrumenter) body(n *syntax.Node) string {
	return "{DARN_FUNCTION " + in.block(n) + "}"
}

// block gives the closing brace a site if there are objects to destroy, since that is where their destructors run.
func (in instrumenter) block(n *syntax.Node) string {
	text := probe.Rewrite(n, in.statement)
	makesObject := func(child *syntax.Node) bool {
		return child.Is("declaration") && in.watcher.MayDestroy(child)
	}
	if !slices.ContainsFunc(n.Children, makesObject) || !strings.HasSuffix(text, "}") {
		return text
	}
	site := in.plan.AddSite(in.path, n)
	in.plan.Sites[site].Line = in.file.Lines.At(n.End - 1)
	return fmt.Sprintf("%sDARN_AT(%d);}", strings.TrimSuffix(text, "}"), site)
}

func (in instrumenter) statement(n *syntax.Node) string {
	switch {
	case n.Is("for", "while", "do"):
		return in.loop(n)
	case n.Is("each"):
		return in.each(n)
	case n.Is("if") && n.Tokens()[1].Text == "constexpr":
		return probe.Rewrite(n, in.statement)
	case n.Is("if", "switch_statement"):
		return in.branch(n)
	case n.Is("statement", "return", "throw"):
		site, arrival := in.arrive(n)
		return "{" + arrival + ";" + in.expression(site, n) + "}"
	case n.Is("declaration") && !hasWord(n, "static", "extern") && !isConstexpr(n):
		site, arrival := in.arrive(n)
		return arrival + ";" + in.expression(site, n)
	case n.Is("block"):
		return in.block(n)
	case n.Is("else", "case_statement", "labeled_statement", "try", "catch_clause"),
		strings.HasPrefix(n.Kind, "preproc_"):
		return probe.Rewrite(n, in.statement)
	}
	return n.Text()
}

func hasWord(n *syntax.Node, words ...string) bool {
	return slices.ContainsFunc(n.Tokens(), func(t syntax.Token) bool { return slices.Contains(words, t.Text) })
}

func (in instrumenter) branch(n *syntax.Node) string {
	site, arrival := in.arrive(n.Get("condition"))
	return "{" + arrival + ";" + probe.Rewrite(n, func(child *syntax.Node) string {
		if child.Field == "condition" {
			return in.expression(site, child)
		}
		return in.statement(child)
	}) + "}"
}

// loop gives each clause of the header a site. That of the condition stands for the loop.
func (in instrumenter) loop(n *syntax.Node) string {
	var loop int
	var test string
	if condition := n.Get("condition"); condition != nil {
		loop, test = in.arrive(condition)
	} else {
		loop = in.plan.AddSite(in.path, n)
	}
	entry := fmt.Sprintf("darn_begin_loop(%d);", loop)
	text := probe.Rewrite(n, func(child *syntax.Node) string {
		switch child.Field {
		case "condition":
			if child.Has("declaration") && !child.Has("lambda") {
				return child.Text()
			}
			return "(" + test + "," + in.expression(loop, child) + ")"
		case "body":
			return fmt.Sprintf("{darn_turn(%d);%s}", loop, in.statement(child))
		}
		site, arrival := in.arrive(child)
		if child.Field == "init" {
			entry += arrival + ";"
			return in.expression(site, child)
		}
		return arrival + "," + in.expression(site, child)
	})
	return "{" + entry + text + "}"
}

// each comes back to its header's site after each turn, when the loop steps on to the next item.
func (in instrumenter) each(n *syntax.Node) string {
	loop, arrival := in.arrive(n.Get("right"))
	text := probe.Rewrite(n, func(child *syntax.Node) string {
		switch child.Field {
		case "right":
			return in.expression(loop, child)
		case "body":
			return fmt.Sprintf("{darn_turn(%d);%s DARN_AT(%[1]d);}", loop, in.statement(child))
		}
		return child.Text()
	})
	return fmt.Sprintf("{darn_begin_loop(%d);%s;%s}", loop, arrival, text)
}

// arrive lists a site. It returns an expression that says that the site is reached, and notes its variables.
func (in instrumenter) arrive(n *syntax.Node) (site int, arrival string) {
	site = in.plan.AddSite(in.path, n)
	in.plan.Sites[site].Callee = in.libraryCall(n)
	arrival = fmt.Sprintf("DARN_AT(%d)", site)
	if in.linesOnly {
		return site, arrival
	}
	return site, arrival + in.watcher.Notes(site, n)
}

func (in instrumenter) libraryCall(n *syntax.Node) string {
	for call := range n.All("call") {
		isOwn := slices.ContainsFunc(in.file.Symbols, func(s syntax.Symbol) bool { return s.Name == call.Name() })
		if !isOwn && !call.Get("function").Is("member") {
			return call.Name()
		}
	}
	return ""
}

// unwatched are the kinds of node that are never worked out as the program runs, or that hold statements.
var unwatched = strings.Fields(`sizeof_expression array_declarator string block enum_specifier
	template_argument_list decltype field_declaration_list lambda_capture_specifier`)

// expression watches each operation that can fail.
func (in instrumenter) expression(site int, n *syntax.Node) string {
	if n.Is("lambda") {
		return in.outsideFunctions(n)
	}
	if n.Is(unwatched...) {
		return n.Text()
	}
	text := probe.Rewrite(n, func(child *syntax.Node) string { return in.expression(site, child) })
	if in.linesOnly {
		return text
	}
	return in.watcher.Wrap(site, n, text)
}
