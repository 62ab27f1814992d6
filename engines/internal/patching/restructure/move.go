package restructure

import (
	"fmt"
	"slices"

	"darn/analysis/syntax"
)

// destination is a gap that statements might belong in.
type destination struct {
	gap
	chance float64
	words  string
}

// moves puts a statement somewhere else, alone or with those that follow it.
func moves(s *statement) {
	const maxRun, runShare = 8, 0.4
	all, index := s.siblings(s.node)
	for end := index + 1; end <= min(len(all), index+maxRun); end++ {
		run := all[index:end]
		factor := 1.0
		switch {
		case len(run) == 1:
		case end == len(all) || len(run) == 2:
			factor = runShare
		case len(run) == 3:
			factor = runShare / 3
		default:
			continue
		}
		removal, moved := s.remove(run), s.codeOf(run...)
		before, after := all[:index], all[end:]
		for _, d := range slices.Concat(s.alongside(run, before, after), s.outside(run), s.inside(before, after)) {
			s.offer(factor*d.chance, "Move "+s.named(run...)+" "+d.words, removal, s.insert(d.gap, moved))
		}
	}
}

func kindOf(n *syntax.Node) string {
	if n.Is(loops...) {
		return fmt.Sprintf("the loop on line %d", n.Line()+1)
	}
	if n.Is("if") {
		return fmt.Sprintf("the 'if' on line %d", n.Line()+1)
	}
	return fmt.Sprintf("line %d", n.Line()+1)
}

// alongside returns the gaps in a run's own block that lie past a statement which it interacts with.
func (s *statement) alongside(run, before, after []*syntax.Node) (found []destination) {
	const reach, chance = 5, 0.012
	own := s.tokensOf(run...)
	passed := 0
	for i := len(before) - 1; i >= max(len(before)-reach, 0); i-- {
		if interact(own, before[i].Tokens()) {
			passed++
			found = append(found, destination{gap{before[i], false}, chance / float64(passed), "above " + kindOf(before[i])})
		}
	}
	passed = 0
	for _, n := range after[:min(len(after), reach)] {
		if interact(own, n.Tokens()) {
			passed++
			found = append(found, destination{gap{n, true}, chance / float64(passed), "below " + kindOf(n)})
		}
	}
	return found
}

// outside returns the gaps around each statement that holds a run. What ends a block most often belongs after it.
func (s *statement) outside(run []*syntax.Node) (found []destination) {
	const levels, fromEdge, fromMiddle = 3, 0.025, 0.004
	all, index := s.siblings(run[0])
	ahead, behind := fromMiddle, fromMiddle
	if index == 0 {
		ahead = fromEdge / 2
	}
	if index+len(run) == len(all) {
		behind = fromEdge
	}
	owner := s.owner(run[0])
	for range levels {
		if owner == nil {
			break
		}
		found = append(found,
			destination{gap{owner, false}, ahead, "out, to before " + kindOf(owner)},
			destination{gap{owner, true}, behind, "out, to after " + kindOf(owner)},
		)
		ahead *= 0.6
		behind *= 0.6
		owner = s.owner(owner)
	}
	return found
}

// inside returns the gaps at the edges of the bodies that stand just before a run, and soon after it.
func (s *statement) inside(before, after []*syntax.Node) (found []destination) {
	const reach, nearEdge, farEdge = 3, 0.02, 0.004
	if len(before) > 0 {
		found = s.edges(before[len(before)-1], farEdge, nearEdge)
	}
	for i, n := range after[:min(len(after), reach)] {
		found = append(found, s.edges(n, nearEdge/float64(i+1), farEdge/float64(i+1))...)
	}
	return found
}

// edges returns the starts and ends of a statement's bodies, and of the bodies within those.
func (s *statement) edges(n *syntax.Node, start, end float64) (found []destination) {
	const deeper, least = 0.4, 0.001
	if max(start, end) < least {
		return nil
	}
	for _, body := range bodiesOf(n) {
		first, last := body[0], body[len(body)-1]
		found = append(found,
			destination{gap{first, false}, start, fmt.Sprintf("into %s, above line %d", kindOf(n), first.Line()+1)},
			destination{gap{last, true}, end, fmt.Sprintf("into %s, below %s", kindOf(n), kindOf(last))},
		)
		found = append(found, s.edges(last, deeper*start, deeper*end)...)
		if first != last {
			found = append(found, s.edges(first, deeper*start, deeper*end/2)...)
		}
	}
	return found
}
