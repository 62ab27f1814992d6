package inputs

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"
)

// readTexts reads inputs by their format if they have one, and otherwise line by line.
func readTexts(texts []string) []*value {
	var inputs []tokenized
	numbers, all := 0, 0
	for _, text := range texts {
		input := tokenize(text)
		if len(input.tokens) == 0 {
			return readLines(texts)
		}
		inputs = append(inputs, input)
		for _, t := range input.tokens {
			all++
			if t.isNumber() {
				numbers++
			}
		}
	}
	best, odd := findFormat(inputs), -1
	const fewest, most, oddCost = 4, 12, 2 // one example may have a wrong count, on purpose or not
	for i := 0; i < len(inputs) && len(inputs) >= fewest && len(inputs) <= most; i++ {
		without := findFormat(slices.Delete(slices.Clone(inputs), i, i+1))
		without.cost += oddCost
		if without.cost < best.cost {
			best, odd = without, i
		}
	}
	if numbers == 0 || math.IsInf(best.cost, 1) {
		return readLines(texts)
	}
	if odd < 0 {
		return best.trees(inputs)
	}
	return slices.Insert(best.trees(slices.Delete(inputs, odd, odd+1)), odd, nil)
}

func (f format) trees(inputs []tokenized) []*value {
	trees := make([]*value, len(inputs))
	for i, input := range inputs {
		var items []*value
		for index := range f.fields {
			items = append(items, f.valueOf(index, input, i))
		}
		tail := input.tail
		if f.fields[len(f.fields)-1].form == toSentinel {
			items = append(items, input.tokens[len(input.tokens)-1].as(fixed, ""))
		}
		trees[i] = gathered(record, "", items, "\n")
		trees[i].open, trees[i].close, trees[i].between = trees[i].before, tail, "\n"
	}
	shareSeparators(trees)
	unifyKinds(trees)
	f.tieCounts(trees)
	return trees
}

// shareSeparators gives a list that is too short to show what separates its items what its like has elsewhere.
func shareSeparators(trees []*value) {
	all := (&value{kind: record, items: trees}).those(list)
	before, between := map[string]string{}, map[string]string{}
	for _, l := range all {
		before[l.role] = cmp.Or(before[l.role], l.before)
		if len(l.items) > 1 {
			between[l.role] = l.between
		}
	}
	for _, l := range all {
		if len(l.items) == 0 {
			l.before = before[l.role]
		}
		if len(l.items) <= 1 {
			l.between = cmp.Or(between[l.role], l.between)
		}
	}
}

func fieldRole(index int) string { return fmt.Sprint("field ", index+1) }

// valueOf returns one field of one input. Every token is a number until unifyKinds has looked.
func (f format) valueOf(index int, input tokenized, i int) *value {
	this, role, start := f.fields[index], fieldRole(index), f.starts[index][i]
	if this.form == single {
		return input.tokens[start].as(number, role)
	}
	length, row := f.span(this, input, i, start)
	var items []*value
	for tokens := range slices.Chunk(input.tokens[start:start+length], row) {
		var cells []*value
		for column, t := range tokens {
			cells = append(cells, t.as(number, fmt.Sprint(role, " column ", column%this.width+1)))
		}
		switch {
		case this.form == table:
			item := gathered(list, role+" row", cells, " ")
			item.dimension = fieldRole(this.columns)
			items = append(items, item)
		case this.width > 1:
			items = append(items, gathered(record, role+" item", cells, " "))
		default:
			items = append(items, cells[0])
		}
	}
	between := " "
	if this.form == table || this.width > 1 && length > 0 && input.tokens[start+row-1].endsLine {
		between = "\n"
	}
	v := gathered(list, role, items, between)
	switch this.form {
	case counted, table:
		v.dimension, v.extra = fieldRole(this.count), this.extra
	case toSentinel:
		v.ends = input.tokens[start+length].text
	}
	return v
}

// unifyKinds makes words of all the numbers of a role that has any word, or many runs of digits that are not written as
// numbers are.
func unifyKinds(trees []*value) {
	const longest = 15 // digits that a float64 holds
	odd, all := map[string]float64{}, map[string]float64{}
	atoms := (&value{kind: record, items: trees}).those(number)
	for _, atom := range atoms {
		all[atom.role]++
		if !digits.MatchString(atom.text) || len(atom.text) > longest {
			odd[atom.role] = math.Inf(1)
		} else if !numeral.MatchString(atom.text) {
			odd[atom.role]++
		}
	}
	for _, atom := range atoms {
		if 3*odd[atom.role] > all[atom.role] {
			atom.kind = word
		}
	}
}

// tieCounts makes a size of each field that counts a run, or the characters of a later word.
func (f format) tieCounts(trees []*value) {
	tie := func(count int) {
		for _, tree := range trees {
			tree.items[count].kind, tree.items[count].dimension = size, fieldRole(count)
		}
	}
	for index, this := range f.fields {
		if this.form == counted || this.form == table {
			tie(this.count)
		}
		if this.form == table {
			tie(this.columns)
		}
		for count := index - 1; count >= 0 && trees[0].items[index].kind == word; count-- {
			differs := func(tree *value) bool {
				return tree.items[count].text != fmt.Sprint(utf8.RuneCountInString(tree.items[index].text))
			}
			if !slices.ContainsFunc(trees, differs) {
				tie(count)
				for _, tree := range trees {
					tree.items[index].dimension = fieldRole(count)
				}
				break
			}
		}
	}
}
