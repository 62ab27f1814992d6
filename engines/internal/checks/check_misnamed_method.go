package checks

import (
	"strings"

	"darn/engines/internal/common/feature"
)

var misnamedMethod = check{
	code: "misnamed-method",
	at:   []string{"function"},
	hint: "Java looks for this method under another name, so it never runs.",
	look: func(p *Pass, n *node) *Finding {
		name, wanted := n.Get("name"), ""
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
	},
}

// takesCommandLine reports whether a method is declared as the one that starts a program is, whatever its name.
func takesCommandLine(method *node) bool {
	parameters := method.Get("parameters")
	only := parameters.Item(0).Text()
	isArray := strings.HasPrefix(only, "String") && strings.Contains(only, "[")
	return len(parameters.Items()) == 1 && isArray && strings.Contains(method.Item(0).Text(), "static")
}
