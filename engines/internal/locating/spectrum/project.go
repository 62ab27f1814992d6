package spectrum

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/analysis/testrun"
	"darn/engines/internal/locating/history"
)

// These scale the weight of a line in a project.
const (
	// sharpness is the power to which Ochiai's score is raised. A project has many more lines than a program.
	sharpness = 3
	// deciderShare is what a condition gets of the score of the statements that it leads to.
	deciderShare = 0.6
	// definerShare is what a line that no test runs, such as a constant's, gets of the score of those that use it.
	definerShare = 0.25
	// strayShare is what a line gets of the best score, if it ran only outside the failing tests.
	strayShare = 0.0002

	innermostFactor = 5
	tracedFactor    = 2
	finalFactor     = 4
	namesakeFactor  = 2.5 // a failing test is named after its function
	operatorFactor  = 2
	throwFactor     = 0.4 // it reports a fault, and seldom is one
	headFactor      = 0.15
)

var ageFactors = [...]float64{history.Old: 1, history.Recent: 2, history.LastCommit: 6, history.Uncommitted: 20}

// WeighProject returns, for each of a survey's files, each code line's chance of holding the fault.
func WeighProject(v *testrun.Survey, changes history.Changes) [][]float64 {
	all := make([][]float64, len(v.Files))
	best := 0.0
	for i, f := range v.Files {
		for _, reach := range f.Lines {
			score := suspicion(reach, v.Failing)
			all[i] = append(all[i], score)
			best = max(best, score)
		}
	}
	total := 0.0
	for i, f := range v.Files {
		if len(f.Traced) == 0 && !slices.ContainsFunc(f.Lines, func(r testrun.Reach) bool { return r.Ran }) {
			continue
		}
		w := weighing{Surveyed: f, scores: all[i], best: best, names: v.Names}
		w.weigh()
		for j, line := range f.File.Code {
			all[i][j] *= ageFactors[changes.Of(f.Path, line.Number)]
			total += all[i][j]
		}
	}
	for _, weights := range all {
		for j := range weights {
			weights[j] /= max(total, math.SmallestNonzeroFloat64)
		}
	}
	return all
}

// suspicion is Ochiai's score, sharpened. One line that mends every failure has run in each, so any other falls fast.
func suspicion(r testrun.Reach, failing int) float64 {
	if r.Failing == 0 {
		return 0
	}
	share := float64(r.Failing) / float64(failing)
	score := float64(r.Failing) / math.Sqrt(float64(failing*(r.Failing+r.Passing)))
	return math.Pow(score, sharpness) * share * share
}

// weighing turns one file's scores into weights, in place.
type weighing struct {
	*testrun.Surveyed
	scores []float64
	best   float64 // the highest score in the project
	names  []string
}

func (w weighing) weigh() {
	root, _ := w.File.Tree() // the same text has been parsed once already
	w.creditDeciders(root)
	w.creditDefiners(root)
	for i, line := range w.File.Code {
		if w.Lines[i].Ran {
			w.scores[i] = max(w.scores[i], strayShare*w.best)
		}
		if depth, isTraced := w.Traced[line.Number]; isTraced {
			factor := float64(tracedFactor)
			if depth == 0 {
				factor = innermostFactor
			}
			if w.best == 0 { // nothing ran, so it is where the build failed
				w.scores[i] = factor
				continue
			}
			if w.Lines[i].Failing == 0 && line.Statement != syntax.Definition { // the probes missed it
				w.scores[i] = max(w.scores[i], w.best/innermostFactor)
			}
			w.scores[i] *= factor
		}
		if w.Final[i] {
			w.scores[i] *= finalFactor
		}
		w.scores[i] *= proneness(line)
	}
	for n := range root.All("function", "throw") {
		switch {
		case n.Is("throw"):
			w.scale(n, throwFactor)
		case n.Within("function") == nil && w.isNamesake(n):
			w.scale(n, namesakeFactor)
		}
	}
}

// span returns the indexes of the code lines from one that holds an offset up to, and with, one that holds another.
func (w weighing) span(start, end int) (first, after int) {
	return w.File.CodeFrom(w.File.Lines.At(start)), w.File.CodeFrom(w.File.Lines.At(end) + 1)
}

func (w weighing) scale(n *syntax.Node, factor float64) {
	first, after := w.span(n.Start, n.End)
	for i := first; i < after; i++ {
		w.scores[i] *= factor
	}
}

