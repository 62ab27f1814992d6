package borrow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"darn/analysis/syntax"
)

// numbers makes all the families of numbers alike.
var numbers = strings.NewReplacer("float", "int", "char", "int")

// compatible reports whether one of the program's variables could do the work of one of a solution's.
func compatible(own, lent *variable) bool {
	shared := lent.global && len(lent.users) > 1
	sameShape := own.family == lent.family || numbers.Replace(own.family) == numbers.Replace(lent.family)
	return own.role == lent.role && (sameShape || own.role == syntax.Function) && (own.global || !shared)
}

// votes scores each two variables by how often they stand at the same place in aligned statements.
func (l *loan) votes() [][]float32 {
	votes, loose := grid(len(l.lent.variables), len(l.own.variables)), l.byUse()
	count := func(own, lent []word) {
		lent = loose.nearestForm(own, lent)
		alike := loose.shared(own, lent) / float32(max(len(own), len(lent), 1))
		vote := func(own, lent *variable) {
			if own != nil && lent != nil {
				votes[lent.index][own.index] += alike * alike
			}
		}
		loose.partners(own, lent, func(own, lent word) {
			vote(own.variable, lent.variable)
			for i := range min(len(own.mentions), len(lent.mentions)) {
				vote(own.mentions[i].variable, lent.mentions[i].variable)
			}
		})
	}
	for _, p := range l.pairs {
		for own := range aligned(p.own.body) {
			if lent := p.kept[own]; lent != nil {
				count(own.words, lent.words)
			}
		}
		for _, lent := range l.lent.variables {
			for _, own := range l.own.variables {
				if usedIn(lent, p.lent) && usedIn(own, p.own) && !own.idle(lent) {
					votes[lent.index][own.index] += resemblance(own, lent)
				}
			}
		}
		weight := float32(1.5)
		if !p.lent.called { // the tests call it, so the order of its parameters is given
			weight = never
		}
		if len(p.own.parameters) == len(p.lent.parameters) {
			for i, lent := range p.lent.parameters {
				votes[lent.index][p.own.parameters[i].index] += weight
			}
		}
	}
	for _, lent := range l.lent.variables {
		for _, own := range l.own.variables {
			if lent.role == syntax.TypeName || lent.role == syntax.Member {
				votes[lent.index][own.index] += leastVotes + resemblance(own, lent)
			}
		}
	}
	return votes
}

// usedIn reports whether a routine uses or declares a variable.
func usedIn(v *variable, r *routine) bool {
	if slices.Contains(v.users, r) || slices.Contains(r.parameters, v) {
		return true
	}
	return r.definition != nil && !v.global && len(v.users) == 0 && holds(v.extent, r.definition.to)
}

// idle reports whether the program's variable is never used, and is not of the type of the solution's.
func (v *variable) idle(lent *variable) bool { return len(v.users) == 0 && v.family != lent.family }

// leastVotes is the score from which a variable takes the name of one of the program's.
const leastVotes = 0.35

func resemblance(own, lent *variable) float32 {
	score := float32(own.uses.likeness(lent.uses)) * 0.7
	if own.name == lent.name {
		score += 0.4
	}
	if len(own.users) == 0 || own.counter && lent.counter {
		score += leastVotes
	}
	if own.family != lent.family {
		score -= 0.2
	}
	return score
}

// rename gives each of the solution's variables the name of its likeliest counterpart, or else a new name.
func (l *loan) rename(cautious bool) {
	votes := l.votes()
	l.counterparts, l.names = map[*variable]*variable{}, map[*variable]string{}
	for _, p := range l.pairs {
		if p.own.variable != nil && p.lent.variable != nil {
			l.counterparts[p.lent.variable], l.names[p.lent.variable] = p.own.variable, p.own.name()
		}
	}
	var options [][2]*variable
	score := func(o [2]*variable) float32 { return votes[o[1].index][o[0].index] }
	for _, lent := range l.lent.variables {
		for _, own := range l.own.variables {
			o := [2]*variable{own, lent}
			declaredAlike := own.global == lent.global && own.family == lent.family
			safe := !cautious || score(o) >= never || score(o) > 1 && declaredAlike
			hides := l.lent.library[own.name] && score(o) < never && own.role != syntax.Member
			class := lent.role == syntax.TypeName && lent.definition != nil && lent.definition.compound
			paired := lent.role == syntax.Function && lent.global || lent.role == syntax.Macro
			paired = paired || class && own.name != lent.name
			if score(o) >= leastVotes && compatible(own, lent) && safe && !hides && !paired {
				options = append(options, o)
			}
		}
	}
	slices.SortStableFunc(options, func(a, b [2]*variable) int { return cmp.Compare(score(b), score(a)) })
	for _, o := range options {
		own, lent := o[0], o[1]
		if l.names[lent] == "" && l.free(own.name, lent) && l.passable(own, lent) {
			l.counterparts[lent], l.names[lent] = own, own.name
		}
	}
	for _, lent := range l.lent.variables {
		if l.names[lent] == "" {
			l.names[lent] = l.newName(lent)
		}
	}
	l.aligner = newAligner(l.byName(0.3))
}

