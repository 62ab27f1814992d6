package propose

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
)

var loopKinds = []string{"for", "each", "while", "do"}

// scopes mends the reading of a variable whose declaration is out of reach: in a block that has ended, further down,
// or in another function.
func scopes(p *Problem) []Suggestion {
	unknownVariable := p.Is(explain.UnknownName) && p.Text(p.Token) == p.Name && !p.IsMember(p.Token)
	if !unknownVariable || p.Language.Declarations == nil || p.Counts["{"] != p.Counts["}"] {
		return nil
	}
	root, err := p.File.Tree()
	if err != nil {
		return nil
	}
	use := nameAt(root, p.File.Tokens[p.Token].Start)
	function := use.Within("function")
	if function == nil || function.Has("ERROR") {
		return nil
	}
	var earlier, later, elsewhere []*syntax.Node
	for _, symbol := range p.File.Symbols {
		if symbol.Name != p.Name || symbol.Role != syntax.Variable {
			continue
		}
		switch name := nameAt(root, symbol.At); {
		case name.Within("function") == nil:
		case !function.Holds(name):
			elsewhere = append(elsewhere, name)
		case name.Start < use.Start:
			earlier = append(earlier, name)
		default:
			later = append(later, name)
		}
	}
	// A use that gives the variable a value needs only a declaration of its own.
	if p.setsAfresh(use) {
		return nil
	}
	switch {
	case len(earlier) > 0:
		return p.reachEarlier(use, earlier)
	case len(later) > 0:
		return p.declareSooner(use, later[0])
	case len(elsewhere) > 0 && p.isOnlyRead():
		owner := elsewhere[0].Within("function").Name()
		hint := fmt.Sprintf("'%s' belongs to '%s', and does not exist in '%s'.", p.Name, owner, function.Name())
		refusal := NoFix(hint+" A function gets another's value as a parameter, or as a result.", hint)
		refusal.orSwap = true // many functions have an 'i' or an 'n'
		return []Suggestion{refusal}
	}
	return nil
}

// nameAt returns the name that starts at an offset, or nil.
func nameAt(root *syntax.Node, at int) *syntax.Node {
	return root.Find(func(n *syntax.Node) bool { return n.Start == at && n.Is("name") })
}

// setsAfresh reports whether a mention gives its variable, or an item of it, a value that ignores the old one.
func (p *Problem) setsAfresh(mention *syntax.Node) bool {
	target := mention
	for target.Field == "object" && target.Parent.Is("index") {
		target = target.Parent
	}
	outer := target.Outer()
	if outer.Is("assign") && outer.Does("=") && target.Field == "left" {
		return outer.Get("right").Find(mention.Same) == nil
	}
	return outer.Is("unary") && outer.Does("&")
}

// isOnlyRead reports whether the unknown name's function never sets it, and has no name that could be the one meant.
func (p *Problem) isOnlyRead() bool {
	for name, symbol := range p.Visible {
		isAlike := related(p.Name, name) || strings.HasPrefix(name, p.Name)
		if symbol.Role == syntax.Variable && isAlike {
			return false
		}
	}
	return !slices.ContainsFunc(p.unresolved(), func(use int) bool {
		return slices.Contains([]string{"=", "++", "--", "+=", "*="}, p.Text(use+1)) || p.Text(use-1) == "&"
	})
}

// reachEarlier mends a use that comes after the end of the block or loop which declares its variable.
func (p *Problem) reachEarlier(use *syntax.Node, names []*syntax.Node) []Suggestion {
	last := names[len(names)-1]
	if loop := last.Within("declaration", "each"); loop.Is("each") {
		return p.widenLoop(use, loop)
	} else if loop != nil && loop.Parent.Is("for") {
		if found := p.widenLoop(use, loop.Parent); found != nil {
			return found
		}
		names = []*syntax.Node{last} // each loop's counter is its own
	}
	block := use.Within("block")
	for block != nil && !block.Holds(last) {
		block = block.Within("block")
	}
	anchor := childHolding(block, last)
	if anchor == nil {
		return nil
	}
	// A run of ifs may each declare it.
	for anchor.Is("if") && anchor.Sibling(-1).Is("if") && slices.ContainsFunc(names, anchor.Sibling(-1).Holds) {
		anchor = anchor.Sibling(-1)
	}
	names = slices.DeleteFunc(names, func(name *syntax.Node) bool { return name.Start < anchor.Start })
	return p.hoist(use, names, anchor)
}

