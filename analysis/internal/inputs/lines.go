package inputs

import (
	"fmt"
	"slices"
	"strings"
)

// This file reads the inputs that have no format of tokens: prose, commands, and whatever else.

// readLines gives a line the role of its place if the inputs all have as many lines, and otherwise of its kind.
func readLines(texts []string) []*value {
	all := make([][]string, len(texts))
	for i, text := range texts {
		all[i] = strings.Split(strings.TrimRight(text, "\n"), "\n")
	}
	const fewLines = 4
	commands := commandsIn(all)
	byPlace := len(all[0]) <= fewLines && commands == nil &&
		every(all, func(lines []string) bool { return len(lines) == len(all[0]) })
	placeOf := func(line int) int {
		if byPlace {
			return line
		}
		return min(line, 1) // the first may be a count
	}
	wordiness := map[int]int{}
	for _, lines := range all {
		for j, line := range lines {
			for _, t := range tokenize(line).tokens {
				wordiness[placeOf(j)]++
				if t.isNumber() {
					wordiness[placeOf(j)] -= 2
				}
			}
		}
	}
	trees := make([]*value, len(texts))
	for i, lines := range all {
		var items []*value
		for j, line := range lines {
			role := "line"
			if byPlace {
				role = fmt.Sprint("line ", j+1)
			}
			items = append(items, lineValue(line, role, commands, wordiness[placeOf(j)] > 0))
		}
		trees[i] = &value{kind: record, items: items, between: "\n"}
		trees[i].close = texts[i][len(strings.TrimRight(texts[i], "\n")):]
	}
	unifyKinds(trees)
	if byPlace {
		tieLengths(trees)
	} else {
		listLines(trees)
	}
	return trees
}

func every[T any](all []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(all, func(one T) bool { return !holds(one) })
}

// commandsIn returns the words that start lines, if they are few and come again and again.
func commandsIn(all [][]string) map[string]bool {
	commands, uses := map[string]bool{}, 0
	for _, lines := range all {
		for _, line := range lines {
			if words := strings.Fields(line); len(words) > 0 && !numeral.MatchString(words[0]) {
				commands[words[0]] = true
				uses++
			}
		}
	}
	if uses < 2*len(all) || 3*len(commands) > 2*uses {
		return nil
	}
	return commands
}

// lineValue reads a line of prose as one word, and a command or any other line as tokens.
func lineValue(line, role string, commands map[string]bool, isProse bool) *value {
	input := tokenize(line)
	if len(input.tokens) == 0 {
		return &value{kind: fixed, text: line}
	}
	isCommand := commands[input.tokens[0].text]
	if !isCommand && isProse {
		text := strings.TrimSuffix(line, " ") // one space there is a slip of the examples' author
		return &value{kind: word, role: role, text: text, close: line[len(text):]}
	}
	if isCommand {
		role = input.tokens[0].text
	}
	var items []*value
	for i, t := range input.tokens {
		items = append(items, t.as(number, fmt.Sprintf("%s, %d of %d", role, i+1, len(input.tokens))))
	}
	if isCommand {
		items[0].kind = fixed
	}
	v := gathered(record, role, items, " ")
	v.open, v.before, v.close = v.before, "", input.tail
	return v
}

// tieLengths makes a size of a line that gives the length of the next, with its line end or without.
func tieLengths(trees []*value) {
	for i := 1; i < len(trees[0].items); i++ {
		for _, extra := range []int{0, -1} {
			measures := func(tree *value) bool {
				count, line := tree.items[i-1], tree.items[i]
				return len(count.items) == 1 && line.kind == word && count.first().length()+extra == line.length()
			}
			if !every(trees, measures) {
				continue
			}
			for _, tree := range trees {
				count, line := tree.items[i-1].first(), tree.items[i]
				count.kind, count.dimension = size, line.role
				line.dimension, line.extra = line.role, extra
			}
		}
	}
}

// listLines lets lines come and go, apart from a first that counts them and a last that is always the same. If other
// numbers seem to count something, they and the lines stay as they are.
func listLines(trees []*value) {
	lastOf := func(tree *value) string { return tree.items[len(tree.items)-1].String() }
	hasEnd := every(trees, func(tree *value) bool {
		last := tree.items[len(tree.items)-1]
		return len(tree.items) > 1 && lastOf(tree) == lastOf(trees[0]) && (len(trees) > 1 || len(last.items) == 1)
	})
	hasCount := every(trees, func(tree *value) bool {
		return len(tree.items[0].items) == 1 && tree.items[0].first().text == fmt.Sprint(len(tree.items)-1)
	})
	if !hasCount && every(trees, func(tree *value) bool { return len(countsIn(tree)) > 0 }) {
		for _, tree := range trees {
			for _, count := range countsIn(tree) {
				count.kind = fixed
			}
		}
		return
	}
	for _, tree := range trees {
		lines := &value{kind: list, role: "lines", items: tree.items, between: "\n"}
		switch {
		case hasCount:
			count := tree.items[0].first()
			count.kind, count.role, count.dimension = size, "count", "lines"
			lines.items, lines.dimension = tree.items[1:], "lines"
			for _, inner := range countsIn(lines) {
				inner.kind = fixed
			}
			tree.items = []*value{tree.items[0], lines}
		case hasEnd:
			end := &value{kind: fixed, text: lastOf(tree)}
			lines.items, lines.ends = tree.items[:len(tree.items)-1], end.text
			tree.items = []*value{lines, end}
		default:
			tree.items = []*value{lines}
		}
	}
}

// countsIn returns the numbers that may count the rest of their line, the next line, or the lines below.
func countsIn(lines *value) (counts []*value) {
	for i, line := range lines.items {
		first := line.first()
		if first.kind != number {
			continue
		}
		n, isAlone := first.length(), len(line.items) == 1
		countsNext := i+1 < len(lines.items) && n == lines.items[i+1].length()
		if isAlone && (i == 0 || countsNext) || !isAlone && n == len(line.items)-1 {
			counts = append(counts, first)
		}
	}
	return counts
}
