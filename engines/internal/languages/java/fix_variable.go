package java

import (
	"slices"
	"strings"

	"darn/analysis"
	"darn/engines/internal/checks"
)

// firstValues gives a first value to a variable that may be read before it has one.
func firstValues(s *site) suggestions {
	use := s.innermost()
	variable := declarationOf(s.said[0], use)
	if !variable.Is("variable") || variable.Get("value") != nil || !variable.Parent.Is("declaration") {
		return nil
	}
	kind, name := declaredType(variable), variable.Get("name")
	isSet, multiplies := s.writesTo(variable)
	why := because("%s is read here before it has been given a value. | Give it one where it is declared.", name)
	confidence := likely
	if isSet {
		why = because("There is a way to reach this line on which %s has not been given a value. "+
			"| Give it one where it is declared, or in every branch.", name)
		confidence = probable
	}
	value := s.Zero(kind)
	isUpdated := use.Within("assign", "update").Item(0).Text() == name.Text()
	switch {
	case oneOf(kind, primitives+" String") && !isSet && !s.isEverUpdated(variable) && !isUpdated:
		return because("%s is read here, and nothing has given it a value.", name).noFix()
	case multiplies:
		value = "1"
	case kind == "char":
		value = "' '"
	case oneOf(kind, primitives+" String"):
	case isSet:
		value = "null"
	case strings.HasSuffix(kind, "]"):
		return because("%s is declared, and no array has been made for it. | Make one with 'new', and a length.", name).
			noFix()
	default:
		why = because("%s is declared, and no object has been made for it. | Make one with 'new'.", name)
		made, class := newObject(kind)
		changes := edits{after(variable, " = "+made)}
		if class != "" {
			changes = append(changes, s.importing("java.util", class)...)
		}
		return why.offer(likely, phrase("Start %s as %s", name, quote(made)), changes...)
	}
	return why.offer(confidence, phrase("Start %s at %s", name, value), after(variable, " = "+value))
}

// changesOf returns the assignments, '++' and '--' of a local variable.
func changesOf(variable *node) (found []*node) {
	for change := range variable.Parent.Parent.All("assign", "update") {
		if change.Item(0).Text() == variable.Name() {
			found = append(found, change)
		}
	}
	return found
}

// buildsOnItself reports whether an assignment uses the variable's old value.
func buildsOnItself(change *node) bool {
	isSame := func(n *node) bool { return n.Same(change.Item(0)) }
	return !change.Does("=") || change.Get("right").Find(isSame) != nil
}

// writesTo reports whether a variable is set afresh above the error, and whether it is anywhere multiplied.
func (s *site) writesTo(variable *node) (isSet, multiplies bool) {
	for _, change := range changesOf(variable) {
		if buildsOnItself(change) {
			multiplies = multiplies || change.Does("*=") || change.Get("right").Does("*")
		} else if change.Start < s.Error.At {
			isSet = true
		}
	}
	return isSet, multiplies
}

// isEverUpdated reports whether a variable is built up, or is changed in a loop that reads it first.
func (s *site) isEverUpdated(variable *node) bool {
	return slices.ContainsFunc(changesOf(variable), func(change *node) bool {
		return buildsOnItself(change) || change.Within("while").Get("condition").Holds(s.innermost())
	})
}

// newObject returns the code that makes an empty object of a type, and the utility class that it takes, if any.
func newObject(kind string) (code, utility string) {
	code = checks.NewObject(kind, func(class string) string {
		utility = class
		return class
	})
	return code, utility
}

// secondDeclarations turns a variable's second declaration into an assignment.
func secondDeclarations(s *site) suggestions {
	second := s.enclosing("variable")
	if second == nil || !second.Parent.Is("declaration") {
		return nil
	}
	declaration, name := second.Parent, second.Get("name")
	first := declarationOf(name.Text(), declaration)
	if first == nil || len(declaration.Children) > 2 {
		return nil
	}
	problem := phrase("%s has been declared already, on line %d.", name, first.Line()+1)
	switch {
	case declaredType(first) != declaredType(second):
		return because("%s | Give this one another name.", problem).noFix()
	case first.Is("each") || first.Parent.Parent.Is("for"):
		return because("%s The loop around this line is still using it. | Give this one another name.", problem).noFix()
	case second.Get("value") == nil:
		return because("%s",
			problem).offer(certain, phrase("Remove the second declaration of %s", name), s.remove(declaration))
	}
	written := analysis.Span{Start: declaration.Start, End: name.Start}
	why := because("%s | To give it a new value, leave the type out.", problem)
	return why.offer(likely, phrase("Remove %s before %s", declaration.Get("type"), name), analysis.Edit{Span: written})
}

