package llmao

import (
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/checks"
	"darn/engines/internal/common/feature"
)

// The columns of a line's facts. Most are counts.
const (
	marked = iota
	risky
	isC
	isPython
	programSize

	prints
	printsInLoop
	printsThenGoesOn // as a line left over from debugging does
	readsInput
	inclusiveFromZero
	exclusiveFromOne
	countsDown
	offsetBound
	offsetIndex
	openChain // a last "else if" with no else
	equality
	returnsConstant
	recursiveCall
	droppedCall
	opensFunction
	closesFunction
	initialises
	divides

	rareNumber
	rarestName
	lastMention // of a variable that this line assigns
	firstMention
	sameLines
	sameShapes
	afterClosing
	factCount
)

// Facts returns, for each line of file.Code, what can be known of it without the backbone: the evidence against
// it, what its syntax does, and how its names flow through the program.
func Facts(file *syntax.File, language feature.Language, found []checks.Finding) ([][]float32, error) {
	root, err := file.Tree()
	if err != nil {
		return nil, err
	}
	rows := flowFacts(file)
	add := func(offset, column int) {
		if i := file.CodeFrom(file.Lines.At(offset)); i < len(rows) {
			rows[i][column]++
		}
	}
	for _, f := range found {
		add(f.Span.Start, marked+int(feature.Flag(f.Risk)))
	}
	for n := range root.All("call", "for", "binary", "if", "return", "block", "assign", "variable") {
		for _, column := range syntaxFacts(n) {
			add(n.Start, column)
		}
		if n.Is("block") && n.Parent.Is("function") && n.Item(0) != nil {
			add(n.Item(0).Start, opensFunction)
			add(n.Item(-1).Start, closesFunction)
		}
	}
	for _, row := range rows {
		row[isC] = feature.Flag(language.IsC)
		row[isPython] = feature.Flag(language.IsPython)
		row[programSize] = float32(min(len(file.Code), windowLines)) / 16
		for i := range row {
			row[i] = feature.Log(row[i])
		}
	}
	return rows, nil
}

// inputFunctions read the user's input. The adapter was fitted to this one list, whatever the language.
var inputFunctions = []string{"scanf", "input", "getchar", "readline", "readLine", "next", "nextInt", "nextLong"}

// syntaxFacts returns the columns that a node counts towards.
func syntaxFacts(n *syntax.Node) (columns []int) {
	note := func(column int, holds bool) {
		if holds {
			columns = append(columns, column)
		}
	}
	// A run of "<<" or ">>" on a stream counts as a call would.
	name, _ := n.Invocation()
	printing := n.Is("call") && (strings.HasPrefix(name, "print") || name == "puts") || name == "cout"
	next := n.Parent.Sibling(1)
	note(prints, printing)
	note(printsInLoop, printing && n.Within("for", "each", "while") != nil)
	note(printsThenGoesOn, printing && next != nil && !next.Is("return", "break"))
	note(readsInput, n.Is("call") && slices.Contains(inputFunctions, name) || name == "cin")
	switch n.Kind {
	case "call":
		note(recursiveCall, n.Within("function") != nil && n.Name() == n.Within("function").Name())
		note(droppedCall, n.Parent.Is("statement") && !printing)
	case "for":
		start, test := n.Get("init").Tokens(), n.Get("condition")
		from := func(number string) bool {
			return slices.ContainsFunc(start, func(t syntax.Token) bool { return t.Text == number })
		}
		note(inclusiveFromZero, from("0") && test.Does("<="))
		note(exclusiveFromOne, from("1") && test.Does("<"))
		note(countsDown, test.Does(">", ">="))
	case "binary":
		outer := n.Outer()
		isBound := outer.Does("<", "<=", ">", ">=") || outer.Parent.Is("call") && outer.Parent.Name() == "range"
		note(offsetBound, n.Does("+", "-") && isBound)
		note(offsetIndex, n.Does("+", "-") && outer.Is("index", "slice"))
		note(equality, n.Does("==", "!="))
		note(divides, n.Does("/", "//", "%"))
	case "if":
		isElseIf := n.Field == "alternative" && n.Sibling(1) == nil || n.Parent.Is("else")
		note(openChain, isElseIf && n.Get("alternative") == nil)
	case "return":
		note(returnsConstant, n.Item(0).Is("number", "true", "false", "null"))
	case "assign", "variable":
		note(initialises, n.Item(-1).Is("number") && !n.Parent.Is("for"))
	}
	return columns
}

// flowFacts starts a row for each line, with how often its names, its numbers and its like occur in the program.
func flowFacts(file *syntax.File) [][]float32 {
	total := map[string]int{} // of each token in the program
	seen := map[string]int{}  // of each token so far
	lines := map[string]int{}
	shapes := map[string]int{}
	for _, line := range file.Code {
		lines[spelling(line)]++
		shapes[shape(line)]++
		for _, t := range line.Tokens {
			total[t.Text]++
		}
	}
	rows := make([][]float32, len(file.Code))
	for i, line := range file.Code {
		row := make([]float32, factCount)
		row[sameLines] = float32(lines[spelling(line)] - 1)
		row[sameShapes] = float32(shapes[shape(line)] - 1)
		row[afterClosing] = feature.Flag(i > 0 && (file.Code[i-1].Bare() || file.Code[i-1].Depth > line.Depth))
		for j, t := range line.Tokens {
			seen[t.Text]++
			following := ""
			if j+1 < len(line.Tokens) {
				following = line.Tokens[j+1].Text
			}
			if t.Kind == syntax.Number && total[t.Text] == 1 && !slices.Contains([]string{"0", "1", "2"}, t.Text) {
				row[rareNumber]++
			}
			if t.Kind == syntax.Name && following != "(" && following != "." {
				row[rarestName] = max(row[rarestName], 2/float32(total[t.Text]))
				row[lastMention] += feature.Flag(following == "=" && seen[t.Text] == total[t.Text])
				row[firstMention] += feature.Flag(seen[t.Text] == 1)
			}
		}
		rows[i] = row
	}
	return rows
}

// spelling is a line without its spacing.
func spelling(line syntax.Line) string { return strings.Join(syntax.Texts(line.Tokens), " ") }

// shape is a line without its names and constants.
func shape(line syntax.Line) string {
	texts := syntax.Texts(line.Tokens)
	for i, t := range line.Tokens {
		if t.Kind >= syntax.Name {
			texts[i] = "_"
		}
	}
	return strings.Join(texts, " ")
}
