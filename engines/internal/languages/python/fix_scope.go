package python

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/engines/internal/checks"
	"darn/engines/internal/compilefix/propose"
)

// statementIn returns the statement that holds a node, and stands directly in a block or module.
func statementIn(block, n *node) *node {
	for n != nil && n.Parent != block {
		n = n.Parent
	}
	return n
}

// above adds lines over a statement.
func (u *unknown) above(statement *node, code string) analysis.Edits {
	return propose.Insert(statement.Start, code+u.File.Lines.Ending()+u.File.Lines.Indent(statement.Line()))
}

// usedTooEarly moves a definition above the line that needs it.
func (u *unknown) usedTooEarly() []propose.Suggestion {
	binding := named(u.bindings[u.root], u.Name)
	user, definition := statementIn(u.root, u.use), statementIn(u.root, binding)
	if binding == nil || definition.Start <= user.Start {
		return nil
	}
	const why = "Python runs a file from the top, and '%s' is not defined until line %d."
	moving := []*node{definition}
	confidence := 0.92
	gap := u.File.Lines.Ending()
	switch {
	case definition.Is("function", "class", "decorated_definition"):
		moving = u.neededBy(definition, user)
	case definition.Is("import_statement", "import_from_statement"):
		gap = ""
	case u.standsAlone(definition, user):
		confidence = 0.6
		gap = ""
	default:
		return noFix(why, u.Name, binding.Line()+1)
	}
	var edits analysis.Edits
	for _, statement := range moving {
		end := u.File.Lines.Span(u.File.Lines.At(statement.End)).End
		start := len(strings.TrimRight(u.File.Text[:statement.Start], " \t\r\n"))
		edits = append(edits, u.above(user, u.File.Text[statement.Start:end]+gap)...)
		edits = append(edits, analysis.Edit{Span: analysis.Span{Start: start, End: end}})
	}
	title := fmt.Sprintf("Move the definition of '%s' above line %d", u.Name, user.Line()+1)
	return offer(suggest(title, edits), confidence, why+" | Define it first.", u.Name, binding.Line()+1)
}

// neededBy returns a definition, with those below a statement that it uses, in the order of the text.
func (u *unknown) neededBy(definition, below *node) []*node {
	needed := []*node{definition}
	for i := 0; i < len(needed); i++ {
		for n := range needed[i].All("name") {
			other := statementIn(u.root, named(u.bindings[u.root], n.Text()))
			isDefinition := other.Is("function", "class", "decorated_definition")
			if isDefinition && other.Start > below.Start && !slices.Contains(needed, other) {
				needed = append(needed, other)
			}
		}
	}
	slices.SortFunc(needed, func(a, b *node) int { return a.Start - b.Start })
	return needed
}

// standsAlone reports whether a statement is an assignment that needs nothing from another statement on.
func (u *unknown) standsAlone(statement, from *node) bool {
	assignment := statement.Item(0)
	needsLater := assignment.Get("right").Find(func(n *node) bool {
		isLater := func(binding *node) bool { return binding.Text() == n.Text() && binding.Start >= from.Start }
		return n.Is("name") && slices.ContainsFunc(u.bindings[u.root], isLater)
	})
	return statement.Is("statement") && assignment.Does("=") && needsLater == nil
}

// addParameter puts a name first or last among a function's parameters.
func addParameter(function *node, name string, first bool) analysis.Edits {
	list := function.Get("parameters")
	switch {
	case len(list.Items()) == 0:
		return propose.Insert(list.Start+1, name)
	case first:
		return propose.Insert(list.Item(0).Start, name+", ")
	}
	return propose.Insert(list.Item(-1).End, ", "+name)
}

