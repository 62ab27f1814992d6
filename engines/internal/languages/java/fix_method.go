package java

import (
	"regexp"
	"slices"
	"strings"

	"darn/engines/internal/checks"
	"darn/engines/internal/common/feature"
)

// constructorsWithType mends a constructor that a return type has turned into a method.
func constructorsWithType(s *site) suggestions {
	class := s.said[0]
	for method := range s.classNamed(class).All("function") {
		kind, name := method.Get("type"), method.Get("name")
		if kind.Text() != "void" || !strings.EqualFold(name.Text(), class) {
			continue
		}
		why := because("With 'void' before it, %s is an ordinary method and not a constructor. "+
			"| A constructor has no return type.", name)
		return why.offer(certain, phrase("Remove 'void' from the constructor of %s", class),
			between(kind.Start, name.End, class))
	}
	return nil
}

// wrongArguments mends or explains a call whose arguments do not fit.
func wrongArguments(s *site) suggestions {
	call := s.enclosing("call", creation)
	name, arguments := s.said[0], checks.Arguments(call)
	switch {
	case oneOf(name, "println print") && len(arguments) > 1:
		return joinedArguments(call)
	case name == "Scanner" && call.Is(creation) && len(arguments) == 0:
		why := because("A Scanner must be told what to read. | 'System.in' is the keyboard.")
		return why.rewrite(certain, call.Get("arguments"), "(System.in)")
	case call == nil && !s.innermost().Parent.Is("explicit_constructor_invocation"):
		return s.missingSuper(name)
	}
	if found := s.swappedArguments(call, name); found != nil {
		return found
	}
	if match := requiredAndFound.FindStringSubmatch(withoutPackages(s.Error.Message)); match != nil {
		list := strings.NewReplacer(",", ", ", "no arguments", "nothing")
		return because("'%s' takes (%s), and this gives it (%s).",
			name, list.Replace(match[1]), list.Replace(match[2])).
			noFix()
	}
	return because("No form of '%s' takes these arguments.", name).noFix()
}

// missingSuper passes a constructor's first parameters on to its parent's, if they are of the types that it takes.
func (s *site) missingSuper(parent string) suggestions {
	why := because("A constructor starts by calling that of its parent class, and %s's needs arguments. "+
		"| Pass them with 'super(...)' on its first line.", parent)
	constructor := s.enclosing("function")
	match := requiredAndFound.FindStringSubmatch(withoutPackages(s.Error.Message))
	first, parameters := constructor.Get("body").Item(0), declaredIn(constructor)
	if match == nil || first == nil || first.Is("explicit_constructor_invocation") {
		return why.noFix()
	}
	var names []string
	for i, kind := range strings.Split(match[1], ",") {
		if i >= len(parameters) || declaredType(parameters[i]) != kind {
			return why.noFix()
		}
		names = append(names, parameters[i].Name())
	}
	line := "super(" + strings.Join(names, ", ") + ");"
	return why.offer(likely, "Add "+quote(line), before(first, line+s.newline(first)))
}

var requiredAndFound = regexp.MustCompile(`; required: (.*?); found: (.*?);`)

// joinedArguments mends println("total", n).
func joinedArguments(call *node) suggestions {
	arguments := checks.Arguments(call)
	if arguments[0].Is("string") && strings.Contains(arguments[0].Text(), "%") && call.Name() == "print" {
		return because("'print' does not fill in a format. | 'printf' does.").rewrite(likely, call.Get("name"),
			"printf")
	}
	if format := arguments[0]; format.Is("string") && formatField.MatchString(format.Text()) {
		why := because("'println' does not fill in a format. | 'printf' does, and '%%n' ends its line.")
		return why.offer(likely, "Use 'printf'",
			replace(call.Get("name"), "printf"), between(format.End-1, format.End-1, "%n"))
	}
	joined := arguments[0].Text()
	for i, argument := range arguments[1:] {
		if !argument.Is("string") && !arguments[i].Has("string") {
			joined += ` + " "`
		}
		joined += " + " + operand(argument)
	}
	why := because("%s prints one value. | Join the parts with '+'.", call.Get("name"))
	return why.offer(likely, "Join what is printed with '+'",
		between(arguments[0].Start, arguments[len(arguments)-1].End, joined))
}

