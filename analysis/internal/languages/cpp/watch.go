package cpp

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis/internal/languages/c"
	"darn/analysis/internal/probe"
	"darn/analysis/syntax"
)

// watcher writes the probes of helpers/macros.h. It leaves to C's what is the same in C.
type watcher struct {
	c.Watcher
	plan *probe.Plan
	file *syntax.File
	// fields holds the data members of the whole program's classes, which may be declared in a header.
	fields        map[string]syntax.Symbol
	hasDestructor bool
}

func newWatcher(plan *probe.Plan, file *syntax.File, all []*syntax.File) c.Watcher {
	w := watcher{Watcher: c.NewWatcher(plan, file, all), plan: plan, file: file, fields: map[string]syntax.Symbol{}}
	for _, other := range all {
		for _, symbol := range other.Symbols {
			if symbol.Role == syntax.Member {
				w.fields[symbol.Owner+"."+symbol.Name] = symbol
			}
			w.hasDestructor = w.hasDestructor || strings.HasPrefix(symbol.Name, "~")
		}
	}
	return w
}

func (w watcher) MayDestroy(declaration *syntax.Node) bool {
	return w.hasDestructor && !declaration.Get("type").Is("primitive_type", "sized_type_specifier")
}

// variable returns what a bare name stands for, if that is a variable or a field.
func (w watcher) variable(name *syntax.Node) (syntax.Symbol, bool) {
	if !name.Is("name") || name.Parent.Is("qualified_identifier", "template_function") {
		return syntax.Symbol{}, false
	}
	if symbol, isVisible := w.file.Visible(name.Span)[name.Text()]; isVisible {
		return symbol, symbol.Role == syntax.Member || symbol.Role == syntax.Variable && symbol.Defined
	}
	for _, class := range w.file.ClassesAt(name.Span) {
		if field, isField := w.fields[class+"."+name.Text()]; isField {
			return field, true
		}
	}
	return syntax.Symbol{}, false
}

func (w watcher) Notes(site int, n *syntax.Node) (notes string) {
	w.plan.Sites[site].Throws = n.Is("throw")
	w.plan.Sites[site].Resized = resizedAround(n)
	if n.Item(0).Is("delete_expression") {
		w.plan.Sites[site].Callee = "delete"
	}
	if n.Within("lambda") != nil {
		w.plan.Sites[site].Function = "lambda"
	}
	names := c.NamesRead(n)
	if n.Is("throw") { // its reason is in the test that led to it
		names = append(c.NamesRead(n.Within("if").Get("condition")), names...)
	}
	for _, name := range names {
		symbol, isVariable := w.variable(name)
		isDeclared := symbol.Role == syntax.Member || symbol.At < n.Start
		if !isVariable || !isDeclared || name.Within("lambda") != n.Within("lambda") || isOnlyFilled(name) {
			continue
		}
		macro := "DARN_NOTE"
		if w.isBracketed(name) {
			macro = "DARN_NOTE_ARRAY"
		}
		notes += fmt.Sprintf(",%s(%d,%s)", macro, w.plan.AddWatch(site, name, probe.Plain), name.Text())
	}
	return notes
}

// isOnlyFilled reports whether a name is about to be read into, and so may hold anything.
func isOnlyFilled(name *syntax.Node) bool {
	return name.Field == "right" && name.Parent.Does(">>") && head(name.Parent).Name() == "cin"
}

// head returns the stream that a chain of reads starts from.
func head(chain *syntax.Node) *syntax.Node {
	for chain.Is("binary") && chain.Does(">>") {
		chain = chain.Get("left")
	}
	return chain
}

// isBracketed reports whether a variable, or a row of one, was declared with brackets.
func (w watcher) isBracketed(n *syntax.Node) bool {
	depth := 0
	for ; n.Is("index"); n = n.Get("object") {
		depth++
	}
	symbol, isVariable := w.variable(n)
	return isVariable && strings.HasSuffix(symbol.Written, strings.Repeat("[]", depth+1))
}