// creditDeciders raises a condition that sends the failing tests where the others do not go. It runs in both, so its
// own score is low even if it is wrong.
func (w weighing) creditDeciders(root *syntax.Node) {
	own := slices.Clone(w.scores)
	for n := range root.All("if", "while", "for", "each") {
		led := []*syntax.Node{n.Sibling(1)}
		head := n.End
		for _, child := range n.Children {
			if !slices.Contains([]string{"body", "consequence", "alternative"}, child.Field) {
				continue
			}
			if before := child.Sibling(-1); before != nil {
				head = min(head, before.End)
			}
			for child.Is("block", "else") {
				child = child.Item(0)
			}
			led = append(led, child)
		}
		if n.Field == "alternative" {
			led[0] = nil
		}
		best := 0.0
		for _, next := range led {
			if next != nil && !next.Is("function", "class") {
				first, _ := w.span(next.Start, next.Start)
				best = max(best, own[min(first, len(own)-1)])
			}
		}
		first, after := w.span(n.Start, head)
		for i := first; i < after; i++ {
			if w.Lines[i].Failing > 0 {
				w.scores[i] = max(w.scores[i], deciderShare*best)
			}
		}
	}
}

// creditDefiners scores the lines outside the bodies of functions by the lines that use what they define. A function's
// head goes by its body.
func (w weighing) creditDefiners(root *syntax.Node) {
	inFunction := make([]bool, len(w.scores))
	for function := range root.All("function") {
		body := function.Get("body")
		if body == nil {
			continue
		}
		first, after := w.span(function.Start, function.End)
		start, _ := w.span(body.Start, body.Start)
		best := slices.Max(append(slices.Clone(w.scores[first:after]), 0))
		for i := first; i < after; i++ {
			inFunction[i] = true
			if i <= start && w.Lines[i].Failing == 0 && slices.Contains(syntax.Texts(w.File.Code[i].Tokens), "=") {
				w.scores[i] = headFactor * best // it has a default value
			}
		}
	}
	users := map[string]float64{}
	for i, line := range w.File.Code {
		for _, token := range line.Tokens {
			if token.Kind == syntax.Name && inFunction[i] {
				users[token.Text] = max(users[token.Text], w.scores[i])
			}
		}
	}
	for _, symbol := range w.File.Symbols {
		i, _ := w.span(symbol.At, symbol.At)
		isValue := symbol.Role == syntax.Variable || symbol.Role == syntax.Macro
		if i < len(inFunction) && !inFunction[i] && isValue && hasValue(w.File.Code[i]) {
			w.scores[i] = max(w.scores[i], definerShare*users[symbol.Name])
		}
	}
}

func hasValue(line syntax.Line) bool {
	return slices.ContainsFunc(line.Tokens, func(t syntax.Token) bool { return t.Text == "=" || t.Kind >= syntax.Number })
}

var operators = strings.Fields("< <= > >= == != && || ! + - * / % += -= ? and or not in is")

// proneness is how readily a line goes wrong, from what it holds. It is zero for one with no logic.
func proneness(line syntax.Line) float64 {
	isLogic := func(t syntax.Token) bool {
		return t.Kind < syntax.String && !slices.Contains(strings.Fields("( ) [ ] { } ; : , else try do finally"), t.Text)
	}
	if line.Statement == syntax.Import || !slices.ContainsFunc(line.Tokens, isLogic) {
		return 0
	}
	weight := math.Sqrt(float64(len(line.Tokens)))
	if line.Tokens[0].Text == "assert" {
		return weight * throwFactor
	}
	if slices.ContainsFunc(line.Tokens, func(t syntax.Token) bool { return slices.Contains(operators, t.Text) }) {
		weight *= operatorFactor
	}
	return weight
}

var nonLetters = regexp.MustCompile(`[^\pL\d]`)

// isNamesake reports whether a failing test has a function's name in its own.
func (w weighing) isNamesake(function *syntax.Node) bool {
	const shortest = 4
	plain := func(name string) string { return strings.ToLower(nonLetters.ReplaceAllString(name, "")) }
	name := plain(function.Name())
	return len(name) >= shortest && slices.ContainsFunc(w.names, func(test string) bool {
		return strings.Contains(plain(test), name)
	})
}
