package checks

import (
	"cmp"
	"slices"
	"strings"

	"darn/analysis"
)

// counting is a for loop of the usual form, as in for (i = start; i < bound; i++).
type counting struct {
	counter, start, test, bound, update *node
	step                                int // its sign
}

func countingOf(loop *node) (c counting, ok bool) {
	c.counter, c.start = assignment(loop.Get("init"))
	c.test, c.update = loop.Get("condition"), loop.Get("update")
	stepped, step := stepOf(c.update)
	c.bound, c.step = c.test.Get("right"), step
	return c, c.counter.Is("name") && c.counter.Same(stepped) && c.test.Does(orderings...) && c.counter.Same(c.test.Get("left"))
}

// stepOf reads i++, i -= 2 or i = i + 1, and returns the variable and the sign of its change.
func stepOf(update *node) (variable *node, sign int) {
	variable, operation := update.Item(0), update
	if update.Does("=") && update.Get("right").Get("left").Same(variable) {
		operation = update.Get("right")
	} else if !update.Is("update", "assign") {
		return nil, 0
	}
	if amount, _ := integer(operation.Get("right")); amount <= 0 && !update.Is("update") {
		return nil, 0
	}
	switch {
	case operation.Does("++", "+=", "+"):
		return variable, 1
	case operation.Does("--", "-=", "-"):
		return variable, -1
	}
	return nil, 0
}

// measured returns x from len(x), x.length, x.length() or x.size().
func (s *scene) measured(n *node) *node {
	switch {
	case s.python() && s.library(n, "len"):
		return argument(n, 0)
	case s.java() && method(n, "length", "size") && len(arguments(n)) == 0:
		return receiver(n)
	case s.java() && n.Is("member") && n.Name() == "length":
		return n.Get("object")
	}
	return nil
}

// subscript reads x[i], x.get(i) or x.charAt(i).
func (s *scene) subscript(n *node) (sequence, index *node) {
	if n.Is("index") && len(n.Items()) == 2 {
		return n.Get("object"), n.Get("index")
	}
	if s.java() && (method(n, "charAt") || method(n, "get") && strings.Contains(s.typeOf(receiver(n)), "List")) {
		return receiver(n), argument(n, 0)
	}
	return nil, nil
}

// capacity returns the size with which a C array, or a row of one, was declared.
func (s *scene) capacity(array *node) *node {
	if !s.c() {
		return nil
	}
	rows := 0
	for ; array.Is("index"); array = array.Get("object") {
		rows++
	}
	declarator := s.declaration(array)
	if !array.Is("name") || declarator == nil || declarator.Within("parameter_declaration") != nil {
		return nil
	}
	for range rows + 1 {
		if declarator = declarator.Parent; !declarator.Is("array_declarator") {
			return nil
		}
	}
	return declarator.Get("size")
}

// isLength reports whether an expression is known to be the length of a sequence.
func (s *scene) isLength(n, sequence *node) bool {
	if size := s.capacity(sequence); size != nil {
		return size.Same(n) && pure(n) && s.steady(size, analysis.Span{Start: size.Start, End: cmp.Or(n.Within(loops...), n).End})
	}
	if value := s.onlyValue(n); value != nil && s.fixedLength(sequence) {
		n = value
	}
	return s.measured(n).Same(sequence)
}

// fixedLength reports whether a variable holds one sequence throughout, and calls no method that could grow it.
func (s *scene) fixedLength(sequence *node) bool {
	v := s.variables[sequence]
	return v != nil && len(v.writes) == 1 && !slices.ContainsFunc(v.mentions, func(m *node) bool {
		return method(m.Within("call"), "append", "extend", "insert", "add", "appendleft") && receiver(m.Within("call")) == m
	})
}
