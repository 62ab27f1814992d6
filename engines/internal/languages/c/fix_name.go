package c

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
	"darn/engines/internal/compilefix/propose"
)

// nearNames corrects a name that is one slip away from exactly one of the program's, its headers' or the library's.
// It says so if a function is nowhere to be found.
func nearNames(p *propose.Problem) suggestions {
	unknown := p.Is(explain.UnknownName, explain.UnknownFunction, explain.UnknownType, explain.UnknownMember)
	at := p.Find(p.Token, p.Name) // gcc points at the start of a long access to a member
	if !unknown || at > p.Token+2 || p.Text(at) != p.Name {
		return nil
	}
	called := p.Text(at+1) == "("
	own, standard := knownNames(p, at)
	if slices.Contains(own, p.Name) || slices.Contains(standard, p.Name) {
		return undefinedFunction(p)
	}
	near := propose.OneSlipFrom(p.Name, own)
	if len(near) == 0 {
		near = propose.OneSlipFrom(p.Name, standard)
	}
	// A name that is given a value, or has a number of its own, is more often a new variable.
	isNew := !called && !p.IsMember(at) && (p.Counts[p.Name] > 2 || strings.ContainsAny(p.Name, "0123456789"))
	if len(near) != 1 || isNew || p.IsDeclared(p.Name) {
		return nil
	}
	edits := p.RenameAll(at, near[0])
	if header, ok := standardLibrary.Home(near[0]); ok && !slices.Contains(own, near[0]) && header != "stdio" {
		if near[0] != "NULL" && near[0] != "size_t" { // many headers have these
			edits = including(p, header, edits)
		}
	}
	if p.IsMember(at) {
		edits = propose.Replace(p.File.Tokens[at].Span, near[0])
	}
	title := fmt.Sprintf("Replace '%s' with '%s'", p.Name, near[0])
	hint := fmt.Sprintf("'%s' is not known here. Check its spelling.", p.Name)
	cause := fmt.Sprintf("'%s' is not known here. It looks like a misspelling of '%s'.", p.Name, near[0])
	edits = propose.InOrder(edits)
	// Two long names are hardly ever one slip apart by chance.
	const longName = 5
	confidence := probable
	if len(p.Name) >= longName && p.Counts[p.Name] == 1 {
		confidence = certain
	}
	return suggestions{propose.Suggest(edits, title, "near").AtLeast(confidence).Because(cause, hint)}
}

// knownNames returns the names that could stand at a token: the program's and its headers', and the library's.
func knownNames(p *propose.Problem, token int) (own, standard []string) {
	called := p.Text(token+1) == "("
	names := slices.Collect(maps.Keys(p.Visible))
	for _, symbol := range p.File.Symbols {
		if symbol.Role == syntax.Function && called {
			names = append(names, symbol.Name)
		}
	}
	for _, header := range siblingHeaders(p) {
		if header.included {
			names = append(names, header.names(p)...)
		}
	}
	for _, name := range names {
		bare, isMember := strings.CutPrefix(name, ".")
		symbol, here := p.Visible[name]
		fits := !here || symbol.Role == syntax.Macro || called == (symbol.Role == syntax.Function)
		if isMember == p.IsMember(token) && fits {
			own = append(own, bare)
		}
	}
	for _, names := range standardLibrary.Modules {
		for name := range strings.FieldsSeq(names) {
			isDistinct := called || len(name) > 4 || strings.EqualFold(name, p.Name)
			if !p.IsMember(token) && namesFunction(name) == called && isDistinct {
				standard = append(standard, name)
			}
		}
	}
	return own, standard
}

// undefinedFunction explains a function that has a prototype and no body, unless a definition is nearly its own.
func undefinedFunction(p *propose.Problem) suggestions {
	if !p.Says("undefined reference") || !p.IsDeclared(p.Name) {
		return nil
	}
	var unused []string
	for _, symbol := range p.File.Symbols {
		if symbol.Name == p.Name && (symbol.Defined || symbol.Role != syntax.Function) {
			return nil
		}
		if symbol.Role == syntax.Function && symbol.Defined && p.Counts[symbol.Name] == 1 && symbol.Name != "main" {
			unused = append(unused, symbol.Name)
		}
	}
	hint := fmt.Sprintf("'%s' has a prototype, and no function of exactly that name is defined.", p.Name)
	if near := propose.OneSlipFrom(p.Name, unused); len(near) == 1 {
		title := fmt.Sprintf("Rename '%s' to '%s'", near[0], p.Name)
		advice := fmt.Sprintf("Its definition is spelled '%s'.", near[0])
		return offer(p.RenameAll(p.Find(0, near[0]), p.Name), title, probable, hint, advice)
	}
	if len(unused) > 0 || p.Counts[p.Name] < 2 || p.IsOneOf(p.Find(0, p.Name)-1, ";", "{", "}") {
		return nil
	}
	return refuse(hint, "Write its body, or build this file together with the one that has it.")
}
