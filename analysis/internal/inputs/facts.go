package inputs

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
)

// How many right programs must agree on an input that takes a liberty.
const (
	free   = 1 // the examples are too few to say that it is one
	slight = 2
	bold   = 3
	rash   = 4
	never  = math.MaxInt
)

// telling is the evidence, in bits, at which a fact is no longer taken for chance.
const telling = 3

// role is what the examples show of the values that play one part.
type role struct {
	seen         []*value
	items        []*value // of its lists
	least, most  float64  // of their measures
	places       int
	padded, bare bool   // a digit has been seen with a zero before it, and without
	letters      []rune // each as often as it was seen
	texts        map[string]bool
}

func (s *Shape) learnRoles(tree *value) {
	for _, v := range tree.those(number, word, list) {
		r := s.roles[v.role]
		if r == nil {
			r = &role{least: math.Inf(1), most: math.Inf(-1), texts: map[string]bool{}}
			s.roles[v.role] = r
		}
		r.seen = append(r.seen, v)
		r.items = append(r.items, v.items...)
		r.least, r.most = min(r.least, v.measure()), max(r.most, v.measure())
		r.texts[v.text] = true
		if v.kind == word {
			r.letters = append(r.letters, []rune(v.text)...)
		} else {
			r.places = max(r.places, placesOf(v.text))
			r.padded = r.padded || len(v.text) == 2 && v.text[0] == '0'
			r.bare = r.bare || len(v.text) == 1
		}
	}
}

// role returns an empty one for the items of a list that is empty in every example.
func (s *Shape) role(v *value) *role { return cmp.Or(s.roles[v.role], &role{}) }

// isClosed reports whether a role's words seem to be chosen from a few.
func (r *role) isClosed() bool { return len(r.seen) >= 4 && 2*len(r.texts) <= len(r.seen) }

// fact is something that may hold of an input.
type fact struct {
	name      string // of the liberty that breaking it is
	holds     bool
	bits      float64 // how much it tells when it holds
	witnesses int     // who are needed to break it, once it is telling
}

func (s *Shape) learnFacts(tree *value) {
	factsOf(tree, func(f fact) {
		if !f.holds {
			s.evidence[f.name] = math.Inf(-1)
		}
		s.evidence[f.name] += f.bits
	})
}

// graded finds the liberties that a tree takes.
func (s *Shape) graded(tree *value, from int) Made {
	m := Made{From: from, Witnesses: free, tree: tree}
	if !tree.settle() {
		m.Witnesses = never
	}
	taken := map[string]bool{}
	take := func(name string, witnesses int) {
		taken[name] = true
		m.Witnesses = max(m.Witnesses, witnesses)
	}
	factsOf(tree, func(f fact) {
		switch evidence := s.evidence[f.name]; {
		case f.holds || evidence < 0:
		case evidence >= telling:
			take(f.name, f.witnesses)
		default:
			take(f.name, free)
		}
	})
	for _, v := range tree.those(number, word, list) {
		s.role(v).grade(v, take)
		if v.kind == word && !s.role(v).texts[v.text] {
			m.newWords++
		}
	}
	m.Text, m.Liberties = tree.String(), slices.Sorted(maps.Keys(taken))
	return m
}

// grade takes the liberties of a value that is outside its role's range or alphabet.
func (r *role) grade(v *value, take func(name string, witnesses int)) {
	const ample = 12 // no program is short of room for so many
	switch x := v.measure(); {
	case r.seen == nil:
		take(v.role+" is new", rash)
	case v.kind != number && x > max(r.most, ample):
		take(v.role+" is"+larger, never)
	case x > r.most && r.most == r.least && len(r.seen) >= telling:
		take(v.role+" is"+larger, rash)
	case x > max(2*r.most, ample):
		take(v.role+" is far"+larger, bold)
	case x > r.most:
		take(v.role+" is"+larger, slight)
	case x < r.least:
		take(v.role+" is smaller", slight)
	}
	if v.kind != word || r.texts[v.text] {
		return
	}
	if r.isClosed() {
		take(v.role+" is a new word", rash)
	}
	if v.without == " " && v.text == "" || strings.ContainsAny(v.text, v.without) {
		take(v.role+" cannot be written", never)
	}
	const often = 4
	alphabet := slices.Compact(slices.Sorted(slices.Values(r.letters)))
	for _, letter := range v.text {
		isLike := func(other rune) bool { return classOf(other) == classOf(letter) }
		switch {
		case slices.Contains(alphabet, letter):
		case !slices.ContainsFunc(alphabet, isLike):
			take(v.role+" has "+classOf(letter), rash)
		case len(alphabet) <= often && len(r.letters) >= often*len(alphabet) || classOf(letter) == punctuation:
			take(v.role+" has a new letter", bold)
		case len(r.letters) == len(r.seen) && len(alphabet) < len(r.letters): // single letters, which recur
			take(v.role+" has a new letter", bold)
		}
	}
}

