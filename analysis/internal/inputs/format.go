package inputs

import (
	"math"
	"slices"
)

// This file finds the format of some inputs: the cheapest run of fields that reads each of them to its end.

// field is one token, or a run of them.
type field struct {
	form  form
	width int // the tokens in each item of a run
	// count and columns are the indexes of the fields that give a run's length, and a table's width.
	count, columns int
	extra          int // what the run has over its count
}

type form uint8

const (
	single     form = iota
	counted         // as many items as an earlier field says
	table           // rows and columns
	toEnd           // all that is left
	toSentinel      // all that is left before a last token, which is always the same
)

const (
	maxFields = 14
	maxWidth  = 4
	maxSteps  = 5000
)

// format says where each field starts in each input. It has one more row of starts than it has fields.
type format struct {
	fields []field
	starts [][]int
	cost   float64
}

type formatSearch struct {
	inputs []tokenized
	best   format
	steps  int
}

// findFormat returns a format of infinite cost if there is none.
func findFormat(inputs []tokenized) format {
	s := formatSearch{inputs: inputs, best: format{cost: math.Inf(1)}}
	s.extend(format{starts: [][]int{make([]int, len(inputs))}})
	return s.best
}

func (s *formatSearch) extend(f format) {
	s.steps++
	if f.cost >= s.best.cost || s.steps > maxSteps || len(f.fields) > maxFields {
		return
	}
	isDone := true
	for i, input := range s.inputs {
		isDone = isDone && f.starts[len(f.fields)][i] == len(input.tokens)
	}
	if isDone {
		s.best = f
		return
	}
	for _, next := range s.choices(f) {
		if ends, cost, fits := s.read(f, next); fits {
			s.extend(format{append(slices.Clip(f.fields), next), append(slices.Clip(f.starts), ends), f.cost + cost})
		}
	}
}

func (s *formatSearch) choices(f format) (fields []field) {
	var counts []int
	for i, earlier := range f.fields {
		isCount := earlier.form == single
		for j, input := range s.inputs {
			isCount = isCount && input.tokens[f.starts[i][j]].count() >= 0
		}
		if isCount {
			counts = append(counts, i)
		}
	}
	for _, count := range counts {
		for width := 1; width <= maxWidth; width++ {
			fields = append(fields, field{form: counted, width: width, count: count})
		}
		fields = append(fields,
			field{form: counted, width: 1, count: count, extra: 1},
			field{form: counted, width: 1, count: count, extra: -1})
		for _, columns := range counts {
			fields = append(fields, field{form: table, width: 1, count: count, columns: columns})
		}
	}
	fields = append(fields, field{form: single, width: 1})
	for width := 1; width <= maxWidth; width++ {
		fields = append(fields, field{form: toSentinel, width: width}, field{form: toEnd, width: width})
	}
	return fields
}

// span returns how many tokens a field has in one input, and how many of them make an item or a row.
func (f format) span(next field, input tokenized, i, start int) (length, row int) {
	countAt := func(index int) int { return input.tokens[f.starts[index][i]].count() }
	switch next.form {
	case counted:
		return (countAt(next.count) + next.extra) * next.width, next.width
	case table:
		return countAt(next.count) * countAt(next.columns), max(countAt(next.columns), 1)
	case toEnd:
		return len(input.tokens) - start, next.width
	case toSentinel:
		return len(input.tokens) - start - 1, next.width
	}
	return 1, 1
}

// run is what a field covers in all the inputs.
type run struct {
	lengths    []int
	numbers    [maxWidth]int // in each column
	words      [maxWidth]int
	startsLine bool
	endsLine   bool
	rowsAlign  bool // each item or row ends a line
	rowsBreak  bool // a line ends inside one
	// A field is laid out in the same way everywhere, so each of these should have only one key.
	starts, breaks map[bool]bool
}