var (
	// takers are the methods that need their container to have an item.
	takers = strings.Fields("front back top pop pop_back pop_front")
	// lookers are those that change nothing.
	lookers  = strings.Fields("at front back top size length")
	resizers = strings.Fields("erase insert push_back emplace_back push_front pop_back pop_front clear resize remove")
)

func (w watcher) Wrap(site int, n *syntax.Node, text string) string {
	parent := n.Parent
	call := parent.Parent
	switch {
	case n.Is("initializer_list", "this"):
		return text
	case n.Field == "index" && parent.Is("index"):
		return w.index(site, parent.Get("object"), n, text, c.Reaches(parent))
	case parent.Is("argument_list") && len(parent.Children) == 1 && call.Name() == "at":
		// The program may mean to catch what "at" throws, so the probe must not end it.
		return w.index(site, w.receiver(call), n, text, 0)
	case n == w.receiver(call) && slices.Contains(takers, call.Name()) && isPure(n):
		watch := w.plan.AddWatch(site, n, probe.Taken)
		w.plan.Watches[watch].Method = call.Name()
		return fmt.Sprintf("DARN_POINTER(%d,(%s))", watch, text)
	case c.IsFollowed(w.file, n) && w.isBracketed(n):
		return text
	case isRead(n):
		isChecked := 1
		if parent.Is("statement") {
			isChecked = 0
		}
		return fmt.Sprintf("DARN_READ(%d,%d,(%s))", site, isChecked, text)
	}
	return w.Watcher.Wrap(site, n, text)
}

func (w watcher) index(site int, sequence, index *syntax.Node, text string, reaches int) string {
	if sequence == nil || !isPure(sequence) {
		return text
	}
	macro := "DARN_INDEX"
	if w.isBracketed(sequence) {
		macro = "DARN_INDEX_ARRAY"
	}
	watch := w.plan.AddWatch(site, sequence, probe.Dereferenced)
	w.plan.AddIndex(site, index, watch)
	return fmt.Sprintf("%s(%d,(%s),(%s),%d)", macro, watch, sequence.Text(), text, reaches)
}

// receiver returns what a method is called on with a dot, or nil.
func (w watcher) receiver(call *syntax.Node) *syntax.Node {
	method := call.Get("function")
	if !call.Is("call") || !method.Is("member") || c.IsFollowed(w.file, method.Children[0]) {
		return nil
	}
	return method.Children[0]
}

// isPure reports whether working an expression out once more changes nothing.
func isPure(n *syntax.Node) bool {
	return n.Find(func(inner *syntax.Node) bool {
		isLook := inner.Get("function").Is("member") && slices.Contains(lookers, inner.Name())
		return inner.Is("call") && !isLook ||
			inner.Is("assign", "update", "compound_literal_expression", "new_expression", "lambda")
	}) == nil
}

// isRead reports whether an expression is a whole read from standard input.
func isRead(n *syntax.Node) bool {
	if n.Is("call") {
		return n.Name() == "getline" && head(n.Get("arguments").Item(0)).Name() == "cin"
	}
	return n.Is("binary") && n.Does(">>") && !n.Outer().Does(">>") && head(n).Name() == "cin"
}

// resizedAround names a container that a loop around a node goes through and resizes, or returns "".
func resizedAround(n *syntax.Node) string {
	for loop := n.Within("each", "for", "while"); loop != nil; loop = loop.Within("each", "for", "while") {
		container := loop.Get("right")
		if end := loop.Get("condition").Get("right"); end.Is("call") && end.Name() == "end" {
			container = end.Get("function").Get("object")
		}
		resizes := func(call *syntax.Node) bool {
			isOnIt := call.Is("call") && call.Get("function").Get("object").Same(container)
			return isOnIt && slices.Contains(resizers, call.Name())
		}
		if loop.Get("body").Find(resizes) != nil {
			return syntax.Format(container.Tokens())
		}
	}
	return ""
}
