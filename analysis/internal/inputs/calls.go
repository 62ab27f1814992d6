package inputs

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// This file reads the literals in a call. Whatever else it has stays as it is.

const maxDepth = 8

var lexeme = regexp.MustCompile(`\s+|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|-?\d[\w.]*|[\pL_][\pL\pN_]*|(?s:.)`)

var (
	closers = map[string]string{"[": "]", "(": ")", "{": "}"}
	// takesBrackets matches the end of something after which a bracket calls or indexes, and a minus subtracts.
	takesBrackets = regexp.MustCompile(`[\pL\pN_)\]'"]$`)
)

func readCalls(sources []string) []*value {
	trees := make([]*value, len(sources))
	for i, source := range sources {
		trees[i] = readCall(source)
	}
	tieRows(trees)
	return trees
}

// readCall names each role after the call's other text, so that calls of one function share roles.
func readCall(source string) *value {
	lexemes := lexeme.FindAllString(source, -1)
	tree := &value{kind: record}
	skeleton, previous := "", ""
	for at := 0; at < len(lexemes); {
		v, end := literal(lexemes, at, 0)
		if v == nil || takesBrackets.MatchString(previous) {
			v, end = &value{kind: fixed, text: lexemes[at]}, at+1
			skeleton += strings.TrimSpace(v.text)
		} else {
			v.name(skeleton + "_")
		}
		tree.items = append(tree.items, v)
		previous = lexemes[end-1]
		at = end
	}
	return tree
}

// literal returns the one that starts at a lexeme, and where it ends; or nil.
func literal(lexemes []string, at, depth int) (*value, int) {
	if at >= len(lexemes) || depth > maxDepth {
		return nil, at
	}
	text := lexemes[at]
	switch {
	case numeral.MatchString(text):
		return &value{kind: number, text: text}, at + 1
	case len(text) > 1 && (text[0] == '"' || text[0] == '\'') && !strings.Contains(text, `\`):
		quote := text[:1]
		return &value{kind: word, text: text[1 : len(text)-1], open: quote, close: quote, without: quote}, at + 1
	case text == "True" || text == "False" || text == "None" || len(text) > 1 && strings.ContainsAny(text[:1], `"'`):
		return &value{kind: fixed, text: text}, at + 1
	case closers[text] != "":
		return collection(lexemes, at, depth)
	}
	return nil, at
}

func collection(lexemes []string, at, depth int) (*value, int) {
	v := &value{kind: list, open: lexemes[at], close: closers[lexemes[at]], between: ", "}
	next := func() string {
		for at < len(lexemes) && strings.TrimSpace(lexemes[at]) == "" {
			at++
		}
		if at == len(lexemes) {
			return ""
		}
		return lexemes[at]
	}
	commas := 0
	for at++; next() != v.close; {
		var item, mapped *value
		item, at = literal(lexemes, at, depth+1)
		if item != nil && next() == ":" && v.open == "{" {
			at++
			next()
			mapped, at = literal(lexemes, at, depth+1)
			item = &value{kind: record, items: []*value{item, mapped}, between: ": "}
		}
		if item == nil || slices.Contains(item.items, nil) || next() != "," && next() != v.close {
			return nil, at
		}
		v.items = append(v.items, item)
		if next() == "," {
			commas++
			at++
		}
	}
	if v.open == "(" && len(v.items) == 1 && commas == 0 { // the brackets only group
		return nil, at
	}
	if v.open == "(" {
		v.lone = ","
	}
	isUnlike := func(item *value) bool { return item.kind != v.items[0].kind }
	isMixed, isPair := slices.ContainsFunc(v.items, isUnlike), len(v.items) == 2 && v.items[0].items == nil
	if v.open == "(" && (isMixed || depth > 0 && isPair) || depth > 0 && isMixed {
		v.kind = record
	}
	return v, at + 1
}

// name gives a literal its role, and its items theirs. A role has values of only one kind.
func (v *value) name(role string) {
	v.role = fmt.Sprint(role, ":", v.kind)
	for i, item := range v.items {
		if v.kind == record {
			item.name(fmt.Sprintf("%s.%d", role, i))
		} else {
			item.name(role + "[]")
		}
	}
}

// tieRows keeps the inner lists of a role as long as each other, if they are so in every example.
func tieRows(trees []*value) {
	isRagged := map[string]bool{}
	var rows []*value
	for _, tree := range trees {
		for _, outer := range tree.those(list) {
			for _, row := range outer.items {
				isRagged[row.role] = isRagged[row.role] || row.length() != outer.items[0].length()
				if row.kind == list {
					rows = append(rows, row)
				}
			}
		}
	}
	for _, row := range rows {
		if !isRagged[row.role] {
			row.dimension = row.role
		}
	}
}