// missingSelf gives a method the parameter that it uses and lacks.
func (u *unknown) missingSelf() []propose.Suggestion {
	if u.Name != "self" {
		return nil
	}
	method := u.use.Within("function")
	for method != nil && checks.ClassOf(method) == nil {
		method = method.Within("function")
	}
	first := method.Get("parameters").Item(0)
	switch {
	case method == nil:
		return noFix("'self' exists only inside a method, and this line is not in one. Check its indentation.")
	case method.Parent.Is("decorated_definition") && strings.Contains(method.Parent.Item(0).Text(), "method"):
		return noFix("'%s' is not called on an object, so it has no 'self'.", method.Name())
	case first.Text() == "this" || checks.Closest(first.Text(), []string{"self"}) != "":
		var mentions []*node
		for n := range method.All("name") {
			if n.Same(first) {
				mentions = append(mentions, n)
			}
		}
		const why = "This method calls its object '%s' in one place and 'self' in another."
		return offer(u.replacing(mentions, "self"), 0.95, why, first.Text())
	}
	s := suggest(fmt.Sprintf("Add 'self' to the parameters of '%s'", method.Name()), addParameter(method, "self", true))
	const why = "'%s' uses 'self', and has no such parameter. | A method's first parameter is 'self'."
	return offer(s, 0.96, why, method.Name())
}

// ownMember puts 'self.' before a name that belongs to the method's class.
func (u *unknown) ownMember() []propose.Suggestion {
	method := u.use.Within("function")
	class := checks.ClassOf(method)
	if class == nil {
		return nil
	}
	members, _ := checks.Members(class)
	member := named(members, u.Name)
	owner := method.Get("parameters").Item(0).Text()
	var edits analysis.Edits
	switch outer := u.use.Outer(); {
	case outer.Is("assign") && outer.Get("left").Name() == u.Name, member == nil && method.Name() == "__init__":
		return nil // as in "self.age = age", a parameter is missing
	case member == nil:
		return u.keptInConstructor(class)
	case method.Parent.Is("decorated_definition") && strings.Contains(method.Parent.Text(), "@staticmethod"):
		owner = class.Name()
	case !oneOf(owner, "self cls this"):
		owner = "self"
		edits = addParameter(method, owner, true)
	}
	uses := u.usesIn(method)
	for _, use := range uses {
		// A method that was called as a function may have been passed the object.
		if call := use.Parent; isCalled(use) && checks.Argument(call, 0).Text() == owner {
			end := call.End - 1
			if second := checks.Argument(call, 1); second != nil {
				end = checks.Arguments(call)[1].Start
			}
			edits = append(edits, analysis.Edit{Span: analysis.Span{Start: checks.Argument(call, 0).Start, End: end}})
		}
	}
	s := u.replacing(uses, owner+"."+u.Name)
	const why = "'%s' belongs to the object, and a method cannot reach it by its name alone. | Write '%s.%[1]s'."
	return offer(suggest(s.Title, s.Edits, edits), 0.95, why, u.Name, owner)
}

// keptInConstructor turns a variable of __init__, which another method uses, into an attribute.
func (u *unknown) keptInConstructor(class *node) []propose.Suggestion {
	members, _ := checks.Members(class)
	constructor := named(members, "__init__").Outer()
	local := named(u.bindings[constructor], u.Name)
	if local == nil || !local.Parent.Is("assign") {
		return nil
	}
	mentions := u.usesIn(class)
	for n := range constructor.All("name") {
		if n.Same(local) && !checks.IsLabel(n) {
			mentions = append(mentions, n)
		}
	}
	s := u.replacing(mentions, "self."+u.Name)
	const why = "'%s' is local to '__init__', and is gone when that ends. | To keep it, write 'self.%[1]s'."
	return offer(suggest(s.Title, s.Edits), 0.88, why, u.Name)
}