var formatField = regexp.MustCompile(`%[-\d.]*[dsfc]`)

// swappedArguments mends two arguments that are each of the other's type.
func (s *site) swappedArguments(call *node, name string) suggestions {
	arguments := checks.Arguments(call)
	for _, method := range s.methodsNamed(name) {
		parameters := declaredIn(method)
		if len(parameters) != len(arguments) {
			continue
		}
		fits := func(argument, parameter int) bool {
			given, wanted := s.typeOf(arguments[argument]), declaredType(parameters[parameter])
			return given == wanted || given == "int" && oneOf(wanted, numberTypes)
		}
		var wrong []int
		for i := range arguments {
			if !fits(i, i) {
				wrong = append(wrong, i)
			}
		}
		if len(wrong) == 2 && fits(wrong[0], wrong[1]) && fits(wrong[1], wrong[0]) {
			a, b := arguments[wrong[0]], arguments[wrong[1]]
			why := because("The arguments are not in the order of the parameters of '%s'.", name)
			return why.offer(certain, phrase("Swap %s and %s", a, b), replace(a, b.Text()), replace(b, a.Text()))
		}
	}
	return nil
}

// misorderedArguments mends swapped arguments, which javac reports as one value of the wrong type.
func misorderedArguments(s *site) suggestions {
	list := s.expression().Outer()
	if !list.Is(argumentList) {
		return nil
	}
	call := list.Parent
	if call.Is(creation) {
		return s.swappedArguments(call, call.Get("type").Text())
	}
	return s.swappedArguments(call, call.Name())
}

// returnTypes gives a method the return type that it lacks, or a constructor its class's name.
func returnTypes(s *site) suggestions {
	method := s.enclosing("function")
	name, class := method.Get("name"), method.Within("class")
	if name == nil || name.Start != s.Error.At || class == nil {
		return nil
	}
	kind := s.returnedType(method)
	isCalled := s.root.Find(func(n *node) bool { return n.Is("call") && n.Name() == name.Text() }) != nil
	namedAsClass := feature.Similarity(name.Text(), class.Name()) > 0.6 || name.Text() == capitalised(name.Text()) ||
		oneOf(name.Text(), "constructor __init__")
	if kind == "void" && namedAsClass && !isCalled && !hasModifier(method, "static") {
		why := because("A constructor must have exactly the name of its class. | That is '%s'.", class.Name())
		return why.rewrite(certain, name, class.Name())
	}
	why := because("A method must say what type it returns, before its name. | %s returns %s.", name, aOrAn(kind))
	switch kind {
	case "":
		return because("A method must say what type it returns, before its name.").noFix()
	case "void":
		why = because("A method must say what type it returns, before its name. | 'void' stands for nothing.")
	}
	return why.offer(certain, phrase("Insert '%s' before %s", kind, name), before(name, kind+" "))
}

// valuesFromVoid gives a void method the type of what it returns.
func valuesFromVoid(s *site) suggestions {
	method := s.enclosing("function")
	written, kind := method.Get("type"), s.returnedType(method)
	switch {
	case written == nil:
		return nil
	case method.Name() == "main" && s.enclosing("return").Item(0).Text() == "0":
		why := because("In Java, 'main' returns nothing.")
		return why.rewrite(likely, s.enclosing("return"), "return;")
	case method.Name() == "main" || kind == "" || kind == "void":
		return because("'%s' is declared void, so it cannot return a value.", method.Name()).noFix()
	}
	why := because("'%s' is declared void, and returns %s. | Declare that type in place of 'void'.",
		method.Name(), aOrAn(kind))
	return why.offer(likely, phrase("Make '%s' return %s", method.Name(), kind), replace(written, kind))
}

