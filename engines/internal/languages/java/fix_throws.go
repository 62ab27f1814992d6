package java

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"darn/analysis"
)

var unreportedException = regexp.MustCompile(`^unreported exception (?:([\w.]+)\.)?(\w+)`)

// inputErrors are the kinds of IOException that beginners meet.
const inputErrors = "FileNotFoundException EOFException UnsupportedEncodingException MalformedURLException"

// throwsClauses lets a checked exception pass out of its method, and out of those that call that one.
func throwsClauses(s *site) suggestions {
	match := unreportedException.FindStringSubmatch(s.Error.Message)
	if match == nil {
		return nil
	}
	home, class := match[1], match[2]
	method := s.enclosing("function", "lambda")
	if oneOf(class, inputErrors) && s.alsoThrows(method, "IOException") {
		home, class = "java.io", "IOException"
	}
	problem := phrase("This can throw %s, which must be caught or declared.", aOrAn(class))
	methods := []*node{method}
	var changes edits
	for i := 0; i < len(methods); i++ {
		if !methods[i].Is("function") || overrides(methods[i]) {
			return because("%s | Put it in a 'try', with a 'catch' that deals with it.", problem).noFix()
		}
		changes = append(changes, declaring(methods[i], class))
		for _, caller := range s.exposedCallers(methods[i], class) {
			if !slices.Contains(methods, caller) {
				methods = append(methods, caller)
			}
		}
	}
	if strings.HasPrefix(home, "java") {
		changes = append(changes, s.importing(home, class)...)
	}
	title := phrase("Add 'throws %s' to '%s'", class, method.Name())
	if len(methods) > 1 {
		title += " and its callers"
	}
	return because("%s | 'throws' after the method's parameters declares it.", problem).offer(likely, title, changes...)
}

// alsoThrows reports whether another of the errors is about an exception that a method does not declare.
func (s *site) alsoThrows(method *node, class string) bool {
	for _, e := range s.Errors {
		match := unreportedException.FindStringSubmatch(e.Message)
		if match != nil && match[2] == class && method != nil && method.Start <= e.At && e.At < method.End {
			return true
		}
	}
	return false
}

// overrides reports whether a method's exceptions are fixed by the one that it takes the place of.
func overrides(method *node) bool {
	isOfObjects := hasModifier(method, "public") && !hasModifier(method, "static")
	usuallyDoes := isOfObjects && oneOf(method.Name(), "toString actionPerformed")
	isThread := isOfObjects && method.Name() == "run" && method.Within("class").Has("superclass", "super_interfaces")
	return usuallyDoes || isThread || hasModifier(method, "Override") || method.Parent.Parent.Is(creation)
}

func throwsOf(method *node) *node {
	if clause := method.Get("parameters").Sibling(1); clause.Is("throws") {
		return clause
	}
	return nil
}

// declaring adds an exception to a method's throws clause, or gives it one.
func declaring(method *node, class string) analysis.Edit {
	if clause := throwsOf(method); clause != nil {
		return after(clause, ", "+class)
	}
	return after(method.Get("parameters"), " throws "+class)
}

// covers reports whether the types in a throws or catch clause include an exception.
func covers(clause *node, class string) bool {
	return clause.Find(func(n *node) bool {
		isParent := oneOf(n.Text(), "Exception Throwable") || n.Text() == "IOException" && oneOf(class, inputErrors)
		return n.Text() == class || isParent
	}) != nil
}

// exposedCallers returns the methods that call one, and neither catch nor declare an exception.
func (s *site) exposedCallers(method *node, class string) (callers []*node) {
	for call := range s.root.All("call", creation) {
		name := call.Name()
		if call.Is(creation) {
			name = call.Get("type").Text()
		}
		// A method of the library may have the same name, as "Thread.sleep" has.
		object := call.Get("object")
		owner := cmp.Or(rawType(s.typeOf(object)), object.Text())
		isOfLibrary := object.Is("name") && s.classNamed(owner) == nil
		sameCount := len(call.Get("arguments").Items()) == len(method.Get("parameters").Items())
		caller := call.Within("function", "lambda")
		isHandled := covers(throwsOf(caller), class) || caught(call, class)
		if name == method.Name() && sameCount && !isOfLibrary && !isHandled {
			callers = append(callers, caller)
		}
	}
	return callers
}

func caught(call *node, class string) bool {
	for try := call.Within("try"); try != nil; try = try.Within("try") {
		for _, clause := range try.Children {
			if clause.Is("catch_clause") && call.Start < try.Get("body").End && covers(clause.Item(0), class) {
				return true
			}
		}
	}
	return false
}
