package guard

import (
	"regexp"
	"slices"

	"darn/analysis/syntax"
)

var (
	testName     = regexp.MustCompile(`^(?:_*test|run_?(?i:(?:all_?)?tests)|setUp|tearDown)|(?:_t|[a-z]T)ests?$`)
	expectedName = regexp.MustCompile(`^(?i:expect|want)`)
	verdictWord  = regexp.MustCompile(`(?i)\b(?:fail|pass(?:ed)?\b|ok\b|expected|wrong|mismatch)`)
	failureName  = regexp.MustCompile(`(?i)fail|passed|errors`)
)

// survey finds the tests in a program's own file. A name alone proves nothing, since a beginner's "check" or
// "testPrime" is usually the code to be mended.
type survey struct {
	*Guard
	functions  []*syntax.Node
	own        map[string]bool // the names of the functions and classes
	calls      map[string][]*syntax.Node
	readsInput bool

	checks []*syntax.Node // assertions, comparisons with an expected value, and calls that run tests
	tests  []*syntax.Node // the functions and classes that are test code throughout
}

func newSurvey(g *Guard, readers []string) *survey {
	s := &survey{Guard: g, own: map[string]bool{}, calls: map[string][]*syntax.Node{}}
	for n := range g.root.All("function", "class", "class_declaration", "call", "name") {
		switch n.Kind {
		case "call":
			s.calls[n.Name()] = append(s.calls[n.Name()], n)
			s.readsInput = s.readsInput || slices.Contains(readers, n.Name()) && n.Get("arguments") != nil
		case "name":
			isParameter := n.Within("parameter_list", "formal_parameters") != nil
			s.readsInput = s.readsInput || slices.Contains(g.style.Sources, n.Text()) && !isParameter
		default:
			s.own[n.Name()] = !isMain(n)
			if n.Is("function") {
				s.functions = append(s.functions, n)
			}
			if s.isMarked(n) {
				s.tests = append(s.tests, n)
			}
		}
	}
	for n := range g.root.All() {
		if s.isAssertion(n) || s.isLaunch(n) || s.isInlineCheck(n) {
			s.checks = append(s.checks, n)
		}
	}
	for s.addTests() { // a function that runs tests is test code too
	}
	return s
}

// addTests adds the functions that the checks so far show to be test code, and the calls of them as checks.
func (s *survey) addTests() (added bool) {
	for _, f := range s.functions {
		if !slices.Contains(s.tests, f) && (s.isChecker(f) || s.isTest(f)) {
			s.tests = append(s.tests, f)
			added = true
			if !isMain(f) || !s.readsInput {
				s.checks = append(s.checks, s.calls[f.Name()]...)
			}
		}
	}
	return added
}

func matches(pattern *regexp.Regexp, text string) bool {
	return pattern != nil && pattern.MatchString(text)
}

func isMain(function *syntax.Node) bool { return function.Name() == "main" }

// decorated returns a definition with its decorators.
func decorated(definition *syntax.Node) *syntax.Node {
	if definition.Parent.Is("decorated_definition") {
		return definition.Parent
	}
	return definition
}

func parametersOf(function *syntax.Node) (names []string) {
	list := function.Find(func(n *syntax.Node) bool { return n.Field == "parameters" })
	for name := range list.All("name") {
		if name.Text() != "self" && name.Text() != "cls" && name.Within("type") == nil {
			names = append(names, name.Text())
		}
	}
	return names
}

// isConstant reports whether an expression names nothing.
func isConstant(n *syntax.Node) bool { return n != nil && !n.Has("name") }

// isEquality reports whether a node asks if two things are the same.
func isEquality(n *syntax.Node) bool {
	if n.Is("call") {
		return slices.Contains([]string{"equals", "equalsIgnoreCase", "strcmp", "strncmp", "memcmp"}, n.Name())
	}
	return n.Is("binary") && n.Does("==", "!=")
}

// operands returns what an equality compares.
func operands(equality *syntax.Node) []*syntax.Node {
	if equality.Is("binary") {
		return []*syntax.Node{equality.Item(0), equality.Item(1)}
	}
	if object := equality.Get("object"); object != nil {
		return append([]*syntax.Node{object}, equality.Get("arguments").Items()...)
	}
	return equality.Get("arguments").Items()
}

func (s *survey) isMarked(definition *syntax.Node) bool {
	body := definition.Get("body")
	return body != nil && matches(s.style.Marker, s.file.Text[decorated(definition).Start:body.Start])
}

func (s *survey) isAssertion(n *syntax.Node) bool {
	return n.Is("assert_statement") || n.Is("call") && matches(s.style.Assertion, n.Name())
}

func (s *survey) isLaunch(n *syntax.Node) bool {
	return n.Is("call") && matches(s.style.Launcher, n.Text())
}

func (s *survey) isExit(n *syntax.Node) bool {
	return n.Is("call") && slices.Contains(s.style.Exits, n.Name())
}

func (s *survey) isFailingExit(n *syntax.Node) bool {
	status := n.Get("arguments").Item(0)
	if n.Is("return") && isMain(n.Within("function")) {
		status = n.Item(0)
	} else if !s.isExit(n) {
		return false
	}
	return !slices.Contains([]string{"", "0", "None", "EXIT_SUCCESS"}, status.Text())
}

