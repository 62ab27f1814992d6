package checks

import (
	"slices"
	"strings"
)

var neverCalled = check{
	code: "never-called",
	at:   []string{"function", "binary"},
	hint: "Nothing here makes the program start.",
	look: func(p *Pass, n *node) *Finding {
		if n.Is("binary") {
			return wrongMainTest(n)
		}
		v := p.variables[n.Get("name")]
		if n.Name() != "main" || n.Parent != p.root || v == nil || len(signatureOf(n).required) > 0 {
			return nil
		}
		// The 'main' of a package's module is called from outside it.
		isInstalled := slices.ContainsFunc([]string{"from .", "argparse", "async def main", "__all__"}, p.hasText)
		if isInstalled || len(v.mentions) > 2 {
			return nil
		}
		f := found(n.Get("name"), "'main' is defined and never called, so none of it runs.")
		if len(v.mentions) == 1 && !p.hasText("__name__") && !p.actsAtTopLevel() {
			end := p.Lines.Span(p.Lines.At(p.root.Item(-1).End)).End
			call := strings.Repeat(p.Lines.Ending(), 2) + "main()"
			return f.patch(between(end, end, call)).titled("Call 'main' at the end")
		}
		switch use := v.mentions[len(v.mentions)-1]; {
		case use.Parent.Is("statement"):
			return found(use, "Without '()', 'main' is only named and never called.").patch(after(use, "()"))
		case isCallee(use) && use.Within("statement") == lastStatement(n.Get("body")) && p.opensLine(use):
			return found(use, "This call is inside 'main' itself, so nothing ever starts it.").
				patch(between(use.Start-len(p.indent(use)), use.Start, "")).titled("Unindent the call")
		}
		return nil
	},
	examples: Examples{
		Python: []string{
			"def main():\n    print(1)\nmain«→()»\n§pass",
			"def main():\n    print(1)\n«    →»main()\n§pass",
			"def main():\n    print(1)\nif __name__ == «'main'→'__main__'»:\n    main()\n§pass",
			"def main():\n    print(1)\nif __name__ == '__main__':\n    main()\n§pass",
		},
	},
}

// actsAtTopLevel reports whether the program does something when it is run, other than define things.
func (p *Pass) actsAtTopLevel() bool {
	for _, statement := range p.root.Items() {
		if !statement.Is("function", "class", "decorated_definition") && strings.Contains(statement.Text(), "print(") {
			return true
		}
		call := statement.Item(0)
		if statement.Is("statement") && call.Is("call") && p.definition(call.Get("function")) != nil {
			return true
		}
	}
	return false
}

// wrongMainTest finds a comparison of __name__ with something that is nearly "__main__".
func wrongMainTest(comparison *node) *Finding {
	name, text := sides(comparison)
	written := strings.Trim(text.Text(), `"'`)
	if name.Text() != "__name__" || !text.Is("string") || Closest(written, []string{"__main__"}) == "" {
		return nil
	}
	return found(text, "'__name__' is never '%s', so what is under this line never runs.", written).
		patch(between(text.Start+1, text.End-1, "__main__"))
}