// missingReturns mends a method that can end without returning its value.
func missingReturns(s *site) suggestions {
	method := s.enclosing("function", "lambda")
	last, kind := method.Get("body").Item(-1), method.Get("type").Text()
	if last == nil || kind == "" {
		return nil
	}
	why := because("'%s' must return %s, and can reach its end without doing so.", method.Name(), aOrAn(kind))
	add := func(confidence float64, value string) suggestions {
		line := "return " + value + ";"
		return why.offer(confidence, phrase("Add '%s' at the end", line), after(last, s.newline(last)+line))
	}
	returns := returnsOf(method)
	if len(returns) == 0 {
		isUsed := func(n *node) bool { return n.Is("call") && n.Name() == method.Name() && !n.Parent.Is("statement") }
		result := resultVariable(method, kind)
		switch valueIsUsed := s.root.Find(isUsed) != nil; {
		case result != "" && (valueIsUsed || !strings.Contains(last.Text(), ".print")):
			return add(likely, result)
		case !valueIsUsed && !strings.HasPrefix(method.Name(), "get"):
			why = because("'%s' is declared to return %s, and returns nothing. | Declare it void.",
				method.Name(), aOrAn(kind))
			return why.offer(probable, phrase("Make '%s' void", method.Name()), replace(method.Get("type"), "void"))
		}
		return why.noFix()
	}
	only := returns[0].Item(0).Text()
	allSame := !slices.ContainsFunc(returns, func(r *node) bool { return r.Item(0).Text() != only })
	searches := last.Is("for", "each", "while") && last.Holds(returns[len(returns)-1])
	switch {
	case allSame && (only == "true" || only == "false"):
		return add(likely, map[string]string{"true": "false", "false": "true"}[only])
	case searches && allSame && kind == "int" && last.Get("init").Name() == only:
		return add(probable, "-1")
	}
	if found := s.lastBranch(why, last); found != nil {
		return found
	}
	return because("%s | Decide what it returns when none of its 'return' lines is reached.", why.Cause).noFix()
}

// resultVariable returns the one variable of a type that a method declares in its outermost block, or "".
func resultVariable(method *node, kind string) string {
	isOtherType := func(n *node) bool { return declaredType(n) != kind }
	candidates := slices.DeleteFunc(declaredIn(method.Get("body")), isOtherType)
	last := method.Get("body").Item(-1)
	if len(candidates) > 1 && last.Is("declaration") && last.Holds(candidates[len(candidates)-1]) {
		candidates = candidates[len(candidates)-1:]
	}
	if len(candidates) != 1 {
		return ""
	}
	return candidates[0].Name()
}

// complements lists the sets of comparisons of which one must hold.
var complements = []string{"< >=", "<= >", "!= ==", "< == >"}

// lastBranch turns the last "else if" of a chain into an "else", if its condition is all that is left.
func (s *site) lastBranch(why reason, chain *node) suggestions {
	var operators []string
	first, last := chain.Get("condition"), chain
	for branch := chain; branch.Is("if"); branch = branch.Get("alternative") {
		condition := branch.Get("condition")
		if !condition.Get("left").Same(first.Get("left")) || !condition.Get("right").Same(first.Get("right")) {
			return nil
		}
		operators = append(operators, condition.Operator().Text())
		last = branch
	}
	slices.Sort(operators)
	if last.Get("alternative") != nil || !slices.Contains(complements, strings.Join(operators, " ")) {
		return nil
	}
	why.Cause += " Java does not work out that one of these conditions must hold, so end with a plain 'else'."
	condition := last.Children[0]
	return why.offer(certain, "Make the last branch a plain 'else'",
		between(s.File.Tokens[s.File.TokenFrom(last.Start)-1].End, condition.End, ""))
}

