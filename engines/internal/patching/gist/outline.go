package gist

import (
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
)

// unit is a simple statement, or the head of one that holds others.
type unit struct {
	*syntax.Node
	tokens   []syntax.Token // its own, without those of the units in it
	parent   *unit          // nil at the top level
	branch   string         // which part of the parent it is in
	previous *unit          // in the order of the text

	twin  *unit // what stands for it in the other version, if anything does
	moved bool  // it and its twin are in different places in the order of the text
}

// outline is a program's units, in the order of the text.
type outline struct {
	file  *syntax.File
	units []*unit
}

func outlineOf(file *syntax.File) (*outline, error) {
	root, err := file.Tree()
	if err != nil {
		return nil, err
	}
	o := &outline{file: file}
	owners := make([]*unit, len(file.Tokens))
	var visit func(n *syntax.Node, parent *unit, branch string)
	visit = func(n *syntax.Node, parent *unit, branch string) {
		if parent != nil && n.Parent == parent.Node {
			branch = n.Field
		}
		var owner *unit
		if isUnit(n) {
			owner = o.add(&unit{Node: n, parent: parent, branch: branch})
			parent = owner
		}
		if owner != nil || n.Is("block") { // a block's braces belong to no unit
			for i := file.TokenFrom(n.Start); i < file.TokenFrom(n.End); i++ {
				owners[i] = owner
			}
		}
		for _, child := range n.Children {
			visit(child, parent, branch)
		}
	}
	visit(root, nil, "")
	for i, owner := range owners {
		if owner != nil {
			owner.tokens = append(owner.tokens, file.Tokens[i])
		}
	}
	return o, nil
}

func (o *outline) add(u *unit) *unit {
	if len(o.units) > 0 {
		u.previous = o.units[len(o.units)-1]
	}
	o.units = append(o.units, u)
	return u
}

// lineAt returns the index in File.Code of the line that holds an offset.
func (o *outline) lineAt(offset int) int {
	return min(o.file.CodeFrom(o.file.Lines.At(offset)), len(o.file.Code)-1)
}

var (
	loops     = []string{"for", "each", "while", "do"}
	branches  = []string{"if", "else"}
	compounds = slices.Concat(loops, branches, []string{"try", "function", "class"})
	simples   = []string{"statement", "declaration", "return", "break", "continue", "throw"}
)

func isUnit(n *syntax.Node) bool {
	if n.Parent == nil || n.Is("block") || n.Field == "init" {
		return false
	}
	return n.Parent.Is("block") || n.Parent.Parent == nil || n.Is(compounds...) || n.Is(simples...)
}

// within returns the innermost unit of some kinds that holds this one, or nil.
func (u *unit) within(kinds []string) *unit {
	outer := u.parent
	for outer != nil && !outer.Is(kinds...) {
		outer = outer.parent
	}
	return outer
}

// isIn reports whether another unit, which may be nil, holds this one.
func (u *unit) isIn(outer *unit) bool {
	return outer != nil && outer != u && outer.Holds(u.Node)
}

// align gives a twin to each unit that was kept, moved or edited.
func align(old, fresh *outline) {
	hunks := analysis.Diff(old.keys(), fresh.keys())
	var removed, added []*unit
	i, j := 0, 0
	keepUpTo := func(end int) {
		for ; i < end; i, j = i+1, j+1 {
			pair(old.units[i], fresh.units[j])
		}
	}
	for _, h := range hunks {
		keepUpTo(h.Old.Start)
		removed = append(removed, old.units[h.Old.Start:h.Old.End]...)
		added = append(added, fresh.units[h.New.Start:h.New.End]...)
		i, j = h.Old.End, h.New.End
	}
	keepUpTo(len(old.units))

	for _, u := range removed {
		isSame := func(v *unit) bool { return v.twin == nil && textOf(v.tokens) == textOf(u.tokens) }
		if k := slices.IndexFunc(added, isSame); k >= 0 {
			pair(u, added[k])
			u.moved, u.twin.moved = true, true
		}
	}
	for _, h := range hunks {
		pairEdited(single(old.units[h.Old.Start:h.Old.End]), single(fresh.units[h.New.Start:h.New.End]))
	}
}

func (o *outline) keys() []string {
	keys := make([]string, len(o.units))
	for i, u := range o.units {
		keys[i] = textOf(u.tokens)
	}
	return keys
}

func pair(a, b *unit) { a.twin, b.twin = b, a }

func single(units []*unit) []*unit {
	return slices.DeleteFunc(slices.Clone(units), func(u *unit) bool { return u.twin != nil })
}

// pairEdited pairs the units of a run with those that took their place, in order.
func pairEdited(old, fresh []*unit) {
	least := 0.5 // the likeness below which a unit is taken to be new
	if len(old) == len(fresh) {
		least = -1
	}
	for i, u := range old {
		best, likest := -1, least
		spare := max(len(fresh)-len(old[i:]), 0)
		for k, v := range fresh[:min(spare+1, len(fresh))] {
			if share := likeness(u, v); share > likest && u.Is(compounds...) == v.Is(compounds...) {
				best, likest = k, share
			}
		}
		if best >= 0 {
			pair(u, fresh[best])
			fresh = fresh[best+1:]
		}
	}
}

// likeness is the share of two units' tokens that they have in common.
func likeness(a, b *unit) float64 {
	differing := 0
	for _, h := range analysis.Diff(syntax.Texts(a.tokens), syntax.Texts(b.tokens)) {
		differing += h.Old.End - h.Old.Start + h.New.End - h.New.Start
	}
	return 1 - float64(differing)/float64(max(len(a.tokens)+len(b.tokens), 1))
}
