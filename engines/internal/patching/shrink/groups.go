package shrink

import (
	"fmt"
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
)

// side picks one version's item from a step.
type side func(step) *item

func oldSide(s step) *item { return s.old }
func newSide(s step) *item { return s.new }

// groups returns the sets of parts that are likely to leave a program when they are undone together: the hunks, the
// pieces of either version's tree, and the changes that are alike.
func (d *difference) groups() ([][]int, error) {
	groups := slices.Concat(d.hunks, d.runs(), d.alike())
	for i, file := range []*syntax.File{d.after, d.before} {
		root, err := file.Tree()
		if err != nil {
			return nil, err
		}
		of := []side{newSide, oldSide}[i]
		for n := range root.All() {
			groups = append(groups, d.pieces(n, of)...)
		}
	}
	seen := map[string]bool{"[]": true}
	return slices.DeleteFunc(groups, func(group []int) bool {
		slices.Sort(group)
		key := fmt.Sprint(group)
		repeated := seen[key]
		seen[key] = true
		return repeated || d.splitsLine(group)
	}), nil
}

// splitsLine reports whether a group has only some of a line that is added or removed whole. What is left of such a
// line may pass the tests, but nobody wrote it. Braces and comments do not count.
func (d *difference) splitsLine(group []int) bool {
	inside := map[[2]int]bool{}
	for part := range d.parts {
		s := d.step(part)
		it, version := s.old, 0
		if it == nil {
			it, version = s.new, 1
		}
		if it.alone == 0 || it.comment || it.text == "{" || it.text == "}" {
			continue
		}
		_, has := slices.BinarySearch(group, part)
		line := [2]int{version, it.alone}
		if had, seen := inside[line]; seen && had != has {
			return true
		}
		inside[line] = has
	}
	return false
}

// runs returns neighbouring hunks in twos, fours and so on, and every two of a few hunks.
func (d *difference) runs() (groups [][]int) {
	const few = 5
	for width := 2; width < len(d.hunks); width *= 2 {
		for run := range slices.Chunk(d.hunks, width) {
			groups = append(groups, slices.Concat(run...))
		}
	}
	if len(d.hunks) <= few {
		for i, first := range d.hunks {
			for _, second := range d.hunks[:i] {
				groups = append(groups, slices.Concat(first, second))
			}
		}
	}
	return groups
}

// alike returns the hunks that add or remove the same tokens, as a renaming or a move does.
func (d *difference) alike() (groups [][]int) {
	index := map[string]int{}
	for _, hunk := range d.hunks {
		key := ""
		for _, part := range hunk {
			if s := d.step(part); s.old == nil {
				key += s.new.text
			} else if s.new == nil {
				key += s.old.text
			}
		}
		if _, ok := index[key]; !ok {
			index[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], hunk...)
	}
	return groups
}

// pieces returns the parts in a node, those in each child with the operator or comma on either side of it, and those
// that only wrap a child.
func (d *difference) pieces(n *syntax.Node, of side) (groups [][]int) {
	if len(d.within(n.Span, analysis.Span{}, of)) == 0 {
		return nil
	}
	add := func(span, except analysis.Span) {
		parts := d.within(span, except, of)
		groups = append(groups, parts, d.withCounterparts(parts, of))
	}
	add(n.Span, analysis.Span{})
	for i, child := range n.Children {
		if i > 0 {
			add(analysis.Span{Start: n.Children[i-1].End, End: child.End}, analysis.Span{})
			add(analysis.Span{Start: n.Children[i-1].Start, End: child.Start}, analysis.Span{})
		}
		if child.Is("block", "argument_list") && len(child.Children) > 0 {
			add(n.Span, analysis.Span{Start: child.Children[0].Start, End: child.Children[len(child.Children)-1].End})
		} else if child.Field == "consequence" || len(n.Children) == 1 {
			add(n.Span, child.Span)
		}
	}
	return groups
}

// within returns the parts in a span of one version. Of those in a second span, only new indentation is included.
func (d *difference) within(span, except analysis.Span, of side) (parts []int) {
	for part := range d.parts {
		s := d.step(part)
		it := of(s)
		if it == nil || it.Start < span.Start || it.End > span.End {
			continue
		}
		if it.Start < except.Start || it.End > except.End || s.old != nil && s.new != nil {
			parts = append(parts, part)
		}
	}
	return parts
}

// withCounterparts adds the other version's side of each hunk that some parts touch.
func (d *difference) withCounterparts(parts []int, of side) []int {
	all := slices.Clone(parts)
	for _, hunk := range d.hunks {
		if slices.ContainsFunc(parts, func(part int) bool { return hunk[0] <= part && part <= hunk[len(hunk)-1] }) {
			ownSide := func(part int) bool { return of(d.step(part)) != nil }
			all = append(all, slices.DeleteFunc(slices.Clone(hunk), ownSide)...)
		}
	}
	return all
}