// passable reports whether two variables are both parameters, or neither is.
func (l *loan) passable(own, lent *variable) bool {
	for _, p := range l.pairs {
		if slices.Contains(p.own.parameters, own) != slices.Contains(p.lent.parameters, lent) {
			return false
		}
	}
	return true
}

// free reports whether a variable can have a name without being confused with another of the solution's.
func (l *loan) free(name string, lent *variable) bool {
	for other, taken := range l.names {
		overlaps := other.extent.Start < lent.extent.End && lent.extent.Start < other.extent.End
		apart := other.role != lent.role && (other.role == syntax.Member || lent.role == syntax.Member)
		if other.global != lent.global && other.role == lent.role && len(other.users)*len(lent.users) > 0 {
			apart = !slices.ContainsFunc(other.users, func(r *routine) bool { return slices.Contains(lent.users, r) })
		}
		clashes := other.family != lent.family && slices.Equal(other.users, lent.users)
		if taken == name && !apart && (overlaps || clashes) {
			return false
		}
	}
	return true
}

// plainNames say nothing of who wrote a program, so a borrowed variable may keep one.
var plainNames = strings.Fields(`answer average best count counter current digit done first flag found high index item
	items largest last left length line low max middle min next number previous product remainder result right row size
	smallest start step sum temp text total value values word words`)

// newName returns a name that the program does not use, and that does not point to the solution's author.
func (l *loan) newName(v *variable) string {
	if d := v.definition; d != nil {
		if v.role == syntax.Macro && len(d.words) == 4 && d.words[2].variable == v && d.words[3].variable == nil {
			return d.words[3].Text // a constant is written out
		}
		if d.routine != nil && !d.routine.called || v.asked && d.compound {
			return v.name // the tests know it by this name
		}
	}
	stem := stemOf(v)
	wanted := []string{stem}
	if v.counter {
		wanted = []string{"i", "j", "k", "p", "q", "r", stem}
	}
	if len(strings.TrimRight(v.name, "12")) == 1 || slices.Contains(plainNames, v.name) {
		wanted = slices.Insert(wanted, 0, v.name)
	}
	for n := 2; ; n++ {
		for _, name := range wanted {
			if !l.own.names[name] && !l.lent.library[name] && l.free(name, v) {
				return name
			}
		}
		wanted = []string{fmt.Sprint(stem, n)}
	}
}

// stemOf names a variable for what it is, or for how it is used.
func stemOf(v *variable) string {
	before := func(texts ...string) bool {
		return slices.ContainsFunc(texts, func(text string) bool { return v.uses[[2]string{"before", text}] > 0 })
	}
	switch {
	case v.role == syntax.Function:
		return "helper"
	case v.role == syntax.TypeName:
		return "Record"
	case v.role == syntax.Macro:
		return "VALUE"
	case v.role == syntax.Member:
		return "field"
	case v.family == "boolean":
		return "flag"
	case v.family == "char*" || v.family == "String":
		return "text"
	case strings.HasSuffix(v.family, "*") || before("[") || v.uses[[2]string{"after", "in"}] > 0:
		return "values"
	case v.uses[[2]string{"before", "]"}] > 0:
		return "index"
	case before("++"):
		return "count"
	case before("+="):
		return "total"
	case v.uses[[2]string{"after", "return"}] > 0:
		return "result"
	}
	return "value"
}

// renamed returns a solution's words in the program's names.
func (l *loan) renamed(words []word) []word {
	words = slices.Clone(words)
	if last := len(words) - 1; l.own.file.Language.Offside && textAt(words, last) == ";" {
		words = words[:last]
	}
	for i := range words {
		w := &words[i]
		w.borrowed = true
		if w.variable != nil {
			w.Text = l.names[w.variable]
		}
		for _, m := range slices.Backward(w.mentions) {
			w.Text = w.Text[:m.start] + l.names[m.variable] + w.Text[m.end:]
		}
	}
	return words
}