// read returns where a further field would end in each input, and its cost.
func (s *formatSearch) read(f format, next field) (ends []int, cost float64, fits bool) {
	r := run{startsLine: true, endsLine: true, rowsAlign: true, starts: map[bool]bool{}, breaks: map[bool]bool{}}
	for i, input := range s.inputs {
		start := f.starts[len(f.fields)][i]
		length, row := f.span(next, input, i, start)
		if length < 0 || start+length > len(input.tokens) || length%row != 0 {
			return nil, 0, false
		}
		r.add(input.tokens, start, length, row, next.width)
		if next.form == toSentinel {
			if !s.isSentinel(input.tokens[start:]) {
				return nil, 0, false
			}
			length++
		}
		ends = append(ends, start+length)
	}
	cost, fits = r.cost(next)
	const raggedCost = 3
	if len(r.starts) > 1 || len(r.breaks) > 1 {
		cost += raggedCost
	}
	if next.form == counted || next.form == table { // counts mostly come in the order of what they count, one each
		cost += 0.01 * float64(next.count)
		isUser := func(other field) bool { return other.form == counted && other.count == next.count }
		if slices.ContainsFunc(f.fields, isUser) || next.form == table && next.count == next.columns {
			cost += 0.15
		}
	}
	return ends, cost, fits
}

func (r *run) add(tokens []token, start, length, row, width int) {
	r.lengths = append(r.lengths, length)
	for i, t := range tokens[start : start+length] {
		if t.isNumber() {
			r.numbers[i%width]++
		} else {
			r.words[i%width]++
		}
		r.rowsAlign = r.rowsAlign && (t.endsLine || (i+1)%row != 0)
		r.rowsBreak = r.rowsBreak || t.endsLine && (i+1)%row != 0
		if (i+1)%row == 0 && i+1 < length {
			r.breaks[t.endsLine] = true
		}
	}
	if length > 0 {
		startsLine := start == 0 || tokens[start-1].endsLine
		r.starts[startsLine] = true
		r.startsLine = r.startsLine && startsLine
		r.endsLine = r.endsLine && tokens[start+length-1].endsLine
	}
}

// isSentinel reports whether the last of some tokens ends every input, and comes nowhere before.
func (s *formatSearch) isSentinel(tokens []token) bool {
	last := tokens[len(tokens)-1]
	if len(s.inputs) == 1 && last.count() > 0 {
		return false
	}
	for _, input := range s.inputs {
		if input.tokens[len(input.tokens)-1].text != last.text {
			return false
		}
	}
	return slices.IndexFunc(tokens, func(t token) bool { return t.text == last.text }) == len(tokens)-1
}

// cost is low for a field that explains much, and that the lines bear out.
func (r *run) cost(next field) (cost float64, fits bool) {
	isMixed, hasNumbers, hasWords := false, false, false
	for column := range next.width {
		isMixed = isMixed || r.numbers[column] > 0 && r.words[column] > 0
		hasNumbers = hasNumbers || r.numbers[column] > 0
		hasWords = hasWords || r.words[column] > 0
	}
	if next.form == single {
		if isMixed {
			return 3, true
		}
		return 1, true
	}
	longest := slices.Max(r.lengths)
	varies := slices.Min(r.lengths) < longest
	isGrouped := r.rowsAlign && !r.rowsBreak || hasNumbers && hasWords
	if isMixed || longest == 0 || next.width > 1 && !isGrouped {
		return 0, false
	}
	if next.form == toEnd || next.form == toSentinel {
		if len(r.breaks) > 1 { // the lines mean something
			return 0, false
		}
		cost = 4.5
		if next.form == toSentinel {
			cost = 4
		}
		if next.width > 1 {
			cost -= 0.1
		}
		isLong := len(r.lengths) == 1 && longest > maxWidth || longest > maxFields
		return cost, (varies || isLong) && hasNumbers
	}
	cost = 0.8 + 0.05*float64(next.width) + 0.1*math.Abs(float64(next.extra))
	if next.form == table && !r.rowsAlign {
		cost++
	}
	if !r.startsLine {
		cost += 1.5
	}
	if next.extra != 0 && !varies {
		cost += 4
	}
	return cost, r.endsLine || varies
}
