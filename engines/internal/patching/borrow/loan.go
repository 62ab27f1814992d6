package borrow

import (
	"cmp"
	"slices"
)

// loan is a solution that has been fitted to the program: its routines paired with the program's, its variables
// given the program's names, and its statements aligned.
type loan struct {
	own, lent *program
	pairs     []*pair
	// counterparts holds the program's variable for each of the solution's that has one.
	counterparts map[*variable]*variable
	names        map[*variable]string
	aligner      *aligner
	distance     float32 // in words
}

// pair is a routine of the program's with one of the solution's.
type pair struct {
	own, lent *routine
	kept      map[*statement]*statement // the program's statements that have a counterpart
}

// maxCompared bounds the product of two routines' sizes, in statements. The time to align them grows with it.
const maxCompared = 300 * 300

// fit aligns a solution with the program. Names and alignment each depend on the other, so they are found in turns.
func fit(own, lent *program) *loan {
	l := &loan{own: own, lent: lent}
	for _, r := range lent.routines {
		r.body = reachable(r.body)
	}
	l.pairRoutines()
	l.realign(l.byUse())
	l.rename(false)
	for _, p := range l.pairs {
		p.lent.body = l.aligner.restructure(p.own.body, p.lent.body)
	}
	l.realign(l.byName(0.3))
	l.rename(false)
	l.realign(l.byName(0))
	return l
}

// reachable returns statements without those that follow a jump.
func reachable(list []*statement) []*statement {
	for i, s := range list {
		if !s.fixed {
			s.body = reachable(s.body)
		}
		if jumps(s.words) {
			return list[:i+1]
		}
	}
	return list
}

// cautious returns the loan with a new name for each variable whose counterpart is declared in another way, or is
// little like it. That is further from the program, but likelier to work.
func (l *loan) cautious() *loan {
	other := *l
	other.pairs = nil
	for _, p := range l.pairs {
		twin := *p
		other.pairs = append(other.pairs, &twin)
	}
	other.rename(true)
	other.realign(other.byName(0))
	return &other
}

func (r *routine) name() string {
	if r.variable == nil {
		return ""
	}
	return r.variable.name
}

// profile counts the routine's pairs of words.
func (r *routine) profile() (p profile, statements int) {
	p = profile{}
	for s := range aligned(r.body) {
		statements++
		before := ""
		for _, w := range s.words {
			p[[2]string{before, w.abstract()}]++
			before = w.abstract()
		}
	}
	return p, statements
}

// pairRoutines pairs the routines that have the same name, and then those that are most alike.
func (l *loan) pairRoutines() {
	const leastAlike = 0.35
	type option struct {
		pair
		score float64
	}
	var options []option
	for _, own := range l.own.routines {
		ownProfile, ownSize := own.profile()
		for _, lent := range l.lent.routines {
			lentProfile, lentSize := lent.profile()
			score := ownProfile.likeness(lentProfile)
			tops := own.definition == nil || lent.definition == nil
			switch {
			case ownSize*lentSize > maxCompared:
				continue
			case own.definition == nil && lent.definition == nil:
				score = max(score, leastAlike)
			case own.name() == lent.name() && own.name() != "":
				score += 2
			case tops && len(own.parameters)+len(lent.parameters) > 0, !tops && !lent.called:
				continue
			case len(own.parameters) != len(lent.parameters):
				score -= 0.15
			}
			if score >= leastAlike {
				options = append(options, option{pair{own: own, lent: lent}, score})
			}
		}
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.score, a.score) })
	for _, o := range options {
		if !slices.ContainsFunc(l.pairs, func(p *pair) bool { return p.own == o.own || p.lent == o.lent }) {
			l.pairs = append(l.pairs, &o.pair)
		}
	}
}

func (l *loan) realign(a affinity) {
	l.aligner, l.distance = newAligner(a), 0
	for _, p := range l.pairs {
		var distance float32
		distance, p.kept = l.aligner.align(p.own.body, p.lent.body)
		l.distance += distance
	}
	for _, r := range l.lent.routines {
		if r.called && !slices.ContainsFunc(l.pairs, func(p *pair) bool { return p.lent == r }) {
			for s := range aligned(r.body) {
				l.distance += s.size()
			}
		}
	}
}

func (l *loan) affinity(of func(own, lent *variable) float32) affinity {
	a := grid(len(l.lent.variables), len(l.own.variables))
	for _, lent := range l.lent.variables {
		for _, own := range l.own.variables {
			if own.role == lent.role {
				a[lent.index][own.index] = of(own, lent)
			}
		}
	}
	return a
}

// byUse takes two variables to be alike as far as the words around them are.
func (l *loan) byUse() affinity {
	return l.affinity(func(own, lent *variable) float32 {
		if !compatible(own, lent) {
			return 0.2
		}
		return 0.5 + 0.45*float32(own.uses.likeness(lent.uses))
	})
}

// byName takes two variables to be the same if they have been given the same name.
func (l *loan) byName(otherwise float32) affinity {
	return l.affinity(func(own, lent *variable) float32 {
		if own.name == l.names[lent] {
			return 1
		}
		return otherwise
	})
}
