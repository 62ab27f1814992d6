package propose

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
)

// hoist declares a variable above the statement that holds its declarations, and turns those into assignments.
func (p *Problem) hoist(use *syntax.Node, names []*syntax.Node, anchor *syntax.Node) []Suggestion {
	first := names[0].Within("declaration")
	kind := first.Get("type").Text()
	size := names[0].Parent.Get("size").Find(isName)
	sizeChanges := anchor.Find(func(n *syntax.Node) bool { return n.Same(size) && n != size }) != nil
	if first == nil || first == anchor || kind == "var" || sizeChanges {
		return nil
	}
	var edits analysis.Edits
	if len(names) == 1 && p.movesWhole(names[0], anchor) {
		edits = append(p.statementAbove(anchor, first.Text()), p.RemoveStatement(first.Span)...)
	} else {
		edits = p.statementAbove(anchor, p.hoisted(names, anchor))
		for _, name := range names {
			undeclared := p.undeclare(name)
			if undeclared == nil || name.Within("declaration").Get("type").Text() != kind {
				return nil
			}
			edits = append(edits, undeclared...)
		}
	}
	where, confidence := "the braces around it", 0.88
	if first.Parent.Is("for") {
		where, confidence = "that loop", 0.7
	}
	// Inside a later loop, the name may be a slip for that loop's own counter.
	if loop := use.Within("for"); first.Parent.Is("for") && loop != nil && !loop.Holds(first) {
		return nil
	}
	hint := fmt.Sprintf("'%s' is declared on line %d, and exists only inside %s.", p.Name, names[0].Line()+1, where)
	cause := fmt.Sprintf("%s To use it here too, declare it above line %d.", hint, anchor.Line()+1)
	title := fmt.Sprintf("Move the declaration of '%s' above line %d", p.Name, anchor.Line()+1)
	return []Suggestion{Suggest(edits, title, "hoist").WithConfidence(confidence).Because(cause, hint)}
}

// declarators returns the parts of a declaration that each declare one name.
func declarators(declaration *syntax.Node) []*syntax.Node {
	return slices.DeleteFunc(slices.Clone(declaration.Items()), func(n *syntax.Node) bool {
		return n.Field != "declarator"
	})
}

// movesWhole reports whether a declaration should take its value along: an array's items, or the start of a total
// that a loop builds up.
func (p *Problem) movesWhole(name, anchor *syntax.Node) bool {
	declaration := name.Within("declaration")
	value := childHolding(declaration, name).Get("value")
	if value == nil || len(declarators(declaration)) > 1 || !declaration.Parent.Is("block") {
		return false
	}
	if name.Parent.Is("array_declarator") || value.Is("initializer_list", "array_initializer") {
		return true
	}
	builtUp := anchor.Find(func(n *syntax.Node) bool {
		changed := n.Parent.Is("update") || n.Parent.Is("assign") && n.Field == "left"
		return changed && n.Same(name) && !p.setsAfresh(n)
	})
	return anchor.Is(loopKinds...) && value.Is("number", "string") && builtUp != nil
}

// hoisted writes the new declaration. It has a first value unless the old ones are sure to run.
func (p *Problem) hoisted(names []*syntax.Node, anchor *syntax.Node) string {
	declaration := names[0].Within("declaration")
	kind := declaration.Get("type").Text()
	bare := func(declarator *syntax.Node) string {
		if declarator.Is("variable") {
			declarator = declarator.Item(0)
		}
		return declarator.Text()
	}
	own := childHolding(declaration, names[0])
	if declaration.Parent.Is("for") {
		var all []string
		for _, declarator := range declarators(declaration) {
			all = append(all, bare(declarator))
		}
		return kind + " " + strings.Join(all, ", ") + ";"
	}
	code := kind + " " + bare(own)
	usesItself := own.Get("value").Find(names[0].Same) != nil
	if runsOneOf(anchor, names) && !usesItself || names[0].Parent.Is("array_declarator") {
		return code + ";"
	}
	hasObjects := p.Language.Declarations.StringType != ""
	switch {
	case strings.Contains(bare(own), "*"):
		return code + " = NULL;"
	case strings.HasPrefix(kind, "struct"):
		return code + " = {0};"
	case hasObjects && kind != "String" && (kind != strings.ToLower(kind) || strings.Contains(kind, "[")):
		return code + " = null;"
	}
	return code + " = " + p.Zero(kind) + ";"
}

// runsOneOf reports whether a statement cannot end without reaching one of some names.
func runsOneOf(statement *syntax.Node, names []*syntax.Node) bool {
	runs := func(part *syntax.Node) bool { return runsOneOf(part, names) }
	switch {
	case statement.Is("block", "else"):
		return slices.ContainsFunc(statement.Items(), runs)
	case statement.Is("if"):
		return runs(statement.Get("consequence")) && runs(statement.Get("alternative"))
	case statement.Is("do"):
		return runs(statement.Get("body"))
	}
	return statement.Is("declaration") && slices.ContainsFunc(names, statement.Holds)
}

// undeclare leaves only the assignment of a name's declaration. It returns nil if that takes more than a deletion.
func (p *Problem) undeclare(name *syntax.Node) analysis.Edits {
	declaration := name.Within("declaration")
	if declaration == nil {
		return nil
	}
	all := declarators(declaration)
	own := childHolding(declaration, name)
	i := slices.Index(all, own)
	lacksValue := func(declarator *syntax.Node) bool { return declarator.Get("value") == nil }
	switch {
	case i < 0:
		return nil
	case declaration.Parent.Is("for") && !slices.ContainsFunc(all, lacksValue):
		return Replace(analysis.Span{Start: declaration.Start, End: all[0].Find(isName).Start}, "")
	case !lacksValue(own) && len(all) == 1:
		return Replace(analysis.Span{Start: declaration.Start, End: name.Start}, "")
	case !lacksValue(own) || declaration.Parent.Is("for"):
		return nil
	case len(all) == 1:
		return p.RemoveStatement(declaration.Span)
	case i == 0:
		return Replace(analysis.Span{Start: own.Start, End: all[1].Start}, "")
	}
	return Replace(analysis.Span{Start: all[i-1].End, End: own.End}, "")
}

func isName(n *syntax.Node) bool { return n.Is("name") }
