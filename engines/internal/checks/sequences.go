package checks

import (
	"cmp"

	"darn/analysis"
)

// measured returns x from an expression for its length, such as len(x) or x.size().
func (p *Pass) measured(n *node) *node {
	if p.traits.Measured == nil {
		return nil
	}
	return p.traits.Measured(p, n)
}

// subscript reads x[i], or a call that means the same, such as x.get(i).
func (p *Pass) subscript(n *node) (sequence, index *node) {
	if n.Is("index") && len(n.Items()) == 2 {
		return n.Get("object"), n.Get("index")
	}
	if p.traits.GetsItem != nil && p.traits.GetsItem(p, n) {
		return Receiver(n), Argument(n, 0)
	}
	return nil, nil
}

// capacity returns the size with which a raw array, or a row of one, was declared.
func (p *Pass) capacity(array *node) *node {
	if !p.traits.RawArrays {
		return nil
	}
	rows := 0
	for ; array.Is("index"); array = array.Get("object") {
		rows++
	}
	declarator := p.declaration(array)
	if !array.Is("name") || declarator == nil || declarator.Within("parameter_declaration") != nil {
		return nil
	}
	for range rows + 1 {
		declarator = declarator.Parent
		if !declarator.Is("array_declarator") {
			return nil
		}
	}
	return declarator.Get("size")
}

// isLength reports whether an expression is known to be the length of a sequence.
func (p *Pass) isLength(n, sequence *node) bool {
	if size := cmp.Or(p.capacity(sequence), p.constructedSize(sequence)); size != nil && p.measured(n) == nil {
		if !size.Same(n) || !isPure(n) {
			return false
		}
		use := cmp.Or(n.Within(loops...), n)
		return p.unchanged(size, analysis.Span{Start: size.Start, End: use.End})
	}
	if value := p.onlyValue(n); value != nil && p.hasFixedLength(sequence) {
		n = value
	}
	return p.measured(n).Same(sequence)
}

// hasFixedLength reports whether a variable holds one sequence throughout, and calls no method that could grow it.
func (p *Pass) hasFixedLength(sequence *node) bool {
	v := p.variables[sequence]
	lengthens := func(m *node) bool { return receives(m, "append", "extend", "insert", "add", "appendleft") }
	return v != nil && len(v.writes) == 1 && !v.anyMention(lengthens)
}