// unreachableStatements mends or explains a statement that can never run.
func unreachableStatements(s *site) suggestions {
	statement := s.innermost()
	for statement.Parent != nil && !statement.Parent.Is("block", "switch_block_statement_group") {
		statement = statement.Parent
	}
	previous := statement.Sibling(-1)
	switch {
	case previous.Is("while", "for", "do"):
		if semicolon := previous.Tokens()[len(previous.Tokens())-1]; statement.Is("block") && semicolon.Text == ";" {
			why := because("The ';' after the loop's header is its whole body, so the loop never ends.")
			return why.offer(certain, "Remove the ';'", between(semicolon.Start, semicolon.End, ""))
		}
		return because("The loop above never ends, so this can never run. | Give the loop a way out.").noFix()
	case !previous.Is("return", "break", "continue", "throw"):
		return because("Every path above this line has left already, so it can never run.").noFix()
	}
	why := because("Nothing can run after the '%s' above this line.", previous.Tokens()[0].Text)
	if statement.Is("break") {
		return why.offer(certain, "Remove the 'break'", s.remove(statement))
	}
	last := statement.Parent.Item(-1)
	if statement.Parent.Is("block") && last.Is("statement") {
		why.Cause += " Move this above it."
		return why.offer(probable, phrase("Move %s to the end of its block", previous),
			between(previous.Start, statement.Start, ""), after(last, s.newline(previous)+previous.Text()))
	}
	return why.noFix()
}

// weakerAccess makes a method as visible as the one that it overrides.
func weakerAccess(s *site) suggestions {
	method, access := s.enclosing("function"), s.said[1]
	if method == nil {
		return nil
	}
	change := s.insertAt(s.afterAnnotations(method), access+" ")
	for _, t := range modifiersOf(method).Tokens() {
		if oneOf(t.Text, accessWords) {
			change = between(t.Start, t.End, access)
		}
	}
	why := because("'%s' takes the place of a %s method, and is less visible than that. | Make it %s too.",
		method.Name(), access, access)
	return why.offer(certain, phrase("Make '%s' %s", method.Name(), access), change)
}

// misspelledOverrides mends the name of a method that is marked @Override and overrides nothing.
func misspelledOverrides(s *site) suggestions {
	name := s.enclosing("function").Get("name")
	if name == nil {
		return nil
	}
	var inherited []string
	for _, d := range s.known("method", "") {
		inherited = append(inherited, d.Name)
	}
	problem := phrase("%s is marked @Override, and no parent class or interface has such a method.", name)
	if len(s.known("method", name.Text())) > 1 {
		return because("%s | Its parameters must be the same as the parent's.", problem).noFix()
	}
	if found := respell(name, inherited, problem); found != nil {
		return found
	}
	return because("%s", problem).noFix()
}

// unimplementedMethods mends the name of a method that a class must have, or says that it is lacking.
func unimplementedMethods(s *site) suggestions {
	class, wanted, parent := s.said[0], s.said[1], s.said[2]
	problem := phrase("%s must have the method '%s', which %s declares.", class, wanted, parent)
	for _, method := range s.classNamed(class).Get("body").Items() {
		if near, confidence := nearest(method.Name(), []string{wanted}); near != nil && method.Is("function") {
			why := because("%s | '%s' is probably a misspelling of it.", problem, method.Name())
			return why.rewrite(confidence, method.Get("name"), wanted)
		}
	}
	return because("%s | Write it, with the same parameters.", problem).noFix()
}

// parentKinds mends "extends" before an interface, and "implements" before a class.
func parentKinds(s *site) suggestions {
	right, ok := map[string]string{"extends": "implements", "implements": "extends"}[s.Text(s.Token-1)]
	if !ok {
		return nil
	}
	why := because("A class extends a class, and implements an interface.")
	return why.offer(certain, phrase("Change '%s' to '%s'", s.Text(s.Token-1), right), s.replaceToken(s.Token-1, right))
}

// abstractObjects mends "new List<>()".
func abstractObjects(s *site) suggestions {
	kind := rawType(s.said[0])
	name := s.enclosing(creation).Get("type").Find(func(n *node) bool { return n.Text() == kind })
	_, class := newObject(kind)
	if class == "" || name == nil {
		return because("%s is abstract, so no object can be made of it. | Use a class that completes it.", kind).noFix()
	}
	why := because("%s is an interface, so no object can be made of it. | %s is the usual class for it.", kind, class)
	changes := append(s.importing("java.util", class), replace(name, class))
	return why.offer(certain, phrase("Change '%s' to '%s'", kind, class), changes...)
}
