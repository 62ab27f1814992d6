package checks

import (
	"slices"
	"strings"

	"darn/engines/internal/common/feature"
)

var misnamedMethod = check{
	code: "misnamed-method",
	at:   []string{"function"},
	hint: "This method is looked for under another name, so it never runs.",
	look: func(p *Pass, n *node) *Finding {
		name, wanted := n.Get("name"), ""
		if p.traits.BindsByAssignment {
			return p.misnamedSpecialMethod(n)
		}
		switch {
		case takesCommandLine(n) && feature.Similarity(name.Text(), "main") >= 0.75 && !p.hasText("void main("):
			wanted = "main"
		case strings.EqualFold(name.Text(), "toString") && len(n.Get("parameters").Items()) == 0:
			wanted = "toString"
		}
		if wanted == "" || wanted == name.Text() || p.isCalled(n) {
			return nil
		}
		return found(name, "Java looks for '%s', so %s never runs.", wanted, name).patch(replace(name, wanted))
	},
	examples: Examples{
		Java: []string{
			`public static void «Main→main»(String[] args) {} §`,
			`public String «tostring→toString»() { return ""; } §`,
			`String tostring() { return ""; } § s = tostring();`,
		},
		Python: []string{
			"class A:\n    def «_init_→__init__»(self, k):\n        self.k = k\n§A(1)",
			"class A:\n    def «__int__→__init__»(self):\n        self.k = 0\n§A()",
			"class A:\n    def «init→__init__»(self, k):\n        self.k = k\n§A(1)",
			"class A:\n    def «__str_→__str__»(self):\n        return 'a'\n§A()",
			"class A:\n    def __int__(self):\n        return 0\n§A()",
			"class A:\n    def init(self):\n        self.k = 0\n§A().init()",
		},
	},
}

// takesCommandLine reports whether a method is declared as the one that starts a program is, whatever its name.
func takesCommandLine(method *node) bool {
	parameters := method.Get("parameters")
	only := parameters.Item(0).Text()
	isArray := strings.HasPrefix(only, "String") && strings.Contains(only, "[")
	return len(parameters.Items()) == 1 && isArray && strings.Contains(method.Item(0).Text(), "static")
}

var specialMethods = []string{"__init__", "__str__", "__repr__", "__len__", "__eq__", "__lt__", "__add__"}

func (p *Pass) misnamedSpecialMethod(n *node) *Finding {
	meant := p.specialMethodMeant(n)
	if meant == "" {
		return nil
	}
	const message = "Python never calls %s. The special method is '%s', with two underscores on each side."
	return found(n.Get("name"), message, n.Get("name"), meant).patch(replace(n.Get("name"), meant))
}

// specialMethodMeant returns the special method that a function was surely meant to be, or "".
func (p *Pass) specialMethodMeant(function *node) string {
	class, name := ClassOf(function), function.Name()
	if class == nil || oneOf(name, specialMethods...) || p.hasText("."+name+"(") {
		return ""
	}
	meant := Closest(name, specialMethods)
	if oneOf(name, "constructor", "initialize", class.Name()) {
		meant = "__init__"
	}
	underscored := strings.HasPrefix(name, "_") && strings.HasSuffix(name, "_")
	sameWord := strings.EqualFold(strings.Trim(name, "_"), strings.Trim(meant, "_"))
	constructs := meant == "__init__" && !function.Has("return") && strings.Contains(function.Text(), "self.")
	defines := func(n *node) bool { return n.Is("function") && n.Name() == meant }
	if meant == "" || slices.ContainsFunc(class.Get("body").Items(), defines) {
		return ""
	}
	_, complete := p.membersOf(class)
	isGivenArguments := func(n *node) bool { return n.Is("call") && n.Name() == class.Name() && len(Arguments(n)) > 0 }
	if underscored && (sameWord || constructs) || constructs && complete && p.root.Find(isGivenArguments) != nil {
		return meant
	}
	return ""
}
