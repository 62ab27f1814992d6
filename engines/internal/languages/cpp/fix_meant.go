package cpp

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

// renamedFunctions calls the one function that nothing calls, in place of an unknown one with as many arguments.
func renamedFunctions(p *problem) suggestions {
	at := p.Token
	caller, inside := enclosingFunction(p, at)
	_, isLibrarys := standardLibrary.Home(p.Name)
	if !p.Is(explain.UnknownFunction) || !inside || p.Text(at) != p.Name || p.IsDeclared(p.Name) || isLibrarys {
		return nil
	}
	var names, idle []string
	for _, s := range p.File.Symbols {
		names = append(names, s.Name)
		if s.Role != syntax.Function || !s.Defined || s.Owner != caller.Owner || s.At == caller.At || s.Name == "main" {
			continue
		}
		f := functionAt(p, s)
		if s.Name != s.Owner && len(f.parameterTypes()) == len(argumentsOf(p, at+1)) && !isMentionedOutside(f) {
			idle = append(idle, s.Name)
		}
	}
	isMisspelt := len(propose.OneSlipFrom(p.Name, slices.Concat(names, libraryNames()))) > 0
	if len(idle) != 1 || isMisspelt || len(argumentsOf(p, at+1)) == 0 || foreignNames[p.Name] != "" {
		return nil
	}
	hint := fmt.Sprintf("No function called '%s' is known here.", p.Name)
	title := fmt.Sprintf("Call '%s' in place of '%s'", idle[0], p.Name)
	advice := fmt.Sprintf("'%s' takes the same arguments, and nothing calls it.", idle[0])
	return offer(p.RenameAll(at, idle[0]), title, propose.Evens, hint, advice)
}

func libraryNames() (all []string) {
	for _, names := range standardLibrary.Modules {
		all = append(all, strings.Fields(names)...)
	}
	return all
}

// isMentionedOutside reports whether a function's name stands anywhere but in its own definition and declarations.
func isMentionedOutside(f function) bool {
	own := run{f.start, f.body().last}
	mentions := 0
	for i := range f.in.File.Tokens {
		if f.in.Text(i) == f.Name && !own.holds(i) {
			mentions++
		}
	}
	return mentions >= len(functionsNamed(f.in, f.Owner, f.Name))
}

// strayQuotes removes a quote that is never closed, if all that follows it on its line is code that the program knows.
func strayQuotes(p *problem) suggestions {
	first, last := p.LineTokens()
	at := p.Find(first, `"`, "'")
	if !p.Is(explain.UnclosedString) || at >= last || p.Find(at+1, `"`, "'") <= last {
		return nil
	}
	for i := at + 1; i <= last; i++ {
		_, isKnown := standardLibrary.Home(p.Text(i))
		if isName(p, i) && !isKnown && !p.IsDeclared(p.Text(i)) && !p.IsOneOf(i, "true", "false") {
			return nil
		}
	}
	isText := p.IsOneOf(at-1, "<<", "+", "+=") || p.IsOneOf(at-2, "printf", "scanf", "puts")
	if isText || p.Text(at) == "'" && len(p.Text(at+1)) == 1 {
		return nil
	}
	return offer(replace(p, at, at, ""), "Remove the stray quote", propose.Evens,
		"This quote is never closed, and what follows it reads as code.", "")
}

// indentedBodies braces each body that has several indented statements and no braces, when a name declared in one of
// them is not known in the next.
func indentedBodies(p *problem) suggestions {
	own, inside := enclosingFunction(p, p.Token)
	if !inside || !p.Is(explain.UnknownName, explain.ElseWithoutIf) || p.Counts["{"] != p.Counts["}"] {
		return nil
	}
	var edits analysis.Edits
	isCause := false
	for i, line := range p.File.Code {
		end := p.File.TokenFrom(line.Span().End) - 1
		isHeading := p.Text(end) == "else" || p.Text(end) == ")" && endsClause(p, end)
		if !isHeading || !own.body().holds(end) || p.Text(end+1) == "{" {
			continue
		}
		last := i
		for last+1 < len(p.File.Code) && p.Width(p.File.Code[last+1]) > p.Width(line) {
			last++
		}
		body := run{end + 1, p.File.TokenFrom(p.File.Code[last].Span().End) - 1}
		if last == i || !hasSeveralStatements(p, p.File.Code[i+1:last+1]) ||
			syntax.Imbalance(syntax.Texts(p.File.Tokens[body.first:body.last+1])) > 0 {
			continue
		}
		isCause = isCause || body.holds(p.Token) && p.Find(body.first, p.Name) < p.Token ||
			p.Text(p.Token) == "else" && p.Token == body.last+1
		// An inner body's brace comes first where two end together.
		edits = slices.Concat(addLineBelow(p, body.last, p.File.Lines.Indent(line.Number), "}"), edits,
			after(p, end, " {"))
	}
	if !isCause {
		return nil
	}
	return offer(edits, "Put braces around the indented statements", usual,
		"Indentation means nothing to C++. Without braces, a loop or an 'if' governs only one statement.", "")
}

// hasSeveralStatements reports whether more than one of some lines starts a statement at the depth of the first.
func hasSeveralStatements(p *problem, lines []syntax.Line) bool {
	return slices.ContainsFunc(lines[1:], func(line syntax.Line) bool {
		start := p.File.TokenFrom(line.Tokens[0].Start)
		return p.Width(line) == p.Width(lines[0]) && p.IsOneOf(start-1, ";", "}") && !p.IsOneOf(start, "else", "}")
	})
}
