package c

import (
	"fmt"
	"regexp"
	"slices"

	"darn/analysis"
	"darn/analysis/internal/probe"
	"darn/analysis/syntax"
)

// Watcher writes the probes of one file's values, and lists them in the plan.
type Watcher interface {
	// Notes returns the probes of the variables that a site uses, each after a comma.
	Notes(site int, n *syntax.Node) string
	// Wrap returns an expression with any probe that it needs. The text has the probes of its parts.
	Wrap(site int, n *syntax.Node, text string) string
	// MayDestroy reports whether the program's own code may run when a declaration's variables end.
	MayDestroy(declaration *syntax.Node) bool
}

// NewWatcher returns C's watcher, whose probes are the macros of helpers/macros.h.
func NewWatcher(plan *probe.Plan, file *syntax.File, _ []*syntax.File) Watcher {
	return watcher{plan, file}
}

type watcher struct {
	plan *probe.Plan
	file *syntax.File
}

func (watcher) MayDestroy(*syntax.Node) bool { return false }

func (w watcher) Notes(site int, n *syntax.Node) (notes string) {
	visible := w.file.Visible(analysis.Span{Start: n.Start, End: n.Start})
	for _, name := range NamesRead(n) {
		symbol, declared := visible[name.Text()]
		if declared && symbol.Role == syntax.Variable && symbol.Defined && symbol.At < n.Start {
			notes += fmt.Sprintf(",DARN_NOTE(%d,%s)", w.plan.AddWatch(site, name, probe.Plain), name.Text())
		}
	}
	return notes
}

// NamesRead returns the first mention of each name that some code does not only write to.
func NamesRead(n *syntax.Node) (names []*syntax.Node) {
	for name := range n.All("name") {
		isOnlyWritten := name.Field == "declarator" || name.Field == "left" && name.Parent.Does("=")
		if !isOnlyWritten && !slices.ContainsFunc(names, name.Same) {
			names = append(names, name)
		}
	}
	return names
}

func (w watcher) Wrap(site int, n *syntax.Node, text string) string {
	parent := n.Parent
	switch {
	case n.Field == "index" && parent.Is("index") && isPure(parent.Get("object")):
		sequence := w.plan.AddWatch(site, parent.Get("object"), probe.Dereferenced)
		w.plan.AddIndex(site, n, sequence)
		return fmt.Sprintf("DARN_INDEX(%d,(%s),(%s),%d)", sequence, parent.Get("object").Text(), text, Reaches(parent))
	case n.Field == "right" && parent.Does("/", "%", "/=", "%=") && !n.Is("number"):
		watch := w.plan.AddWatch(site, n, probe.Divisor)
		return fmt.Sprintf("DARN_DIVISOR(%d,(%s),(%s))", watch, parent.Get("left").Text(), text)
	case IsFollowed(w.file, n):
		return fmt.Sprintf("DARN_POINTER(%d,(%s))", w.plan.AddWatch(site, n, probe.Dereferenced), text)
	case n.Is("call") && itemsRead(n) > 0:
		isChecked := !parent.Is("statement")
		return fmt.Sprintf("darn_scanned(%d,%d,%d,%s)", site, itemsRead(n), asInt(isChecked), text)
	}
	return text
}

func isPure(n *syntax.Node) bool {
	return !n.Has("call", "assign", "update", "compound_literal_expression")
}

// IsFollowed reports whether a value is a pointer that "*" or "->" follows.
func IsFollowed(file *syntax.File, n *syntax.Node) bool {
	if n.Parent.Is("unary") {
		return n.Parent.Does("*")
	}
	return n.Field == "object" && n.Parent.Is("member") && file.Tokens[file.TokenFrom(n.End)].Text == "->"
}

// Reaches is 1 if an indexing reads or writes its item, and 0 if it may only make an address.
func Reaches(indexing *syntax.Node) int {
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
