package restructure

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis/syntax"
)

// The templates that add or remove a condition.

const maxTests = 90

func (s *statement) tests() []string { return s.Tests[:min(len(s.Tests), maxTests)] }

// guards makes a statement depend on a test.
func guards(s *statement) {
	const chance = 0.02
	if !s.node.Is("statement") && !s.node.Is(jumps...) {
		return
	}
	own, name := s.codeOf(s.node), s.named(s.node)
	for rank, test := range s.tests() {
		guarded := s.replace([]*syntax.Node{s.node}, s.headed("if", test, own))
		s.offer(share(chance, rank), fmt.Sprintf("Run %s only if '%s'", name, test), guarded)
	}
}

// exits leaves a loop or a function early in some case, or corrects a negative value.
func exits(s *statement) {
	const loopChance, functionChance, signChance = 0.008, 0.03, 0.001
	all, index := s.siblings(s.node)
	if s.owner(s.node).Is(loops...) {
		for rank, test := range s.tests() {
			if index == 0 {
				s.addExit(share(loopChance, rank), gap{s.node, false}, test, "continue")
				s.addExit(share(loopChance, rank), gap{s.node, false}, test, "break")
			}
			if index == len(all)-1 {
				s.addExit(share(loopChance/2, rank), gap{s.node, true}, test, "break")
			}
		}
	}
	opens := s.node.Parent.Parent.Is("function") && !isPreamble(s.node)
	if opens && !slices.ContainsFunc(all[:index], func(n *syntax.Node) bool { return !isPreamble(n) }) {
		for rank, test := range s.testsOfParameters() {
			for i, value := range s.results() {
				s.addExit(share(functionChance, rank)/float64(i+2), gap{s.node, false}, test, "return "+value)
			}
		}
	}
	for _, name := range s.Variables[:min(len(s.Variables), 3)] {
		if s.node.Is("statement", "declaration") && len(uses(s.node, name)) > 0 && s.isNumber(s.node, name) {
			s.addExit(signChance, gap{s.node, true}, name+" < 0", name+" = -"+name)
		}
	}
}

// edges returns early from the statement's function in a case such as an empty list. The fault shows wherever the
// parameter is used, so each statement that uses it offers the same patches.
func edges(s *statement) {
	const chance = 0.03
	function := s.node.Within("function")
	if function == nil || !function.Get("body").Is("block") {
		return
	}
	body := function.Get("body").Children
	first := slices.IndexFunc(body, func(n *syntax.Node) bool { return !isPreamble(n) })
	for _, name := range s.parameters() {
		if first < 0 || len(uses(s.node, name)) == 0 {
			continue
		}
		for i, pattern := range s.language.EdgeTests {
			test := strings.ReplaceAll(pattern, "$1", name)
			for j, value := range s.results() {
				s.addExit(chance/float64((i+1)*(j+2)), gap{body[first], false}, test, "return "+value)
			}
		}
	}
}

func isPreamble(n *syntax.Node) bool { return n.Is("declaration") || n.Item(0).Is("string") }

func (s *statement) addExit(chance float64, g gap, test, action string) {
	side := map[bool]string{false: "above", true: "below"}[g.after]
	title := fmt.Sprintf("Add '%s' for when '%s', %s %s", action, test, side, kindOf(g.node))
	s.offer(chance, title, s.insert(g, s.headed("if", test, s.sentence(action))))
}

// parameters returns the names of the parameters of the statement's function.
func (s *statement) parameters() (names []string) {
	function := s.node.Within("function")
	for _, symbol := range s.File.Symbols {
		if symbol.Role == syntax.Variable && function.Start < symbol.At && symbol.At < function.Get("body").Start {
			names = append(names, symbol.Name)
		}
	}
	return names
}

// testsOfParameters returns the tests that read nothing else.
func (s *statement) testsOfParameters() (tests []string) {
	const most = 40
	parameters := s.parameters()
	isLocal := func(t syntax.Token) bool {
		return slices.Contains(s.Variables, t.Text) && !slices.Contains(parameters, t.Text)
	}
	for _, test := range s.Tests {
		if len(parameters) > 0 && len(tests) < most && !slices.ContainsFunc(s.File.Language.Lex(test), isLocal) {
			tests = append(tests, test)
		}
	}
	return tests
}

// results returns what the statement's function might return in a special case.
func (s *statement) results() (values []string) {
	const most = 8
	returnsValue := false
	for exit := range s.node.Within("function").All("return") {
		value := exit.Item(0)
		returnsValue = returnsValue || value != nil
		if value.Is("number", "true", "false", "null") || value.Is("unary") && value.Item(-1).Is("number") {
			values = append(values, value.Text())
		}
	}
	if !returnsValue {
		return nil
	}
	parameters := s.parameters()
	var distinct []string
	for _, value := range slices.Concat(values, parameters[:min(len(parameters), 1)], s.language.Defaults) {
		if len(distinct) < most && !slices.Contains(distinct, value) {
			distinct = append(distinct, value)
		}
	}
	return distinct
}

// elses makes the statements that follow a branch its alternative.
func elses(s *statement) {
	const chance = 0.02
	all, index := s.siblings(s.node)
	if index == 0 || !all[index-1].Is("if") || hasElse(all[index-1]) {
		return
	}
	for end := index + 1; end <= len(all); end++ {
		if run := all[index:end]; len(run) <= 3 || end == len(all) {
			title := "Put " + s.named(run...) + " under an 'else'"
			s.offer(chance/float64(min(len(run), 3)), title, s.replace(run, s.headed("else", "", s.codeOf(run...))))
		}
	}
}

// unguards removes a whole branch or loop, its "else", or only its header.
func unguards(s *statement) {
	const chance = 0.006
	own := []*syntax.Node{s.node}
	bodies := bodiesOf(s.node)
	if len(bodies) == 0 {
		return
	}
	s.offer(chance, "Remove "+kindOf(s.node), s.remove(own))
	for _, body := range bodies {
		title := fmt.Sprintf("Replace %s with %s alone", kindOf(s.node), s.named(body...))
		if s.isListed(s.node) {
			s.offer(chance/float64(len(bodies)), title, s.replace(own, s.codeOf(body...)))
		}
	}
	if len(bodies) > 1 {
		title := "Remove the 'else' of " + strings.Replace(kindOf(s.node), "the 'if' on ", "", 1)
		s.offer(2*chance, title, s.remove(bodies[len(bodies)-1]))
	}
}
