package java

import (
	"regexp"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/checks"
)

var checkTraits = &checks.Language{
	Examples: func(all checks.Examples) []string { return slices.Concat(all.Braces, all.Java) },
	Names: checks.Names{
		OwnNamespace: []syntax.Role{syntax.Function},
		FieldPrefix:  "this.",
		LibraryClass: utilityClass,
	},
	Types: checks.Types{ResultType: resultType, StringType: "String", StringsCompare: checks.ByEqualsMethod},
	Sequences: checks.Sequences{
		Measured:             measured,
		GetsItem:             getsItem,
		RefusesRemovalInLoop: isListType,
		ListCopier:           func(p *checks.Pass) string { return "new " + utilityClass(p, "ArrayList") + "<>" },
		RemovalInLoop:        "is not allowed",
	},
	Printing:    checks.Printing{FormatIndex: formatIndex, PercentNIsNewline: true},
	Expressions: checks.Expressions{ComparesBeforeBitwise: true},
	Statements:  checks.Statements{Increment: "++;", Decrement: "--;"},
}

// utilityClass names a class of java.util in full, unless the program imports it.
func utilityClass(p *checks.Pass, class string) string {
	if strings.Contains(p.Text, "import java.util.*") || strings.Contains(p.Text, "import java.util."+class+";") {
		return class
	}
	return "java.util." + class
}

// collectionType captures V from List<V> or Map<K,V>.
var collectionType = regexp.MustCompile(`^\w+<(?:\w+,)?(\w+)>$`)

// stringMethods lists, by class, the methods that return a String.
var stringMethods = map[string][]string{
	"Scanner":        {"next", "nextLine"},
	"BufferedReader": {"readLine"},
	"String":         {"substring", "trim", "toLowerCase", "toUpperCase"},
}

func resultType(p *checks.Pass, call *syntax.Node) string {
	receiver := checks.Receiver(call)
	class := p.TypeOf(receiver)
	switch {
	case receiver.Text() == "Math" && checks.CallsMethod(call, "pow", "sqrt"):
		return "double"
	case checks.CallsMethod(call, stringMethods[class]...):
		return "String"
	case returnsString(call):
		return "String"
	case checks.CallsMethod(call, "get") && collectionType.MatchString(class):
		return collectionType.FindStringSubmatch(class)[1]
	}
	return ""
}

// returnsString reports whether a call is to a method of its own class, and all of that name return a String.
func returnsString(call *syntax.Node) bool {
	var types []string
	for _, member := range call.Within(classBody).Items() {
		if member.Is("function") && member.Name() == call.Name() && checks.Receiver(call) == nil {
			types = append(types, member.Get("type").Text())
		}
	}
	return slices.Equal(slices.Compact(types), []string{"String"})
}

// measured returns x from x.length, x.length() or x.size().
func measured(_ *checks.Pass, n *syntax.Node) *syntax.Node {
	switch {
	case checks.CallsMethod(n, "length", "size") && len(checks.Arguments(n)) == 0:
		return checks.Receiver(n)
	case n.Is("member") && n.Name() == "length":
		return n.Get("object")
	}
	return nil
}

// getsItem reports whether an expression is text.charAt(i) or list.get(i).
func getsItem(p *checks.Pass, n *syntax.Node) bool {
	if checks.CallsMethod(n, "get") {
		return isListType(p.TypeOf(checks.Receiver(n)))
	}
	return checks.CallsMethod(n, "charAt")
}

func isListType(class string) bool { return strings.Contains(class, "List") }

func formatIndex(_ *checks.Pass, call *syntax.Node) (int, bool) {
	formatsString := checks.CallsMethod(call, "format") && checks.Receiver(call).Text() == "String"
	return 0, formatsString || checks.CallsMethod(call, "printf")
}