const punctuation = "punctuation"

func classOf(letter rune) string {
	switch {
	case unicode.IsLower(letter):
		return "a small letter"
	case unicode.IsUpper(letter):
		return "a capital"
	case unicode.IsDigit(letter):
		return "a digit"
	case unicode.IsSpace(letter):
		return "a space"
	}
	return punctuation
}

// factsOf reports each fact that can be asked of a tree.
func factsOf(tree *value, report func(fact)) {
	for v := range tree.all() {
		x := v.measure()
		switch v.kind {
		case number:
			report(fact{v.role + " is negative", x >= 0, telling, rash})
			report(fact{v.role + " is zero", x != 0, telling, bold})
			report(fact{v.role + " is even", math.Mod(x, 2) != 0, 0.7, bold})
			report(fact{v.role + " is odd", math.Abs(math.Mod(x, 2)) != 1, 0.7, bold})
		case word:
			wordFacts(v, report)
		case list:
			report(fact{v.role + " is empty", x > 0, telling, rash})
			report(fact{v.role + " has one item", x != 1, 0, free})
			listFacts(v, report)
		case record:
			relations(v, report)
		}
	}
}

func wordFacts(v *value, report func(fact)) {
	report(fact{v.role + " is empty", v.text != "", telling, rash})
	words := strings.Fields(v.text)
	report(fact{v.role + " has spare spaces", strings.Join(words, " ") == v.text, telling, rash})
	report(fact{v.role + " is one word", len(words) != 1, 1, bold})
	report(fact{v.role + " starts with a zero", len(v.text) < 2 || v.text[0] != '0', telling, rash})
	var letters []*value
	for _, letter := range v.text {
		letters = append(letters, &value{kind: word, text: string(letter)})
	}
	orderFacts(v.role+"'s letters", letters, report)
}

func listFacts(v *value, report func(fact)) {
	columns := map[string][]*value{}
	for _, atom := range v.those(number, word) {
		columns[atom.role] = append(columns[atom.role], atom)
	}
	for role, column := range columns {
		orderFacts(v.role+" by "+role, column, report)
	}
}

func compare(a, b *value) int {
	if a.kind == number && b.kind == number {
		return cmp.Compare(a.measure(), b.measure())
	}
	return strings.Compare(a.text, b.text)
}

const (
	unsorted   = " is not ascending"
	unreversed = " is not descending"
)

func orderFacts(name string, atoms []*value, report func(fact)) {
	texts := map[string]bool{}
	for _, atom := range atoms {
		texts[atom.text] = true
	}
	orders, _ := math.Lgamma(float64(len(texts) + 1))
	backwards := func(a, b *value) int { return compare(b, a) }
	report(fact{name + unsorted, slices.IsSortedFunc(atoms, compare), orders / math.Ln2, bold})
	report(fact{name + unreversed, slices.IsSortedFunc(atoms, backwards), orders / math.Ln2, bold})
	report(fact{name + " repeats", len(texts) == len(atoms), 0.4 * float64(max(len(atoms)-1, 0)), slight})
}

// relations compares the parts of a record: its numbers, the lengths of its words and lists, and the lists' numbers.
func relations(v *value, report func(fact)) {
	const maxParts = 10
	type part struct {
		name        string
		least, most float64
		isItem      bool
	}
	var parts []part
	for _, item := range v.items {
		if item.kind == number || item.kind == word || item.kind == list {
			parts = append(parts, part{item.role, item.measure(), item.measure(), false})
		}
		if numbers := item.those(number); item.kind == list && len(numbers) > 0 {
			least, most := slices.MinFunc(numbers, compare), slices.MaxFunc(numbers, compare)
			parts = append(parts, part{"an item of " + item.role, least.measure(), most.measure(), true})
		}
	}
	parts = parts[:min(len(parts), maxParts)]
	for i, a := range parts {
		for j, b := range parts {
			if i == j || b.isItem {
				continue
			}
			report(fact{a.name + " exceeds " + b.name, a.most <= b.least, 1, slight})
			if i < j && !a.isItem {
				report(fact{a.name + " equals " + b.name, a.most != b.most, 0.6, slight})
			}
		}
	}
}
