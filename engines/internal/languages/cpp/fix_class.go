package cpp

import (
	"fmt"
	"slices"
	"strings"

	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/explain"
)

// classEnds adds the ';' after the '}' of a class, a structure or an enumeration.
func classEnds(p *problem) suggestions {
	for keyword := range p.File.Tokens {
		open := p.Find(keyword, "{", ";", "(", ")", "=")
		if !p.IsOneOf(keyword, "class", "struct", "enum", "union") || p.Text(open) != "{" ||
			p.IsOneOf(keyword-1, "<", ",") {
			continue
		}
		end := p.Closer(open, "}")
		declares := isName(p, end+1) && p.IsOneOf(end+2, ";", ",", "[", "=") || p.IsOneOf(end+1, ";", "*")
		isNear := end-1 <= p.Token && p.Token <= p.Find(end+1, "{", ";") || p.Token <= keyword+1 && p.Token >= keyword
		if end == len(p.File.Tokens) || declares || !isNear || p.Counts["{"] != p.Counts["}"] {
			continue
		}
		what := map[string]string{"class": "a class", "struct": "a struct", "enum": "an enum", "union": "a union"}
		hint := fmt.Sprintf("The definition of %s needs a ';' after its closing '}'.", what[p.Text(keyword)])
		return offer(after(p, end, ";"), fmt.Sprintf("Insert ';' after the '}' on line %d", lineNumber(p, end)+1),
			certain, hint, "")
	}
	return nil
}

// labels gives its ':' to a 'public' or a 'private', and mends the heading of a class that is written as Java's is.
func labels(p *problem) suggestions {
	for at := max(p.Token-3, 0); at <= p.Token+2; at++ {
		word := strings.ToLower(p.Text(at))
		startsMember := at == 0 || p.IsOneOf(at-1, "{", "}", ";", ">") || !sameLine(p, at-1, at)
		switch {
		case p.IsOneOf(at, "extends", "implements") && p.Text(at-2) == "class":
			return swap(p, run{at, at}, ": public", certain, "C++ does not have the word '"+word+"'.",
				"It has ': public'.")
		case !slices.Contains(accessWords, word) || !startsMember || p.Text(at-1) == ":":
		case p.Opener(at, "{", "}") < 0 && p.IsOneOf(at+1, "class", "struct"):
			return offer(drop(p, at, at), "Remove '"+p.Text(at)+"'", certain,
				"In C++ only the members of a class are public or private, and not the class itself.", "")
		case p.Opener(at, "{", "}") < 0 || p.Text(at) == word && p.Text(at+1) == ":":
		default:
			last := at
			if p.IsOneOf(at+1, ":", ";", "::") {
				last++
			}
			hint := fmt.Sprintf("'%s' is a label that heads a section of the class, and is not written quite as one.",
				word)
			return offer(replace(p, at, last, word+":"), "Write '"+word+":'", certain, hint, "Write '"+word+":'.")
		}
	}
	return nil
}

// vexingDeclarations takes the '()' off a variable that they turn into a function.
func vexingDeclarations(p *problem) suggestions {
	first, last := p.LineTokens()
	for use := first; use <= last; use++ {
		if !isName(p, use) || p.Text(use+1) == "(" || p.IsMember(use) {
			continue
		}
		for at := use - 1; at > 0; at-- {
			declares := p.Text(at) == p.Text(use) && p.Text(at+1)+p.Text(at+2)+p.Text(at+3) == "();"
			if declares && (isName(p, at-1) || p.IsOneOf(at-1, ">", ">>")) && p.Text(at-2) != "<<" {
				hint := fmt.Sprintf("The '()' on line %d makes '%s' the declaration of a function, and not an object.",
					lineNumber(p, at)+1, p.Text(at))
				title := fmt.Sprintf("Remove the '()' after '%s'", p.Text(at))
				return offer(replace(p, at+1, at+2, ""), title, certain, hint,
					"An object that takes no arguments has no parentheses.")
			}
		}
	}
	return nil
}

// objectsOf lists the variables in scope that are of a class, or point to one, each with the mark before a member.
func objectsOf(p *problem, name string) (objects []string) {
	for key, s := range p.Visible {
		if s.Role != syntax.Variable || strings.HasPrefix(key, ".") || s.At > p.Error.At {
			continue
		}
		if mark := map[string]string{name: ".", name + "*": "->"}[bare(s.Written)]; mark != "" {
			objects = append(objects, s.Name+mark)
		}
	}
	return objects
}

// receivers mends what stands before a member: a class for an object, an object for a class, 'this.', or nothing.
func receivers(p *problem) suggestions {
	first, last := p.LineTokens()
	for at := max(first, p.Token-3); at <= min(last, p.Token+1); at++ {
		symbol, declared := p.Visible[p.Text(at)]
		mark := run{at + 1, at + 1}
		switch {
		case p.IsMember(at) || !isName(p, at+2):
		case p.IsOneOf(at, "this", "self") && p.Text(at+1) == "." && !declared && enclosingClass(p, at) != "":
			return ownMembers(p, at)
		case declared && symbol.Role == syntax.Variable && p.Text(at+1) == "::":
			right := map[bool]string{false: ".", true: "->"}[strings.HasSuffix(symbol.Written, "*")]
			hint := fmt.Sprintf("'::' follows the name of a class, and '%s' is an object.", p.Text(at))
			return swap(p, mark, right, certain, hint, "It takes '"+right+"'.")
		case (!declared || symbol.Role == syntax.TypeName) && p.IsOneOf(at+1, ".", "->", "::") &&
			p.Opener(at, "{", "}") >= 0:
			if found := classForObject(p, at); found != nil {
				return found
			}
		}
	}
	return bareMembers(p)
}

