package c

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/internal/probe"
	"darn/analysis/syntax"
)

// instrumenter writes the probes of helpers/probe.h into one file.
type instrumenter struct {
	plan *probe.Plan
	path string
	file *syntax.File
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

// outsideFunctions leaves alone a function that the parser could not read whole.
func (in instrumenter) outsideFunctions(n *syntax.Node) string {
	switch {
	case n.Is("function") && n.Has("ERROR"):
		return n.Text()
	case n.Is("block") && n.Parent.Is("function"):
		return "{DARN_FUNCTION " + probe.Rewrite(n, in.statement) + "}"
	}
	return probe.Rewrite(n, in.outsideFunctions)
}

func (in instrumenter) statement(n *syntax.Node) string {
	switch {
	case n.Is("for", "while", "do"):
		return in.loop(n)
	case n.Is("if", "switch_statement"):
		return in.branch(n)
	case n.Is("statement", "return"):
		site, arrival := in.arrive(n)
		return "{" + arrival + ";" + in.expression(site, n) + "}"
	case n.Is("declaration") && !hasWord(n, "static", "extern"):
		site, arrival := in.arrive(n)
		return arrival + ";" + in.expression(site, n)
	case n.Is("block", "else", "case_statement", "labeled_statement") || strings.HasPrefix(n.Kind, "preproc_"):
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

// arrive lists a site. It returns an expression that says that the site is reached, and notes its variables.
func (in instrumenter) arrive(n *syntax.Node) (site int, arrival string) {
	site = in.plan.AddSite(in.path, n)
	in.plan.Sites[site].Callee = in.libraryCall(n)
	arrival = fmt.Sprintf("DARN_AT(%d)", site)
	if in.linesOnly {
		return site, arrival
	}
	visible := in.file.Visible(analysis.Span{Start: n.Start, End: n.Start})
	noted := map[string]bool{}
	for name := range n.All("name") {
		symbol, declared := visible[name.Text()]
		isVariable := declared && symbol.Role == syntax.Variable && symbol.Defined && symbol.At < n.Start
		isOnlyWritten := name.Field == "declarator" || name.Field == "left" && name.Parent.Does("=")
		if isVariable && !isOnlyWritten && !noted[name.Text()] {
			noted[name.Text()] = true
			arrival += fmt.Sprintf(",DARN_NOTE(%d,%s)", in.plan.AddWatch(site, name, probe.Plain), name.Text())
		}
	}
	return site, arrival
}

func (in instrumenter) libraryCall(n *syntax.Node) string {
	for call := range n.All("call") {
		isOwn := slices.ContainsFunc(in.file.Symbols, func(s syntax.Symbol) bool { return s.Name == call.Name() })
		if !isOwn {
			return call.Name()
		}
	}
	return ""
}

// expression watches each operation that can fail.
func (in instrumenter) expression(site int, n *syntax.Node) string {
	if in.linesOnly || n.Is("sizeof_expression", "array_declarator", "string", "block", "enum_specifier") {
		return n.Text()
	}
	text := probe.Rewrite(n, func(child *syntax.Node) string { return in.expression(site, child) })
	parent := n.Parent
	switch {
	case n.Field == "index" && parent.Is("index") && isPure(parent.Get("object")):
		sequence := in.plan.AddWatch(site, parent.Get("object"), probe.Dereferenced)
		in.plan.AddIndex(site, n, sequence)
		return fmt.Sprintf("DARN_INDEX(%d,(%s),(%s),%d)", sequence, parent.Get("object").Text(), text, reaches(parent))
	case n.Field == "right" && parent.Does("/", "%", "/=", "%=") && !n.Is("number"):
		watch := in.plan.AddWatch(site, n, probe.Divisor)
		return fmt.Sprintf("DARN_DIVISOR(%d,(%s),(%s))", watch, parent.Get("left").Text(), text)
	case in.isFollowed(n):
		return fmt.Sprintf("DARN_POINTER(%d,(%s))", in.plan.AddWatch(site, n, probe.Dereferenced), text)
	case n.Is("call") && itemsRead(n) > 0:
		isChecked := !parent.Is("statement")
		return fmt.Sprintf("darn_scanned(%d,%d,%d,%s)", site, itemsRead(n), asInt(isChecked), text)
	}
	return text
}

func isPure(n *syntax.Node) bool {
	return !n.Has("call", "assign", "update", "compound_literal_expression")
}

// isFollowed reports whether a value is a pointer that "*" or "->" follows.
func (in instrumenter) isFollowed(n *syntax.Node) bool {
	if n.Parent.Is("unary") {
		return n.Parent.Does("*")
	}
	return n.Field == "object" && n.Parent.Is("member") && in.file.Tokens[in.file.TokenFrom(n.End)].Text == "->"
}

// reaches is 1 if an indexing reads or writes its item, and 0 if it may only make an address.
func reaches(indexing *syntax.Node) int {
	outer := indexing.Outer()
	isAddress := outer.Is("unary") && outer.Does("&")
	return asInt(!isAddress || outer.Within("call").Name() == "scanf")
}

func asInt(flag bool) int {
	if flag {
		return 1
	}
	return 0
}

var conversion = regexp.MustCompile(`%(?:%|\*|\d*[hlLzjt]*[a-mo-zA-Z\[])`)

// itemsRead returns the least that a call of scanf or getchar gives when it works, and 0 for any other call.
func itemsRead(call *syntax.Node) (items int) {
	format := call.Get("arguments").Item(0)
	if call.Name() == "getchar" {
		return 1
	}
	if call.Name() != "scanf" || !format.Is("string") {
		return 0
	}
	for _, found := range conversion.FindAllString(format.Text(), -1) {
		if found != "%%" && found != "%*" {
			items++
		}
	}
	return items
}