// staticUses mends the use of an object's member where there is no object.
func staticUses(s *site) suggestions {
	word := s.said[0]
	name, use := s.use()
	if made := s.enclosing(creation); word == "this" && made != nil && made.Start == s.Error.At {
		class := s.classNamed(rawType(made.Get("type").Text()))
		why := because("%s is declared inside another class, so it needs an object of that one. "+
			"| Make it static, or move it out.", made.Get("type"))
		return s.makeStatic(why, certain, class, class.Name())
	}
	if word == "this" || word == "super" || name == nil {
		return because("A static method belongs to no object, so it has no '%s'.", word).noFix()
	}
	class := s.classNamed(use.Get("object").Text())
	className := use.Get("object").Text()
	if className == "" {
		class = use.Within("class")
		className = class.Name()
	}
	problem := phrase("%s belongs to each %s object, and this does not say which one.", name, className)
	if object := s.onlyObject(className, use); object != "" {
		why := because("%s | Use it through '%s'.", problem, object)
		return why.offer(likely, phrase("Use '%s.%s'", object, word), between(use.Start, name.Start, object+"."))
	}
	member := class.Find(func(n *node) bool {
		return n.Name() == word && (n.Is("function") && use.Is("call") || n.Is("variable") && n.Parent.Is(fieldKind))
	})
	member = selfOrWithin(member, "function", fieldKind)
	if member == nil || s.describesObjects(class) && usesState(member) {
		return because("%s | Make one with 'new', and use that.", problem).noFix()
	}
	why := because("%s is not static, so it needs an object, and there is none here. | Make it static.", name)
	return s.makeStatic(why, likely, member, word)
}

// describesObjects reports whether a class has a constructor, or the file makes an object of it.
func (s *site) describesObjects(class *node) bool {
	makes := func(n *node) bool { return n.Is(creation) && rawType(n.Get("type").Text()) == class.Name() }
	return len(s.methodsNamed(class.Name())) > 0 || s.root.Find(makes) != nil
}

// needsOf returns the fields and methods of its own object that a member uses.
func needsOf(member *node) (needed []*node) {
	for name := range member.All("name") {
		if name.Field == "name" && name.Parent.Get("object") != nil || name.Parent == member {
			continue
		}
		used := selfOrWithin(declarationOf(name.Text(), name), "function", fieldKind)
		if name.Field == "name" {
			used = nil
		}
		for _, other := range member.Parent.Items() {
			if name.Field == "name" && name.Parent.Is("call") && other.Is("function") && other.Name() == name.Text() {
				used = other
			}
		}
		if used != nil && used != member && used.Parent == member.Parent && !hasModifier(used, "static") {
			needed = append(needed, used)
		}
	}
	return needed
}

func usesState(member *node) bool {
	return member.Is(fieldKind) || member.Has("this") || len(needsOf(member)) > 0
}

// makeStatic makes a member static, with all the others that it needs.
func (s *site) makeStatic(why reason, confidence float64, member *node, name string) suggestions {
	if member == nil {
		return nil
	}
	all := []*node{member}
	for i := 0; i < len(all) && !member.Is("class"); i++ {
		for _, needed := range needsOf(all[i]) {
			if !slices.Contains(all, needed) {
				all = append(all, needed)
			}
		}
	}
	var changes edits
	for _, each := range all {
		at := s.afterAnnotations(each)
		if oneOf(s.Text(at), accessWords) {
			at++
		}
		changes = append(changes, s.insertAt(at, "static "))
	}
	title := phrase("Make '%s' static", name)
	if len(all) > 1 {
		title += ", with what it uses"
	}
	return why.offer(confidence, title, changes...)
}

const accessWords = "public protected private"

// afterAnnotations returns a declaration's first token that is not part of an annotation.
func (s *site) afterAnnotations(declaration *node) int {
	start := declaration.Start
	for _, annotation := range modifiersOf(declaration).Items() {
		if s.File.TokenFrom(annotation.Start) == s.File.TokenFrom(start) {
			start = annotation.End
		}
	}
	return s.File.TokenFrom(start)
}