// givesVerdict reports whether some code fails, or says or counts how a test went.
func (s *survey) givesVerdict(code *syntax.Node) bool {
	return code.Find(func(n *syntax.Node) bool {
		isCounted := n.Is("update", "assign") && failureName.MatchString(n.Item(0).Text())
		isSaid := n.Is("string") && verdictWord.MatchString(n.Text())
		return isCounted || isSaid || n.Is("throw") || s.isAssertion(n) || s.isFailingExit(n)
	}) != nil
}

// triesConstants reports whether code calls one of the program's functions with nothing but constants.
func (s *survey) triesConstants(code *syntax.Node) bool {
	return code.Find(func(n *syntax.Node) bool {
		arguments := n.Get("arguments")
		return n.Is("call") && s.own[n.Name()] && len(arguments.Items()) > 0 && isConstant(arguments)
	}) != nil
}

// isTrial reports whether a node compares such a call with a constant.
func (s *survey) isTrial(n *syntax.Node) bool {
	return isEquality(n) && slices.ContainsFunc(operands(n), s.triesConstants) &&
		slices.ContainsFunc(operands(n), isConstant)
}

// isInlineCheck reports whether a node compares a result with its expected value, without a framework's help.
func (s *survey) isInlineCheck(n *syntax.Node) bool {
	if !isEquality(n) || n.Has("null") {
		return false
	}
	branch, function := n.Within("if"), n.Within("function")
	isPlaced := function == nil || isMain(function) || testName.MatchString(function.Name())
	if s.isTrial(n) && (isPlaced || len(parametersOf(function)) == 0) {
		return s.given.ByStatus && !s.readsInput || s.givesVerdict(statementOf(n))
	}
	if !isPlaced || s.readsInput || !branch.Get("condition").Holds(n) || matches(s.style.EntryTest, n.Text()) {
		return false
	}
	return s.given.ByStatus && s.givesVerdict(branch)
}

// isChecker reports whether a function is a home-made assertion.
func (s *survey) isChecker(f *syntax.Node) bool {
	parameters, calls := parametersOf(f), s.calls[f.Name()]
	if len(parameters) == 0 || len(calls) == 0 || isMain(f) || !s.givesVerdict(f.Get("body")) {
		return false
	}
	isOther := func(n *syntax.Node) bool { return !slices.Contains(parameters, n.Text()) }
	compares := f.Find(func(n *syntax.Node) bool {
		return isEquality(n) && !slices.ContainsFunc(operands(n), isOther)
	}) != nil
	isGivenConstant := func(call *syntax.Node) bool {
		return slices.ContainsFunc(call.Get("arguments").Items(), isConstant)
	}
	isGivenTrial := func(call *syntax.Node) bool {
		return call.Get("arguments").Find(s.isTrial) != nil
	}
	isNamed := slices.ContainsFunc(parameters, expectedName.MatchString) || matches(s.style.Assertion, f.Name())
	return isNamed && (!s.readsInput || slices.ContainsFunc(calls, isGivenConstant)) ||
		compares && !s.readsInput && slices.ContainsFunc(calls, isGivenConstant) ||
		slices.ContainsFunc(calls, isGivenTrial)
}

// isTest reports whether all that a function does is to test.
func (s *survey) isTest(f *syntax.Node) bool {
	if isMain(f) {
		return s.drives(f)
	}
	hasCheck, isBare := slices.ContainsFunc(s.checks, f.Holds), len(parametersOf(f)) == 0
	if isCalled := len(s.calls[f.Name()]) > 0; testName.MatchString(f.Name()) {
		return hasCheck && (isBare || !isCalled) || isBare && !isCalled && s.given.ByStatus
	}
	return isBare && slices.ContainsFunc(s.checks, func(check *syntax.Node) bool {
		return f.Holds(check) && s.isSelfContained(check) && !s.readsInput
	})
}

// isSelfContained reports whether a check is a whole test, and no condition on values that the program works out.
func (s *survey) isSelfContained(check *syntax.Node) bool {
	runsTest := check.Is("call") && slices.ContainsFunc(s.tests, func(t *syntax.Node) bool {
		return t.Name() == check.Name()
	})
	return runsTest || s.isLaunch(check) || s.triesConstants(check)
}

// drives reports whether a main function, or the code outside all functions, only tests the rest of the program.
func (s *survey) drives(main *syntax.Node) bool {
	isInside := func(n *syntax.Node) bool {
		owner := n.Within("function")
		return owner == main || owner == nil && main == s.root
	}
	usesProgram := main.Find(func(n *syntax.Node) bool {
		return n.Is("name", "type_identifier") && s.own[n.Text()] && n.Field != "declarator" &&
			!n.Parent.Is("function", "class") && isInside(n)
	}) != nil
	return !s.readsInput && usesProgram && slices.ContainsFunc(s.checks, isInside)
}

// script returns all that follows the last definition which is no test.
func (s *survey) script() (p part) {
	p.Span = s.root.Span
	for _, statement := range s.root.Items() {
		definition := statement.Find(func(n *syntax.Node) bool { return n.Is("function", "class") })
		if definition == nil || slices.Contains(s.tests, definition) {
			continue
		}
		p.Start = p.End
		if next := statement.Sibling(1); next != nil {
			p.Start = next.Start
		}
	}
	p.isStatement = true
	p.End = s.root.Item(-1).End
	return p
}
