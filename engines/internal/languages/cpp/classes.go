package cpp

import (
	"slices"

	"darn/analysis"
	"darn/analysis/syntax"
	"darn/engines/internal/compilefix/propose"
	"darn/engines/internal/languages/c"
)

// class is the definition of a class or a structure, in the file or in a header that it includes.
type class struct {
	in      *problem // that file's tokens
	name    string
	keyword int
	body    run // its braces
}

// classesIn lists the classes that one file defines.
func classesIn(p *problem) (all []class) {
	for i := range p.File.Tokens {
		if !p.IsOneOf(i, "class", "struct") || !isName(p, i+1) || p.Text(i-1) == "enum" {
			continue
		}
		open := p.Find(i, "{", ";", "(", ")")
		if p.Text(open) == "{" && p.IsOneOf(i+2, "{", ":", "final", "extends", "implements") {
			all = append(all, class{p, p.Text(i + 1), i, run{open, closer(p, open)}})
		}
	}
	return all
}

// classes lists those of the file, and then those of the headers beside it that it includes.
func classes(p *problem) []class {
	all := classesIn(p)
	for _, header := range c.IncludedHeaders(p) {
		all = append(all, classesIn(&problem{File: header})...)
	}
	return all
}

func classNamed(p *problem, name string) (class, bool) {
	for _, list := range []func(*problem) []class{classesIn, classes} {
		all := list(p)
		if i := slices.IndexFunc(all, func(k class) bool { return k.name == name }); i >= 0 {
			return all[i], true
		}
	}
	return class{}, false
}

// enclosingClass returns the class whose body or method holds a token, or "".
func enclosingClass(p *problem, token int) string {
	if open := p.File.ClassesAt(p.File.Tokens[token].Span); len(open) > 0 {
		return open[0]
	}
	return ""
}

// members returns the fields and methods that the class's body declares.
func (k class) members() (all []syntax.Symbol) {
	if k.in == nil {
		return nil
	}
	for _, s := range k.in.File.Symbols {
		if s.Owner == k.name && k.body.holds(tokenOf(k.in, s)) {
			all = append(all, s)
		}
	}
	return all
}

// methods returns the member functions that the class's body declares.
func (k class) methods() (all []function) {
	for _, s := range k.members() {
		if s.Role == syntax.Function {
			all = append(all, functionAt(k.in, s))
		}
	}
	return all
}

var accessWords = []string{"public", "protected", "private"}

// labelAbove returns the 'public', 'protected' or 'private' that governs a token, or -1.
func (k class) labelAbove(token int) int {
	for i := token; i > k.body.first; i-- {
		if k.in.IsOneOf(i, accessWords...) && k.in.Opener(i, "{", "}") == k.body.first {
			return i
		}
	}
	return -1
}

// access says who may use the member at a token.
func (k class) access(token int) string {
	switch label := k.labelAbove(token); {
	case label >= 0:
		return k.in.Text(label)
	case k.in.Text(k.keyword) == "struct":
		return "public"
	}
	return "private"
}

// label puts a word such as 'public' above the member that holds a token.
func (k class) label(word string, token int) analysis.Edits {
	p := k.in
	start := statementAround(p, token).first
	line, at := p.LineOf(start)
	if at > 0 {
		return before(p, start, word+": ")
	}
	return analysis.Edits{p.Writer.LineBefore(line.Tokens, p.File.Lines.Indent(lineNumber(p, k.keyword)), word+":")}
}

// function is a function's declaration or definition.
type function struct {
	syntax.Symbol
	in         *problem
	start      int // of its heading
	name       int
	parameters run // their parentheses
}

func functionAt(p *problem, s syntax.Symbol) function {
	name := tokenOf(p, s)
	open := min(p.Find(name, "("), len(p.File.Tokens)-1)
	if s.Name == "operator()" {
		open = min(p.Find(open+1, "("), len(p.File.Tokens)-1)
	}
	return function{s, p, statementAround(p, name).first, name, run{open, closer(p, open)}}
}

// functionsNamed lists the file's declarations and definitions of a function, or of a class's method.
func functionsNamed(p *problem, owner, name string) (all []function) {
	for _, s := range p.File.Symbols {
		if s.Role == syntax.Function && s.Name == name && s.Owner == owner {
			all = append(all, functionAt(p, s))
		}
	}
	return all
}

// enclosingFunction returns the definition whose heading or body holds a token.
func enclosingFunction(p *problem, token int) (function, bool) {
	for _, s := range slices.Backward(p.File.Symbols) {
		if s.Role != syntax.Function || !s.Defined {
			continue
		}
		if f := functionAt(p, s); f.start <= token && token <= f.body().last {
			return f, true
		}
	}
	return function{}, false
}

// body returns the function's braces, or an empty run.
func (f function) body() run {
	open := f.in.Find(f.parameters.last, "{", ";")
	if f.in.Text(open) != "{" {
		return run{open, open - 1}
	}
	return run{open, closer(f.in, open)}
}

func (f function) isConst() bool { return f.in.Text(f.parameters.last+1) == "const" }

// isPure reports whether a virtual method is declared to have no body.
func (f function) isPure() bool {
	return f.body().empty() && f.in.Text(f.in.Find(f.parameters.last, ";")-2) == "="
}

func (f function) isStatic() bool { return f.in.Find(f.start, "static") < f.name }

// result returns the tokens of the function's type.
func (f function) result() run {
	r := run{f.start, f.name - 1}
	if f.in.Text(r.first) == "template" {
		r.first = max(angleEnd(f.in, r.first+1), r.first) + 1
	}
	for f.in.IsOneOf(r.first, "static", "virtual", "inline", "explicit", "friend") {
		r.first++
	}
	if f.in.Text(r.last) == "::" {
		for r.last >= r.first && f.in.Text(r.last) != f.Owner {
			r.last--
		}
		r.last--
	}
	return r
}

// parameterTypes returns the tokens of each parameter's type, without its name or default value.
func (f function) parameterTypes() (all []run) {
	p := f.in
	for _, parameter := range argumentsOf(p, f.parameters.first) {
		parameter.last = min(parameter.last, p.Find(parameter.first, "=", "[")-1)
		hasName := isName(p, parameter.last) && !parameter.single() && !p.IsOneOf(parameter.last-1, "::", "const")
		if hasName {
			parameter.last--
		}
		if code(p, parameter) != "void" {
			all = append(all, parameter)
		}
	}
	return all
}

// takesTheSame reports whether two functions have parameters of the same types.
func (f function) takesTheSame(other function) bool {
	spelled := func(g function) (types []string) {
		for _, r := range g.parameterTypes() {
			kind := bare(code(g.in, r))
			if g.in.Text(r.last) == "&" {
				kind += "&"
				if g.in.Find(r.first, "const") < r.last {
					kind += "const"
				}
			}
			types = append(types, kind)
		}
		return types
	}
	return slices.Equal(spelled(f), spelled(other))
}

// addLineBelow adds a line of code under the one that holds a token.
func addLineBelow(p *problem, token int, indent, text string) analysis.Edits {
	line, at := p.LineOf(token)
	if at < len(line.Tokens)-1 {
		return propose.Insert(p.File.Tokens[token].End, " "+text)
	}
	return analysis.Edits{p.Writer.LineAfter(line.Tokens, indent, text)}
}