func childHolding(parent, descendant *syntax.Node) *syntax.Node {
	for _, child := range parent.Items() {
		if child.Holds(descendant) {
			return child
		}
	}
	return nil
}

// widenLoop brings a use into the loop that declares its variable, if a ';' or a lack of braces has left it out.
func (p *Problem) widenLoop(use, loop *syntax.Node) []Suggestion {
	body, next := loop.Get("body"), loop.Sibling(1)
	if body == nil || body.Is("block") || next == nil {
		return nil
	}
	isIndented := func(n *syntax.Node) bool {
		return n != nil && len(p.File.Lines.Indent(n.Line())) > len(p.File.Lines.Indent(loop.Line()))
	}
	hint := fmt.Sprintf("'%s' exists only inside the loop on line %d, which ends before this.", p.Name, loop.Line()+1)
	if body.Text() == ";" {
		if !next.Holds(use) || !next.Is("block") && !isIndented(next) {
			return nil
		}
		title := fmt.Sprintf("Remove the ';' after the 'for' on line %d", loop.Line()+1)
		cause := fmt.Sprintf("The ';' on line %d ends the loop there, and '%s' with it.", body.Line()+1, p.Name)
		removal := Suggest(Replace(body.Span, ""), title, "semicolon")
		return []Suggestion{removal.WithConfidence(0.95).Because(cause, hint)}
	}
	last := loop
	for isIndented(last.Sibling(1)) {
		last = last.Sibling(1)
	}
	if use.Start > last.End {
		return nil
	}
	header := p.File.Tokens[p.File.TokenFrom(body.Start)-1]
	lastLine, _ := p.LineOf(p.File.TokenFrom(last.End) - 1)
	closing := p.Writer.LineAfter(lastLine.Tokens, p.File.Lines.Indent(loop.Line()), "}")
	edits := append(Insert(header.End, " {"), closing)
	title := fmt.Sprintf("Put braces around the body of the loop on line %d", loop.Line()+1)
	cause := hint + " Without braces, a loop repeats only one statement."
	return []Suggestion{Suggest(edits, title, "braces").WithConfidence(0.8).Because(cause, hint)}
}

// declareSooner moves a declaration that comes below its variable's first use.
func (p *Problem) declareSooner(use, name *syntax.Node) []Suggestion {
	declaration := name.Within("declaration")
	if declaration == nil || !declaration.Parent.Is("block") {
		return nil
	}
	anchor := childHolding(declaration.Parent, use)
	value := name.Within("variable").Get("value")
	needsOthers := value.Has("name", "call") || name.Parent.Get("size").Has("name")
	if anchor == nil || anchor == declaration || len(declarators(declaration)) > 1 || needsOthers {
		return nil
	}
	edits := append(p.statementAbove(anchor, declaration.Text()), p.RemoveStatement(declaration.Span)...)
	title := fmt.Sprintf("Move the declaration of '%s' above line %d", p.Name, anchor.Line()+1)
	hint := fmt.Sprintf("'%s' is not declared until line %d.", p.Name, name.Line()+1)
	cause := hint + " A variable must be declared above its first use."
	return []Suggestion{Suggest(edits, title, "sooner").WithConfidence(0.6).Because(cause, hint)}
}

// statementAbove puts new code in front of a statement.
func (p *Problem) statementAbove(statement *syntax.Node, code string) analysis.Edits {
	if line, at := p.LineOf(p.File.TokenFrom(statement.Start)); at == 0 {
		return p.AddLineAbove(line, code)
	}
	return Insert(statement.Start, code+" ")
}

// RemoveStatement deletes a span of code, with its lines if nothing else is on them.
func (p *Problem) RemoveStatement(code analysis.Span) analysis.Edits {
	lines := p.File.Lines
	whole := analysis.Span{Start: lines.Whole(lines.At(code.Start)).Start, End: lines.Whole(lines.At(code.End)).End}
	if strings.TrimSpace(p.File.Text[whole.Start:code.Start]+p.File.Text[code.End:whole.End]) == "" {
		return Replace(whole, "")
	}
	return Replace(code, "")
}