// ownMembers writes 'this->' for each 'this.' or 'self.' on the error's line.
func ownMembers(p *problem, at int) suggestions {
	_, last := p.LineTokens()
	edits := replace(p, at, at+1, "this->")
	for i := at + 2; i < last; i++ {
		if p.Text(i) == p.Text(at) && p.Text(i+1) == "." {
			edits = append(edits, replace(p, i, i+1, "this->")...)
		}
	}
	return offer(edits, "Replace '"+p.Text(at)+".' with 'this->'", certain,
		"In C++ a method's own object is reached through a pointer, called 'this'.", "Write 'this->'.")
}

// classForObject mends the name of a type that stands before a member.
func classForObject(p *problem, at int) suggestions {
	name, isScoped := p.Text(at), p.Text(at+1) == "::"
	owner, isClass := classNamed(p, name)
	i := slices.IndexFunc(owner.members(), named(p.Text(at+2)))
	isEnum := p.Visible[name].Role == syntax.TypeName && !isClass
	if isScoped && !p.Is(explain.NeedsObject) || i < 0 && !isEnum {
		return nil
	}
	if isEnum || functionAt(owner.in, owner.members()[i]).isStatic() || enclosingClass(p, at) != "" && !isScoped {
		hint := fmt.Sprintf("'%s' is a type, and '%s' follows only an object.", name, p.Text(at+1))
		return swap(p, run{at + 1, at + 1}, "::", usual, hint, "What belongs to the type itself takes '::'.")
	}
	hint := fmt.Sprintf("'%s' is a class, and '%s' belongs to each of its objects.", name, p.Text(at+2))
	if objects := objectsOf(p, name); len(objects) == 1 {
		return swap(p, run{at, at + 1}, objects[0], probable, hint, "Name the object.")
	}
	return refuse(hint, "Make an object of the class, and use that one's name.")
}

// bareMembers puts the one object that there is before a member which is used without any.
func bareMembers(p *problem) suggestions {
	at := nameToken(p)
	if !p.Is(explain.UnknownName, explain.UnknownFunction) || at < 0 || p.IsOneOf(at-1, ".", "->", "::") {
		return nil
	}
	for _, owner := range classes(p) {
		i := slices.IndexFunc(owner.members(), named(p.Name))
		if i < 0 || p.Name == owner.name || (owner.members()[i].Role == syntax.Function) != (p.Text(at+1) == "(") {
			continue
		}
		hint := fmt.Sprintf("'%s' is a member of '%s', and no object is named here.", p.Name, owner.name)
		isLocal := slices.ContainsFunc(p.File.Symbols, func(s syntax.Symbol) bool {
			return s.Name == p.Name && s.Owner == ""
		})
		isPublic := owner.access(tokenOf(owner.in, owner.members()[i])) == "public"
		switch objects := objectsOf(p, owner.name); {
		case isLocal || !isPublic:
		case len(objects) == 1:
			return swap(p, run{at, at}, objects[0]+p.Name, likely, hint, "Say whose it is.")
		case p.Text(at+1) == "(":
			return refuse(hint, "Call it on an object of that class.")
		}
	}
	return nil
}

// enumerators puts its type before a value of an 'enum class', and its namespace before one of the program's names.
func enumerators(p *problem) suggestions {
	at := nameToken(p)
	if !isUnknown(p) || at < 0 {
		return nil
	}
	open := p.Opener(p.Find(0, p.Name), "{", "}")
	heading := statementAround(p, max(open-1, 0)).first
	if open >= 0 && p.Text(open-2) == "namespace" && closer(p, open) < at && p.IsDeclared(p.Name) {
		whole := p.Text(open-1) + "::" + p.Name
		hint := fmt.Sprintf("'%s' is inside the namespace '%s'.", p.Name, p.Text(open-1))
		return swap(p, run{at, at}, whole, certain, hint, "Outside that, it is '"+whole+"'.")
	}
	if !p.Is(explain.UnknownName) || open < 0 || p.Text(heading) != "enum" || !p.IsOneOf(heading+1, "class", "struct") {
		return nil
	}
	whole := p.Text(heading+2) + "::" + p.Name
	hint := fmt.Sprintf("'%s' belongs to an 'enum class', whose values are not known by their own names alone.", p.Name)
	return swap(p, run{at, at}, whole, certain, hint, "Write '"+whole+"'.")
}

// lateClasses announces a class that a pointer or a reference names above its definition.
func lateClasses(p *problem) suggestions {
	at := nameToken(p)
	later, found := classNamed(p, p.Name)
	if !isUnknown(p) || at < 0 || !found || later.in != p || later.keyword < at {
		return nil
	}
	hint := fmt.Sprintf("'%s' is not defined until line %d.", p.Name, lineNumber(p, later.keyword)+1)
	top := at
	for open := at; open >= 0; open = p.Opener(open, "{", "}") {
		top = open
	}
	line, _ := p.LineOf(statementAround(p, top).first)
	if p.IsOneOf(at+1, "*", "&") {
		announcement := p.Text(later.keyword) + " " + p.Name + ";"
		return offer(p.AddLineAbove(line, announcement), "Add '"+announcement+"'", probable, hint,
			"A line that only names it is enough for a pointer or a reference.")
	}
	return refuse(hint, "Move its definition above the first code that uses it.")
}