// missingParameter adds the name to a function's parameters, if every call passes one argument too many.
func (u *unknown) missingParameter() []propose.Suggestion {
	function := u.use.Within("function")
	if function == nil || isCalled(u.use) {
		return nil
	}
	callee, parameters := function.Name(), function.Get("parameters").Items()
	if class := checks.ClassOf(function); class != nil && len(parameters) > 0 {
		parameters = parameters[1:]
		if callee == "__init__" {
			callee = class.Name()
		}
	}
	calls, position := 0, len(parameters)
	for call := range u.root.All("call") {
		if call.Name() != callee {
			continue
		}
		if len(checks.Arguments(call)) != len(parameters)+1 {
			return nil
		}
		calls++
		if i := slices.IndexFunc(checks.Arguments(call), u.use.Same); i >= 0 {
			position = i
		}
	}
	stores := function.Name() == "__init__" && u.use.Outer().Get("left").Name() == u.Name
	isFlexible := function.Get("parameters").Has("list_splat_pattern", "default_parameter")
	if isFlexible || calls == 0 && (!stores || u.nearest() != "") {
		return nil
	}
	if stores {
		// Attributes are usually set in the order of the parameters.
		position = len(slices.DeleteFunc(slices.Clone(parameters), func(parameter *node) bool {
			use := function.Get("body").Find(parameter.Same)
			return use != nil && use.Start > u.use.Start
		}))
	}
	edits := addParameter(function, u.Name, false)
	if position < len(parameters) {
		edits = propose.Insert(parameters[position].Start, u.Name+", ")
	}
	s := suggest(fmt.Sprintf("Add '%s' to the parameters of '%s'", u.Name, function.Name()), edits)
	return offer(s, 0.85, "'%s' uses '%s', and is never given it. | Make it a parameter.", function.Name(), u.Name)
}

// outOfScope explains a name that is defined only where this line cannot see it.
func (u *unknown) outOfScope() []propose.Suggestion {
	if near := u.nearest(); near != "" && u.isUnused(near) {
		return nil
	}
	for scope := range u.root.All() {
		binding := named(u.bindings[scope], u.Name)
		switch {
		case binding == nil || binding.Within("import_statement", "import_from_statement") != nil:
		case scope.Is("class"):
			const why = "'%s' belongs to the class '%s', so it needs an object and a dot before it."
			return noFix(why, u.Name, scope.Name())
		case scope.Is("function") && binding.Parent.Is("function", "class"):
			const why = "'%s' is defined inside '%s', and exists only there. Check its indentation."
			return noFix(why, u.Name, scope.Name())
		case scope.Is("function") && u.use.Within("function") == nil:
			const why = "'%s' is local to '%s', and is gone when that ends. | Return it, and keep the result."
			return noFix(why, u.Name, scope.Name())
		case scope.Is("function"):
			const why = "'%s' is local to '%s', so '%s' cannot see it. | Return it, or pass it as an argument."
			return noFix(why, u.Name, scope.Name(), u.use.Within("function").Name())
		case u.nearest() == "":
			return noFix("'%s' exists only inside the expression on line %d.", u.Name, binding.Line()+1)
		}
	}
	return nil
}

// isUnused reports whether a name is given a value where this line can see it, and is never read there.
func (u *unknown) isUnused(name string) bool {
	binding := named(u.visibleAt(u.use), name)
	if binding == nil {
		return false
	}
	scope := checks.ScopeOf(binding)
	isRead := func(n *node) bool {
		return n.Same(binding) && !checks.IsLabel(n) && !slices.Contains(u.bindings[scope], n)
	}
	return scope.Find(isRead) == nil
}

// neverMade has the last word on a name that nothing else accounts for.
func (u *unknown) neverMade() []propose.Suggestion {
	outer := u.use.Outer()
	empty := map[string]string{"append": "[]", "extend": "[]", "add": "set()"}[u.attribute()]
	if outer.Is("index") && u.use.Field == "object" && outer.Field == "left" && outer.Get("index").Is("string") {
		empty = "{}"
	}
	switch {
	case outer.Does("==") && u.use.Field == "left" && outer.Parent.Is("statement"):
		s := suggest("Replace '==' with '='", propose.Replace(outer.Operator().Span, "="))
		return offer(s, 0.95, "'==' only compares, so '%s' is never given a value. | Assign with '='.", u.Name)
	case empty != "":
		body := cmp.Or(u.use.Within("function").Get("body"), u.root)
		if len(u.usesIn(body)) < len(u.uses) {
			body = u.root
		}
		code := u.Name + " = " + empty
		s := suggest("Add '"+code+"'", u.above(statementIn(body, u.uses[0]), code))
		return offer(s, 0.8, "Items are put in '%s', but it is never made. | Start it empty.", u.Name)
	case isCalled(u.use):
		return noFix("Nothing defines or imports '%s'.", u.Name)
	}
	return noFix("Nothing gives '%s' a value before it is used here.", u.Name)
}
