package cpp

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis/compiler"
	"darn/analysis/syntax"
)

// accesses mends the use of a private member: through the class's own method for it, or with the 'public' that the
// class forgot.
func accesses(p *problem) suggestions {
	if !p.Is(noAccess) {
		return nil
	}
	owner, found := classNamed(p, p.Wanted)
	i := slices.IndexFunc(owner.members(), named(p.Name))
	if !found || i < 0 || owner.access(tokenOf(owner.in, owner.members()[i])) == "public" {
		return inheritance(p)
	}
	member := owner.members()[i]
	if through := accessors(p, owner, member); through != nil {
		return through
	}
	at := tokenOf(owner.in, member)
	what := "'" + p.Name + "'"
	if p.Name == owner.name {
		what = "This constructor"
	}
	hint := fmt.Sprintf("%s is %s, so only the methods of '%s' can use it.", what, owner.access(at), owner.name)
	isStated := owner.labelAbove(at) >= 0
	if !isStated {
		hint += " A class's members are private unless it says otherwise."
	}
	isMethod := member.Role == syntax.Function
	isHeir := slices.Contains(p.File.ClassesAt(p.File.Tokens[p.Token].Span), owner.name)
	hasPublic := owner.in.Find(owner.body.first, "public") < owner.body.last
	switch {
	case owner.in != p:
	case isHeir:
		return protect(p, owner, at, hint)
	case !hasPublic && (isMethod || !isStated), isMethod && !isStated:
		return publish(p, owner, member, hint)
	}
	if isMethod {
		return refuse(hint, "Declare it below 'public:', if other code is meant to call it.")
	}
	return refuse(hint, "Give the class a public method that reads or changes it.")
}

// publish adds a 'public:' above the first member that is used from outside. Fields that are not stay private.
func publish(p *problem, owner class, member syntax.Symbol, hint string) suggestions {
	first := member
	for _, other := range slices.Backward(owner.members()) {
		isWanted := slices.ContainsFunc(p.Errors, func(e compiler.Error) bool {
			explained := p.Language.Errors.Explain(e)
			return explained.Code == noAccess && explained.Name == other.Name
		})
		if other.At < first.At && (isWanted || other.Role == syntax.Function) {
			first = other
		}
	}
	title := fmt.Sprintf("Insert 'public:' above '%s'", first.Name)
	return offer(owner.label("public", tokenOf(p, first)), title, usual, hint,
		"What other code uses goes below 'public:'.")
}

// protect opens the section of a class that holds a member to the classes that inherit from it.
func protect(p *problem, owner class, member int, hint string) suggestions {
	const advice = "A class that inherits from it can use only what is 'protected' or 'public'."
	if label := owner.labelAbove(member); label >= 0 {
		return swap(p, run{label, label}, "protected", probable, hint, advice)
	}
	title := fmt.Sprintf("Insert 'protected:' at the top of '%s'", owner.name)
	return offer(owner.label("protected", owner.body.first+1), title, probable, hint, advice)
}

// inheritance adds the 'public' that a base class lacks.
func inheritance(p *problem) (found suggestions) {
	for _, heir := range classesIn(p) {
		base := heir.keyword + 3
		isPrivate := p.Text(heir.keyword) == "class" && p.Text(base-1) == ":" && isName(p, base)
		if isPrivate && p.Says("'"+p.Text(base)+"'") {
			hint := fmt.Sprintf("'%s' inherits from '%s' privately, "+
				"which is what a class does unless it says otherwise.",
				heir.name, p.Text(base))
			title := fmt.Sprintf("Make '%s' inherit publicly from '%s'", heir.name, p.Text(base))
			found = append(found,
				offer(before(p, base, "public "), title, certain, hint, "Write 'public' before the base class.")...)
		}
	}
	return found
}

// accessors reads a private field with its getter, or sets it with its setter.
func accessors(p *problem, owner class, field syntax.Symbol) suggestions {
	at := nameToken(p)
	if at < 0 || field.Role == syntax.Function {
		return nil
	}
	hint := fmt.Sprintf("'%s' is private, so only the methods of '%s' can use it.", field.Name, owner.name)
	use := run{operandTo(p, at).first, operandFrom(p, at).last}
	if p.Text(at+1) == "=" {
		setter, value := accessor(owner, field.Name, true), until(p, at+2)
		if setter == "" || value.empty() {
			return nil
		}
		return swap(p, run{at, value.last}, setter+"("+code(p, value)+")", usual, hint, "'"+setter+"' changes it.")
	}
	changes := p.IsOneOf(use.last+1, "=", "+=", "-=", "*=", "/=") || p.IsOneOf(use.last, "++", "--") ||
		p.IsOneOf(use.first-1, "++", "--", ">>") || p.Text(at+1) == "." && !p.IsOneOf(at+2, "size", "length", "empty")
	getter := accessor(owner, field.Name, false)
	if changes || getter == "" {
		return nil
	}
	return swap(p, run{at, at}, getter+"()", usual, hint, "'"+getter+"' gives its value.")
}

// accessor returns the public method that does nothing but return a field, or set it, or "".
func accessor(owner class, field string, sets bool) string {
	letters := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	stem := letters(strings.TrimPrefix(field, "m_"))
	names, takes := []string{"get" + stem, "is" + stem, stem}, 0
	if sets {
		names, takes = []string{"set" + stem}, 1
	}
	for _, m := range owner.methods() {
		body := syntax.Texts(owner.in.File.Tokens[m.body().first : m.body().last+1])
		text := strings.Replace(strings.Join(body, " "), "this -> ", "", 1)
		does := text == "{ return "+field+" ; }"
		if sets {
			does = text == "{ "+field+" = "+owner.in.Text(m.parameters.last-1)+" ; }"
		}
		fits := len(m.parameterTypes()) == takes && owner.access(m.name) == "public" && m.Name != owner.name
		if fits && (does || slices.Contains(names, letters(m.Name))) {
			return m.Name
		}
	}
	return ""
}
